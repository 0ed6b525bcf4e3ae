"""Sudoku of any size: ordinary, with variant rules, Target and relaxed.

A puzzle is a `Grid`, or whatever makes one. Every search takes the keywords of `dlx.Limits`: time_limit, work_limit,
memory_limit, threads and seed. One that reaches a limit raises `dlx.Stopped`, except for `fill`.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, Unpack

from . import _checks, _core
from ._arrays import Array, square
from ._errors import ParseError, blaming, finished
from ._settings import ALL_CORES, Limits, request
from ._stream import Solutions

__all__ = ["Filled", "Grid", "Target", "check", "count", "fill", "read", "score", "solutions", "solve", "target"]

_Table = Sequence[Sequence[int]] | Array
_Puzzle = str | _Table
_Box = tuple[int, int] | None
_Zero = Literal["blank", "digit"] | None
_Form = Literal["line", "block"] | None


class Grid(list[list[int]]):
    """A list of rows, with 0 for an empty cell, that knows its rules. It prints as a grid and draws itself in Jupyter.

    `source` is a square table or array, or a text in any form that the command reads, variant rules included. `box` is
    the height and width of a box, which by default is as drawn, or the squarest. With `diagonals`, those hold every
    digit too. `zero` and `form` settle what a text leaves in doubt.
    """

    def __init__(
        self,
        source: _Puzzle,
        *,
        box: tuple[int, int] | None = None,
        diagonals: bool = False,
        zero: _Zero = None,
        form: _Form = None,
    ) -> None:
        if isinstance(source, str):
            self._puzzle = _parse_one(source, box, diagonals, zero, form)
            self._givens = self._puzzle.givens()
        else:
            own_box, own_diagonals, rules = source._puzzle.recipe() if isinstance(source, Grid) else (None, False, "")
            self._puzzle, self._givens = _with_rules(source, box or own_box, diagonals or own_diagonals, rules)
        super().__init__(self._givens.rows())

    @classmethod
    def _of(cls, puzzle: _core.Sudoku, givens: _core.Cells, cells: _core.Cells) -> Self:
        grid = cls.__new__(cls)
        grid._puzzle, grid._givens = puzzle, givens
        grid.extend(cells.rows())
        return grid

    def _cells(self) -> _core.Cells:
        return self._puzzle.cells(square("a grid", self)[1])

    def _svg(self, weights: Sequence[int] = (), caption: str = "") -> str | None:
        if len(self) > _core.max_picture_side:
            return None
        return self._puzzle.svg(self._givens, self._cells(), weights, caption)

    def _repr_svg_(self) -> str | None:
        return self._svg()

    def __str__(self) -> str:
        return self._puzzle.text(self._cells()).rstrip("\n")

    def __copy__(self) -> Self:
        return self._of(self._puzzle, self._givens, self._cells())

    def __deepcopy__(self, memo: object) -> Self:
        return copy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._givens.rows(), list(self), *self._puzzle.recipe())


@dataclass(frozen=True)
class Target:
    """The answer of `target`. It draws itself in Jupyter."""

    grid: Grid
    score: int
    #: No completion scores more.
    bound: int
    _weights: list[int] = field(repr=False)

    def _repr_svg_(self) -> str | None:
        return self.grid._svg(self._weights, f"score {self.score}")


@dataclass(frozen=True)
class Filled:
    """The answer of `fill`. In Jupyter it draws its grid or, above 36 rows, a map of where the penalty lies."""

    grid: Grid = field(repr=False)
    #: The digits that are missing from a row, summed over the rows, columns and boxes.
    penalty: int
    #: No grid with these givens has a lower penalty.
    bound: int

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no grid is better."""
        return self.penalty == self.bound

    def _repr_svg_(self) -> str | None:
        if len(self.grid) > 36:
            return self.grid._givens.penalty_map(self.grid._cells())
        return self.grid._svg(caption=f"penalty {self.penalty}")


def _box(box: _Box) -> _Box:
    if box is None:
        return None
    if not isinstance(box, tuple | list) or len(box) != 2:
        raise TypeError(f"box must be a pair (height, width), not {box!r}")
    return _checks.whole("a box's height", box[0], 1, 2**31 - 1), _checks.whole("a box's width", box[1], 1, 2**31 - 1)


def _parse(text: bytes, box: _Box, diagonals: bool, zero: _Zero, form: _Form) -> list[_core.Sudoku]:
    zero_place = _checks.place_among("zero", zero, (None, "blank", "digit"))
    form_place = _checks.place_among("form", form, (None, "line", "block"))
    if puzzles := _core.read_sudokus(text, _box(box), bool(diagonals), zero_place, form_place):
        return puzzles
    raise ParseError("no puzzle found", 1)


