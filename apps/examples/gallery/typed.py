"""What the gallery's programs share: reading a typed puzzle, and printing its answer."""

import re
import sys
from collections.abc import Callable, Mapping
from itertools import groupby, islice
from pathlib import Path
from typing import Any, TypeVar

import dlx

Puzzle = TypeVar("Puzzle")
Cell = tuple[int, int]
Rows = list[list[str]]
#: What a program wants to know of a solution, and then those variables' values.
Unknowns = Mapping[Any, dlx.Variable]
Answer = Mapping[Any, Any]


def blocks(text: str, *patterns: str) -> list[Rows]:
    """The words of each line, in blocks that empty lines part. Each block has a pattern that its words must match."""
    lines = [(number, line.split()) for number, line in enumerate(text.splitlines(), 1)]
    found = [list(block) for has_words, block in groupby(lines, lambda line: bool(line[1])) if has_words]
    if len(found) != len(patterns):
        raise ValueError(f"empty lines part it into {len(found)} blocks, but it should have {len(patterns)}")
    for block, pattern in zip(found, patterns, strict=True):
        fits = re.compile(pattern, re.ASCII).fullmatch
        if wrong := [f"line {number}: {word}" for number, words in block for word in words if not fits(word)]:
            raise ValueError(f"{wrong[0]} is not of the form {pattern}")
    return [[words for _, words in block] for block in found]


def grid(rows: Rows) -> dict[Cell, str]:
    """The words of a rectangle, by row and column."""
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} cells, but the first has {len(rows[0])}")
    return {(r, c): word for r, row in enumerate(rows) for c, word in enumerate(row)}


def grouped(keys: Mapping[Cell, Any]) -> list[list[Cell]]:
    """The cells that have each key."""
    groups: dict[Any, list[Cell]] = {}
    for cell, key in keys.items():
        groups.setdefault(key, []).append(cell)
    return list(groups.values())


def lines(cells: Mapping[Cell, Any]) -> list[list[Cell]]:
    """The rows, and then the columns."""
    return grouped({cell: cell[0] for cell in cells}) + grouped({cell: cell[1] for cell in cells})


def runs(cells: Mapping[Cell, Any], down: int, across: int) -> list[list[Cell]]:
    """The unbroken stretches of cells in one direction."""
    starts: dict[Cell, Cell] = {}
    for r, c in sorted(cells):
        starts[r, c] = starts.get((r - down, c - across), (r, c))
    return grouped(starts)


def picture(words: Mapping[Cell, object], gap: str = " ") -> str:
    width = max(len(str(word)) for word in words.values())
    rows = groupby(sorted(words), lambda cell: cell[0])
    return "\n".join(gap.join(str(words[cell]).rjust(width) for cell in row).rstrip() for _, row in rows)


def load(read: Callable[[str], Puzzle]) -> Puzzle:
    """Reads the file that the command line names, or else the sample beside the program."""
    if len(sys.argv) > 2:
        sys.exit(f"usage: {sys.argv[0]} [FILE]")
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(sys.argv[0]).with_suffix(".txt")
    try:
        return read(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        sys.exit(f"{path}: {error}")


def solve(
    read: Callable[[str], Puzzle], state: Callable[[dlx.Model, Puzzle], Unknowns], draw: Callable[[Puzzle, Answer], str]
) -> None:
    """Prints a solution and whether it is the only one, or else why there is none."""
    puzzle, model = load(read), dlx.Model()
    unknowns = state(model, puzzle)
    found = list(islice(model.solutions(), 2))
    if not found:
        sys.exit(f"There is no solution. {model.why()}")
    print(draw(puzzle, {key: found[0][variable] for key, variable in unknowns.items()}))
    print("The solution is unique." if len(found) == 1 else "There are other solutions.")
