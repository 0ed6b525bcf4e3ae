"""Shikaku: cut the grid into rectangles, each of which holds one number: its area.

A cell is a number or `.`.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from string import ascii_letters

from typed import Answer, Cell, Unknowns, blocks, grid, grouped, picture, solve

import dlx

Puzzle = dict[Cell, str]


def read(text: str) -> Puzzle:
    return grid(*blocks(text, r"\.|[1-9]\d{0,4}"))


def rectangles(cells: Puzzle) -> Iterator[tuple[Cell, ...]]:
    """Those that hold one number, and have that area."""
    rows, columns = (last + 1 for last in max(cells))
    areas = {cell: int(word) for cell, word in cells.items() if word != "."}
    by_row = grouped({cell: cell[0] for cell in cells})
    marks = [sum(1 << c for r, c in row if (r, c) in areas) for row in by_row]
    for (r, c), area in areas.items():
        for height, width in [(side, area // side) for side in range(1, area + 1) if area % side == 0]:
            for top in range(max(r - height + 1, 0), min(r, rows - height) + 1):
                # As bits: the columns in which these rows have another number.
                taken = reduce(or_, marks[top:r] + marks[r + 1 : top + height], marks[r] ^ 1 << c)
                for left in range(max(c - width + 1, 0), min(c, columns - width) + 1):
                    if (taken >> left) % 2**width == 0:
                        yield tuple([cell for row in by_row[top : top + height] for cell in row[left : left + width]])


def state(m: dlx.Model, cells: Puzzle) -> Unknowns:
    m.primary(cells)
    return {rectangle: m.option(rectangle) for rectangle in rectangles(cells)}


def draw(cells: Puzzle, is_cut: Answer) -> str:
    pieces = sorted(rectangle for rectangle in is_cut if is_cut[rectangle])
    return picture({cell: ascii_letters[at % len(ascii_letters)] for at, piece in enumerate(pieces) for cell in piece})


if __name__ == "__main__":
    solve(read, state, draw)
