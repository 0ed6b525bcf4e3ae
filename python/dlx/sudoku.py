"""Sudoku of any size: ordinary, with variant rules, Target and relaxed.

A puzzle is a `Grid`, or whatever makes one. Every search takes the keywords of `dlx.Limits`: time_limit, work_limit,
memory_limit, threads and seed. One that reaches a limit raises `dlx.Stopped`, except for `fill`.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self, Unpack

from . import _checks, _core
from ._arrays import Array, square
from ._errors import ParseError, blaming, finished
from ._settings import ALL_CORES, File, Limits, request, seed_at_random

__all__ = [
    "Diagnosis",
    "Filled",
    "Grid",
    "Hint",
    "Rating",
    "Target",
    "booklet",
    "candidates",
    "check",
    "count",
    "draw_hints",
    "export",
    "fill",
    "generate",
    "hint",
    "hints",
    "rate",
    "read",
    "score",
    "solutions",
    "solve",
    "target",
    "why",
]

_Table = Sequence[Sequence[int]] | Array
_Puzzle = str | _Table
_Box = tuple[int, int] | None
_Zero = Literal["blank", "digit"] | None
_Form = str | None
#: A row and a column, both from 0, and a digit.
_Placement = tuple[int, int, int]


class Grid(list[list[int]]):
    """A list of rows, with 0 for an empty cell, that knows its rules. It prints as a grid and draws itself in Jupyter.

    `source` is a square table or array, or a text in any form that the command reads, variant rules included. `box` is
    the height and width of a box, which by default is as drawn, or the squarest. With `diagonals`, those hold every
    digit too. `zero`, and `form`, which is any that the command's --format takes, settle what a text leaves in doubt.
    With `skip_unknown`, f-puzzles is read without the marks and rules that dlx does not know. Where digits run from 0,
    the rows hold one more than each.
    """

    def __init__(
        self,
        source: _Puzzle,
        *,
        box: tuple[int, int] | None = None,
        diagonals: bool = False,
        zero: _Zero = None,
        form: _Form = None,
        skip_unknown: bool = False,
    ) -> None:
        if isinstance(source, str):
            self._puzzle = _parse_one(source, box, diagonals, zero, form, skip_unknown)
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


@dataclass(frozen=True)
class Hint:
    """A step that a person can take, and that holds in every solution. It prints as its `text`."""

    text: str
    #: The kind of step, such as "subsets", and its name, such as "hidden pair".
    grade: str
    technique: str
    #: A single places a digit, and any other step removes candidates. Each is (row, column, digit), counted from 0.
    placed: _Placement | None
    removed: list[_Placement]
    #: On the scale of `Rating.rating`.
    rating: float

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Rating:
    """The answer of `rate`: the grade and the name of the hardest step that a puzzle needs."""

    grade: str
    technique: str
    #: The same on Sukaku Explainer's scale, or None if the grid is full or the steps do not finish it.
    rating: float | None


@dataclass(frozen=True)
class Diagnosis:
    """The answer of `why`. It prints as its `text`."""

    text: str
    #: None, the only one, or two of several.
    solutions: list[Grid]
    #: With no solution: a minimal part of the givens and rules that has none either.
    conflict: Grid | None
    #: With one solution: the givens, as (row, column, digit), of which any one can go.
    spare: list[_Placement]
    #: Likewise the rules, each as a person would type it.
    spare_rules: list[str]

    def __str__(self) -> str:
        return self.text


def _box(box: _Box) -> _Box:
    if box is None:
        return None
    if not isinstance(box, tuple | list) or len(box) != 2:
        raise TypeError(f"box must be a pair (height, width), not {box!r}")
    return _checks.whole("a box's height", box[0], 1, 2**31 - 1), _checks.whole("a box's width", box[1], 1, 2**31 - 1)


def _parse(text: bytes, box: _Box, diagonals: bool, zero: _Zero, form: _Form, skip: bool) -> list[_core.Sudoku]:
    if puzzles := _core.read_sudokus(text, _box(box), bool(diagonals), zero, form, bool(skip)):
        return puzzles
    raise ParseError("no puzzle found", 1)


def _parse_one(
    text: str, box: _Box, diagonals: bool, zero: _Zero = None, form: _Form = None, skip: bool = False
) -> _core.Sudoku:
    puzzles = _parse(text.encode(), box, diagonals, zero, form, skip)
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
    path: File,
    *,
    box: tuple[int, int] | None = None,
    diagonals: bool = False,
    zero: _Zero = None,
    form: _Form = None,
    skip_unknown: bool = False,
) -> list[Grid]:
    """Reads all the puzzles of a file. The keywords are those of `Grid`."""
    with blaming(path):
        puzzles = _parse(Path(path).read_bytes(), box, diagonals, zero, form, skip_unknown)
    return [Grid._of(puzzle, puzzle.givens(), puzzle.givens()) for puzzle in puzzles]


def export(puzzle: _Puzzle, to: Literal["fpuzzles", "sudokupad", "iss"], *, title: str = "", author: str = "") -> str:
    """A link that opens the puzzle on that site. ISS has no place for a title or an author."""
    rules, cells = _unpack(puzzle)
    return rules.link(cells, to, title, author)


def solve(puzzle: _Puzzle, **limits: Unpack[Limits]) -> Grid | None:
    """Any one completion, or None if there is none."""
    rules, givens = _unpack(puzzle)
    stopped, cells = rules.solve(givens, request(limits))
    return finished(stopped, None if cells is None else Grid._of(rules, givens, cells))


def solutions(puzzle: _Puzzle, **limits: Unpack[Limits]) -> Iterator[Grid]:
    """Every completion, lazily."""
    rules, givens = _unpack(puzzle)
    return map(partial(Grid._of, rules, givens), rules.solutions(givens, request(limits)))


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


def generate(
    blank: int | _Puzzle = 9,
    *,
    symmetry: Literal["none", "half-turn", "quarter-turn", "mirror", "diagonal"] = "none",
    givens: int | None = None,
    grade: str | None = None,
    rating: tuple[float, float] | None = None,
    pattern: _Puzzle | None = None,
    killer: bool = False,
    **limits: Unpack[Limits],
) -> Grid | None:
    """A puzzle with one solution, or None if the rules allow no full grid.

    `blank` is its side, or an empty puzzle with its boxes and rules. Without a number of `givens`, none can go. `grade`
    is what `rate` is to say of it, and `rating` the range of its number. `pattern` says which cells are given, as a
    text of x and dots or as a table with 0 for the others. A `killer` has cages and no givens. Without a `seed`, it
    takes one from the module `random`.
    """
    if isinstance(blank, int):
        side = _checks.whole("a side", blank, 1, _core.max_side)
        blank = [[0] * side] * side
    rules, empty = _unpack(blank)
    if any(map(any, empty.rows())):
        raise ValueError("a puzzle is generated from an empty grid, but this one has givens")
    seed_at_random(limits)
    givens = None if givens is None else _checks.whole("givens", givens, 0, _core.max_side**2)
    if rating is not None and (not isinstance(rating, tuple | list) or len(rating) != 2):
        raise TypeError(f"rating must be a pair (lowest, highest), not {rating!r}")
    if pattern is not None and not isinstance(pattern, str):
        pattern = "".join("x" if cell else "." for cell in square("a pattern", pattern)[1])
    stopped, made = rules.generate(symmetry, givens, grade, rating, pattern, bool(killer), request(limits))
    return finished(stopped, None if made is None else Grid._of(made, made.givens(), made.givens()))


def candidates(puzzle: _Puzzle, **limits: Unpack[Limits]) -> list[list[list[int]]]:
    """For each row and column, the digits that the cell has in some solution."""
    rules, givens = _unpack(puzzle)
    stopped, placements = rules.candidates(givens, request(limits))
    table: list[list[list[int]]] = [[[] for _ in row] for row in givens.rows()]
    for row, column, digit in placements:
        table[row][column].append(digit)
    return finished(stopped, table)


def hints(puzzle: _Puzzle, most: int | None = None, **limits: Unpack[Limits]) -> list[Hint]:
    """The easiest step, again and again, up to `most` times. A puzzle with no solution raises ValueError."""
    rules, givens = _unpack(puzzle)
    stopped, steps = rules.hints(givens, None if most is None else _checks.whole("most", most, 1), request(limits))
    return finished(stopped, [Hint(*step) for step in steps])


def hint(puzzle: _Puzzle, **limits: Unpack[Limits]) -> Hint | None:
    """The first of the `hints`, or None if the grid is full or no step is left."""
    return next(iter(hints(puzzle, 1, **limits)), None)


def draw_hints(puzzle: _Puzzle, most: int | None = 1, **limits: Unpack[Limits]) -> str:
    """An SVG picture of the first `most` of the `hints`, or with None of them all."""
    rules, givens = _unpack(puzzle)
    most = None if most is None else _checks.whole("most", most, 1)
    return finished(*rules.draw_hints(givens, most, request(limits)))


def rate(puzzle: _Puzzle, **limits: Unpack[Limits]) -> Rating | None:
    """How hard it is for a person, or None unless it has exactly one solution."""
    rules, givens = _unpack(puzzle)
    stopped, grade, technique, rating = rules.rate(givens, request(limits))
    return finished(stopped, Rating(grade, technique, rating) if grade else None)


def why(puzzle: _Puzzle, **limits: Unpack[Limits]) -> Diagnosis:
    """What a setter would change: the clues that conflict, two solutions, or the givens and rules that can go."""
    rules, givens = _unpack(puzzle)
    stopped, text, found, part, spare, spare_rules = rules.why(givens, request(limits))
    conflict = None if part is None else Grid._of(part, part.givens(), part.givens())
    grids = [Grid._of(rules, givens, cells) for cells in found]
    return finished(stopped, Diagnosis(text.rstrip(), grids, conflict, spare, spare_rules))


def booklet(
    puzzles: Iterable[_Puzzle], *, title: str = "Sudoku", per_page: int | None = None, **limits: Unpack[Limits]
) -> str:
    """An HTML document to print: proper puzzles, numbered and graded, and then their solutions."""
    if isinstance(puzzles, str | Grid):
        raise TypeError("a booklet takes a list of puzzles")
    per_page = None if per_page is None else _checks.whole("per_page", per_page, 1, 2**31 - 1)
    html = _core.sudoku_booklet([_unpack(puzzle) for puzzle in puzzles], title, per_page, request(limits))
    return finished(html is None, html or "")
