"""KenKen: each row and column has 1 to N once, and the numbers of each cage make its target by its operation.

A cell is the name of its cage. One cell of each adds the clue, as in `a:12*` or `b:3-`.
Without a sign, any operation will do.
"""

from collections.abc import Callable
from functools import partial
from math import prod

from typed import Answer, Cell, Unknowns, blocks, grid, grouped, lines, picture, solve

import dlx

#: The typed cells, and each cage's target, sign and cells.
Puzzle = tuple[dict[Cell, str], list[tuple[int, str, list[Cell]]]]

MAKES: dict[str, Callable[..., bool]] = {
    "+": lambda target, *numbers: sum(numbers) == target,
    "*": lambda target, *numbers: prod(numbers) == target,
    "-": lambda target, *numbers: 2 * max(numbers) - sum(numbers) == target,
    "/": lambda target, *numbers: max(numbers) ** 2 == target * prod(numbers),
    "": lambda *figures: any(MAKES[sign](*figures) for sign in "+*-/"),
}


def read(text: str) -> Puzzle:
    cells = grid(*blocks(text, r"\w+(:\d+[-+*/]?)?"))
    if max(cells)[0] != max(cells)[1]:
        raise ValueError("the grid is not square")
    cages = []
    for cage in grouped({cell: word.partition(":")[0] for cell, word in cells.items()}):
        clues = [cells[cell].partition(":")[2] for cell in cage if ":" in cells[cell]]
        if len(clues) != 1:
            raise ValueError(f"the cage {cells[cage[0]]} needs exactly one clue")
        cages.append((int(clues[0].rstrip("+-*/")), clues[0].lstrip("0123456789"), cage))
    return cells, cages


def state(m: dlx.Model, puzzle: Puzzle) -> Unknowns:
    cells, cages = puzzle
    size = max(cells)[0] + 1
    number = {cell: m.variable(range(1, size + 1)) for cell in cells}
    for line in lines(cells):
        m.all_different([number[cell] for cell in line])
    for target, sign, cage in cages:
        if sign == "+":
            m.sum([number[cell] for cell in cage], target)
        else:
            m.relate([number[cell] for cell in cage], partial(MAKES[sign], target))
    return number


def draw(puzzle: Puzzle, numbers: Answer) -> str:
    return picture(numbers)


if __name__ == "__main__":
    solve(read, state, draw)
