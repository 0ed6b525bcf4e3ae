"""Crossword: fill the grid so that each run of two or more letters is a word of the list, with none twice.

A cell is `#`, `.` or a letter. The words follow an empty line.
"""

from string import ascii_lowercase

from typed import Answer, Cell, Unknowns, blocks, grid, picture, runs, solve

import dlx

Puzzle = tuple[dict[Cell, str], list[str]]


def read(text: str) -> Puzzle:
    cells, words = blocks(text.lower(), r"[#.a-z]", r"[a-z]+")
    return grid(cells), list(dict.fromkeys(word for line in words for word in line))


def state(m: dlx.Model, puzzle: Puzzle) -> Unknowns:
    cells, words = puzzle
    letter = {cell: m.variable(given.replace(".", ascii_lowercase)) for cell, given in cells.items() if given != "#"}
    slots = runs(letter, 0, 1) + runs(letter, 1, 0)
    for length in {len(slot) for slot in slots} - {1}:
        fitting = [word for word in words if len(word) == length]
        rows = [(word, *word) for word in fitting]
        word_in = {m.variable(fitting): slot for slot in slots if len(slot) == length}
        for word, slot in word_in.items():
            m.table([word, *(letter[cell] for cell in slot)], rows)
        m.all_different(word_in)
    return letter


def draw(puzzle: Puzzle, letters: Answer) -> str:
    return picture({cell: letters.get(cell, "#") for cell in puzzle[0]})


if __name__ == "__main__":
    solve(read, state, draw)