def _parse_one(text: str, box: _Box, diagonals: bool, zero: _Zero = None, form: _Form = None) -> _core.Sudoku:
    puzzles = _parse(text.encode(), box, diagonals, zero, form)
    if len(puzzles) > 1:
        raise ValueError(f"expected one puzzle, but the text holds {len(puzzles)}")
    return puzzles[0]


def _with_rules(table: _Table, box: _Box, diagonals: bool, rules: str) -> tuple[_core.Sudoku, _core.Cells]:
    side, cells = square("a grid", table)
    puzzle = _parse_one(rules, box, diagonals) if rules else _core.Sudoku(side, _box(box), cells, bool(diagonals))
    return puzzle, puzzle.cells(cells)


def _unpickle(givens: _Table, rows: _Table, box: _Box, diagonals: bool, rules: str) -> Grid:
    puzzle, cells = _with_rules(givens, box, diagonals, rules)
    return Grid._of(puzzle, cells, puzzle.cells(square("a grid", rows)[1]))


def _unpack(puzzle: _Puzzle) -> tuple[_core.Sudoku, _core.Cells]:
    """The rules, and the digits as they are now."""
    if isinstance(puzzle, Grid):
        return puzzle._puzzle, puzzle._cells()
    grid = Grid(puzzle)
    return grid._puzzle, grid._givens


def _weights_for(cells: _core.Cells, weights: _Table | None) -> list[int]:
    return cells.ring_weights() if weights is None else square("weights", weights)[1].tolist()


def read(
    path: str | PathLike[str],
    *,
    box: tuple[int, int] | None = None,
    diagonals: bool = False,
    zero: _Zero = None,
    form: _Form = None,
) -> list[Grid]:
    """Reads all the puzzles of a file. The keywords are those of `Grid`."""
    with blaming(path):
        puzzles = _parse(Path(path).read_bytes(), box, diagonals, zero, form)
    return [Grid._of(puzzle, puzzle.givens(), puzzle.givens()) for puzzle in puzzles]


def solve(puzzle: _Puzzle, **limits: Unpack[Limits]) -> Grid | None:
    """Any one completion, or None if there is none."""
    rules, givens = _unpack(puzzle)
    stopped, cells = rules.solve(givens, request(limits))
    return finished(stopped, None if cells is None else Grid._of(rules, givens, cells))


def solutions(puzzle: _Puzzle, **limits: Unpack[Limits]) -> Iterator[Grid]:
    """Every completion, lazily."""
    rules, givens = _unpack(puzzle)
    return Solutions(rules.solutions(givens, request(limits)), lambda cells: Grid._of(rules, givens, cells))


def count(puzzle: _Puzzle, most: int | None = None, **limits: Unpack[Limits]) -> int:
    """The number of completions, but no more than `most`: 2 tells whether a puzzle is proper."""
    rules, givens = _unpack(puzzle)
    most = None if most is None else _checks.whole("most", most, 1)
    return finished(*rules.count(givens, most, request(limits, ALL_CORES)))


def check(puzzle: _Puzzle, answer: _Puzzle) -> str | None:
    """Why the answer does not solve the puzzle, or None if it does."""
    rules, givens = _unpack(puzzle)
    grid = answer if isinstance(answer, Grid) else Grid(answer, box=rules.recipe()[0])
    return rules.check(givens, grid._cells())


def score(grid: _Puzzle, weights: _Table | None = None) -> int:
    """The sum of each digit times its cell's weight, which by default is 6 on the border and 1 more for each ring."""
    cells = _unpack(grid)[1]
    return cells.score(_weights_for(cells, weights))


def target(puzzle: _Puzzle, weights: _Table | None = None, **limits: Unpack[Limits]) -> Target | None:
    """The completion with the highest `score`, or None if there is none."""
    rules, givens = _unpack(puzzle)
    listed = _weights_for(givens, weights)
    stopped, cells, points, bound = rules.target(givens, listed, request(limits, ALL_CORES))
    return finished(stopped, None if cells is None else Target(Grid._of(rules, givens, cells), points, bound, listed))


def fill(puzzle: _Puzzle, **limits: Unpack[Limits]) -> Filled:
    """Fills every cell so that few digits are missing, even if the givens clash.

    It returns at its limit, which by default is 3 s up to 900 rows, or sooner with a grid that is proved optimal.
    """
    rules, givens = _unpack(puzzle)
    cells, penalty, bound = rules.fill(givens, request(limits, 1 if limits.get("work_limit") else ALL_CORES))
    return Filled(Grid._of(rules, givens, cells), penalty, bound)
