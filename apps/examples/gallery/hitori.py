"""Hitori: shade repeated numbers until no row or column has one twice.

Shaded cells share no side, and the others stay connected. A cell is a number.
"""

from typed import Answer, Cell, Unknowns, blocks, grid, grouped, lines, picture, solve

import dlx

Puzzle = dict[Cell, str]


def read(text: str) -> Puzzle:
    return grid(*blocks(text, r"0|[1-9]\d*"))


def repeats(cells: Puzzle) -> list[list[Cell]]:
    """The cells of a line that have the same number."""
    return [same for line in lines(cells) for same in grouped({cell: cells[cell] for cell in line}) if len(same) > 1]


def neighbours(cells: Puzzle) -> list[tuple[Cell, Cell]]:
    return [((r, c), other) for r, c in cells for other in [(r, c + 1), (r + 1, c)] if other in cells]


def state(m: dlx.Model, cells: Puzzle) -> Unknowns:
    groups, pairs = repeats(cells), neighbours(cells)
    repeated = {cell for same in groups for cell in same}
    kept = {cell: m.variable(range(0 if cell in repeated else 1, 2)) for cell in cells}
    for same in groups:
        m.sum([kept[cell] for cell in same], (0, 1))
    for one, other in filter(repeated.issuperset, pairs):
        m.sum([kept[one], kept[other]], (1, 2))
    m.connected(kept, pairs)
    return kept


def draw(cells: Puzzle, kept: Answer) -> str:
    return picture({cell: number if kept[cell] else "#" for cell, number in cells.items()})


if __name__ == "__main__":
    solve(read, state, draw)
