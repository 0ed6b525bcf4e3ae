"""Slitherlink: draw one loop along the lines of the grid, so that each number says how many of its sides are used.

A cell is a number or `.`.
"""

from typed import Answer, Cell, Unknowns, blocks, grid, picture, solve

import dlx

Puzzle = dict[Cell, str]


def read(text: str) -> Puzzle:
    return grid(*blocks(text, r"[.0-4]"))


def sides(r: int, c: int) -> list[tuple[Cell, Cell]]:
    """Each as a pair of corners."""
    return [((r, c), (r, c + 1)), ((r, c), (r + 1, c)), ((r + 1, c), (r + 1, c + 1)), ((r, c + 1), (r + 1, c + 1))]


def state(m: dlx.Model, cells: Puzzle) -> Unknowns:
    used = {side: m.variable(range(2)) for side in dict.fromkeys(side for cell in cells for side in sides(*cell))}
    m.loop(used)
    for cell, clue in cells.items():
        if clue != ".":
            m.sum([used[side] for side in sides(*cell)], int(clue))
    return used


def draw(cells: Puzzle, used: Answer) -> str:
    marks = {(2 * r + 1, 2 * c + 1): clue.replace(".", " ") for (r, c), clue in cells.items()}
    for ((r, c), (far_r, far_c)), is_used in used.items():
        marks[2 * r, 2 * c] = marks[2 * far_r, 2 * far_c] = "+"
        marks[r + far_r, c + far_c] = " " if not is_used else "-" if r == far_r else "|"
    return picture(marks)


if __name__ == "__main__":
    solve(read, state, draw)
