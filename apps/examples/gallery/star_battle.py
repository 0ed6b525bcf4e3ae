"""Star Battle: put so many stars in each row, column and region, with no two touching, even at a corner.

The number of stars comes first. After an empty line, each cell is the name of its region.
"""

from typed import Answer, Cell, Unknowns, blocks, grid, grouped, lines, picture, solve

import dlx

Puzzle = tuple[int, dict[Cell, str]]


def read(text: str) -> Puzzle:
    stars, regions = blocks(text, r"\d{1,4}", r"\S+")
    if len(grid(stars)) != 1:
        raise ValueError("it should begin with just the number of stars")
    return int(stars[0][0]), grid(regions)


def state(m: dlx.Model, puzzle: Puzzle) -> Unknowns:
    stars, regions = puzzle
    star = {cell: m.variable(range(2)) for cell in regions}
    for group in lines(regions) + grouped(regions):
        m.sum([star[cell] for cell in group], stars)
    for r, c in regions:
        m.sum([star[cell] for cell in [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] if cell in star], (0, 1))
    return star


def draw(puzzle: Puzzle, stars: Answer) -> str:
    return picture({cell: ".*"[star] for cell, star in stars.items()})


if __name__ == "__main__":
    solve(read, state, draw)
