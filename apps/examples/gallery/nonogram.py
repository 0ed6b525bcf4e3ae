"""Nonogram: shade cells so that each row and column has runs of the given lengths, in order.

Each row's lengths are a line, or 0 for none. The columns' follow an empty line.
"""

from typed import Answer, Unknowns, blocks, lines, picture, solve

import dlx

Puzzle = tuple[list[list[int]], list[list[int]]]


def read(text: str) -> Puzzle:
    rows, columns = (
        [[int(word) for word in line if int(word)] for line in part] for part in blocks(text, *[r"\d{1,4}"] * 2)
    )
    return rows, columns


def pattern(lengths: list[int]) -> tuple[list[tuple[int, int, int]], list[int]]:
    """An automaton's transitions and accepting states. Each state is a place in the tightest line, and 0 may repeat."""
    tightest = [0] + [shade for length in lengths for shade in [1] * length + [0]]
    onward = [(place, shade, place + 1) for place, shade in enumerate(tightest[1:])]
    waits = [(place, 0, place) for place, shade in enumerate(tightest) if shade == 0]
    return onward + waits, [len(tightest) - 1, max(len(tightest) - 2, 0)]


def state(m: dlx.Model, puzzle: Puzzle) -> Unknowns:
    rows, columns = puzzle
    shaded = {(r, c): m.variable(range(2)) for r in range(len(rows)) for c in range(len(columns))}
    for line, lengths in zip(lines(shaded), rows + columns, strict=True):
        m.automaton([shaded[cell] for cell in line], 0, *pattern(lengths))
    return shaded


def draw(puzzle: Puzzle, shaded: Answer) -> str:
    return picture({cell: ".#"[shade] for cell, shade in shaded.items()})


if __name__ == "__main__":
    solve(read, state, draw)
