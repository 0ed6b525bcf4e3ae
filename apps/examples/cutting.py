"""Cuts pieces from few rolls, by column generation: of all the patterns, only those that pay are ever listed."""

import math
from collections.abc import Sequence

import dlx

Pattern = tuple[int, ...]
ROUNDING = 1e-6


def dearest_pattern(lengths: Sequence[int], roll: int, prices: Sequence[float]) -> tuple[float, Pattern]:
    """The pieces that fit on one roll and have the highest total price. It is a knapsack problem."""
    best: list[tuple[float, Pattern]] = [(0, ())] * (roll + 1)
    for piece, length in enumerate(lengths):
        for room in range(roll, length - 1, -1):
            price, pattern = best[room - length]
            best[room] = max(best[room], (price + prices[piece], (*pattern, piece)))
    return best[roll]


def cut(lengths: Sequence[int], roll: int) -> tuple[float, list[list[int]]]:
    """A number of rolls that no plan beats, and the best plan among the patterns that were listed."""
    pieces = range(len(lengths))
    singles: dict[Pattern, Pattern] = {(piece,): (piece,) for piece in pieces}
    problem = dlx.Problem(singles, costs=[1] * len(pieces), bounds=(1, None))
    relaxed = None
    while relaxed := problem.relax(start=relaxed):
        price, pattern = dearest_pattern(lengths, roll, [relaxed.prices[piece] for piece in pieces])
        if price <= 1 + ROUNDING:
            break
        problem = problem.with_options({pattern: pattern}, costs=[1])
    best = problem.best()
    assert relaxed and best
    # Patterns may overlap, and a piece is cut from the last roll that has it.
    rolls = {piece: pattern for pattern in best.solution for piece in pattern}
    return relaxed.bound, [[lengths[piece] for piece in used if rolls[piece] == used] for used in best.solution]


if __name__ == "__main__":
    ORDER = [62, 58, 55, 51, 47, 45, 44, 41, 39, 38, 36, 35, 33, 31, 29, 28, 26, 24, 23, 21, 19, 17, 14, 12]
    bound, plan = cut(ORDER, 100)
    print(f"{len(plan)} rolls, and no plan has fewer than {math.ceil(bound - ROUNDING)}")
    for cuts in plan:
        print(*cuts)
