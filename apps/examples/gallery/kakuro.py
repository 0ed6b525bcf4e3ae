r"""Kakuro: fill each run with different digits that add up to its clue.

A cell is `.`, or a block: `#`, or `DOWN\ACROSS` with one clue or both.
"""

from typed import Answer, Cell, Unknowns, blocks, grid, picture, runs, solve

import dlx

#: The typed cells, and each clue with its run.
Puzzle = tuple[dict[Cell, str], list[tuple[int, list[Cell]]]]


def read(text: str) -> Puzzle:
    cells = grid(*blocks(text, r"\.|#|\d*\\\d*"))
    empty = {cell: word for cell, word in cells.items() if word == "."}
    clues = []
    for side, (down, across) in enumerate([(1, 0), (0, 1)]):
        run_from = {run[0]: run for run in runs(empty, down, across)}
        for (r, c), word in cells.items():
            if "\\" in word and (clue := word.split("\\")[side]):
                clues.append((int(clue), run_from.pop((r + down, c + across), [])))
        if unclued := [start for start, run in run_from.items() if len(run) > 1]:
            raise ValueError(f"the run from row {unclued[0][0] + 1}, column {unclued[0][1] + 1} has no clue")
    return cells, clues


def state(m: dlx.Model, puzzle: Puzzle) -> Unknowns:
    cells, clues = puzzle
    digit = {cell: m.variable(range(1, 10)) for cell in cells if cells[cell] == "."}
    for total, run in clues:
        m.all_different([digit[cell] for cell in run])
        m.sum([digit[cell] for cell in run], total)
    return digit


def draw(puzzle: Puzzle, digits: Answer) -> str:
    return picture({cell: digits.get(cell, "#") for cell in puzzle[0]})


if __name__ == "__main__":
    solve(read, state, draw)
