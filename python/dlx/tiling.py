"""Filling boards of squares, cubes, hexagons and triangles with pieces.

A puzzle is a `Puzzle`, or its text. Every search takes the keywords of `dlx.Limits`: time_limit, work_limit,
memory_limit, threads and seed. One that reaches a limit raises `dlx.Stopped`.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from operator import add
from pathlib import Path
from typing import Any, Literal, Unpack

from . import _checks, _core
from ._arrays import Array, as_array, is_array
from ._checks import Bounds
from ._errors import ParseError, blaming, finished, warn_of
from ._problem import Problem, wrap
from ._settings import ALL_CORES, File, Limits, request

__all__ = ["Puzzle", "Tile", "Tiling", "count", "hint", "read", "solutions", "solve"]

_Shape = str | Sequence[Sequence[int]] | Sequence[Sequence[Sequence[int]]] | Array


class Puzzle:
    """A board and its pieces, from a `text` as the command reads it, from keywords, or from both.

    A shape is a size such as "6x10" or "hexagon 3", a drawing with # for a cell, or a table or array of 1 for a cell
    and 0 for a hole, whose first axis in a solid is the layer. `board` is a shape. `pieces` names sets, such as
    "pentominoes", or is a dict from names to shapes. Each piece is used once, unless `bounds` says otherwise for all,
    or in a dict for some: `2`, `(0, 1)` or `(0, None)`.

    `turn`, `flip` and `spare` say whether pieces may be rotated and mirrored, and whether cells may stay empty. `grid`
    is the shape of a cell. `open` names the cells of the text's groups that stay open.
    """

    def __init__(
        self,
        text: str = "",
        *,
        board: _Shape | None = None,
        pieces: str | Iterable[str] | Mapping[str, _Shape] = (),
        bounds: Bounds | Mapping[str, Bounds] | None = None,
        turn: bool | None = None,
        flip: bool | None = None,
        spare: bool | None = None,
        grid: Literal["square", "hex", "triangle"] | None = None,
        open: Iterable[str | int] = (),
    ) -> None:
        if not isinstance(text, str):
            raise TypeError("the text of a puzzle must be a string; give a shape as board=")
        if "\0" in text:
            raise ParseError("this is not UTF-8 text: it holds a NUL byte, as UTF-16 and binary files do", 1)
        _checks.among("grid", grid, (None, "square", "hex", "triangle"))
        size = board if isinstance(board, str) and _is_size(board) else None
        drawn = [] if board is None or size else [f"board{_after_keyword('board', board)}"]
        names = [pieces] if isinstance(pieces, str) else _checks.several("pieces", pieces)
        if not all(isinstance(name, str) for name in names):
            raise TypeError("pieces must be names of sets, or a dict from names to shapes")
        counts = _counts(names, bounds)
        if isinstance(pieces, Mapping):
            drawn += (_piece(name, shape, counts[name]) for name, shape in pieces.items())
        sets = [] if isinstance(pieces, Mapping) else [name + counts[name] for name in names]
        text = textwrap.dedent(text)
        switches = [None if switch is None else bool(switch) for switch in (turn, flip, spare)]
        cells = list(map(str, _checks.several("open", open)))
        self._source = "\n".join([text, *drawn]), size, sets, switches[0], switches[1], switches[2], grid, cells
        try:
            warn_of(self._native.warnings())
        except ParseError as error:
            # The caller never saw the lines that stand for keywords.
            raise ParseError(error.cause, error.line if error.line <= len(text.splitlines()) else 0) from None
        # The library counts cells from the box around the board, whatever margin a table has.
        is_table = board is not None and not isinstance(board, str)
        corner = tuple(map(min, zip(*_ones(board), strict=False))) if is_table else ()
        self._corner = (0,) * ((2 if self._native.is_flat() else 3) - len(corner)) + corner

    @cached_property
    def _native(self) -> _core.TilingPuzzle:
        return _core.TilingPuzzle(*self._source)

    def __getstate__(self) -> dict[str, object]:
        return {"_source": self._source, "_corner": self._corner}

    def problem(self) -> Problem[int]:
        """The exact-cover problem whose solutions are the tilings, for its other questions."""
        return wrap(self._native.problem(request({})))


@dataclass(frozen=True)
class Tile:
    """One piece on the board."""

    piece: str
    #: Each is (row, column) from 0, or in a solid (layer, row, column). They index a board that came as a table.
    cells: list[tuple[int, ...]]
    #: Whether the puzzle came with it on the board.
    given: bool


class Tiling:
    """Pieces on a board, as the searches return them. It prints as text and draws itself in Jupyter."""

    def __init__(self, native: _core.Tiling, corner: tuple[int, ...]) -> None:
        self._native = native
        self._corner = corner

    @cached_property
    def tiles(self) -> list[Tile]:
        """In the reading order of their first cells."""
        return [
            Tile(piece, [tuple(map(add, cell[-len(self._corner) :], self._corner)) for cell in cells], given)
            for piece, cells, given in self._native.tiles()
        ]

    @cached_property
    def _text(self) -> str:
        return self._native.text().rstrip("\n")

    @cached_property
    def _svg(self) -> str:
        return self._native.svg()

    def __repr__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str:
        return self._svg

    def __getstate__(self) -> dict[str, object]:
        return {"tiles": self.tiles, "_text": self._text, "_svg": self._svg}


def _is_size(shape: str) -> bool:
    return "\n" not in shape and re.search(r"\d", shape) is not None


def _drawing(name: str, table: Any, dimensions: int = 3) -> str:
    """Of a row, a layer or a solid."""
    table = as_array(table).tolist() if is_array(table) else table
    if not isinstance(table, list | tuple) or dimensions == 0:
        raise TypeError(f"{name} must be a size such as '6x10', a drawing, or a table of 0 and 1")
    if any(isinstance(part, Iterable) for part in table):
        parts = [_drawing(name, part, dimensions - 1) for part in table]
        is_solid = any(isinstance(part, Iterable) for part in table[0])
        return ("---\n" if is_solid else "").join(parts)
    if wrong := [cell for cell in table if cell not in (0, 1)]:
        raise ValueError(f"{name} must hold only 0 and 1, not {wrong[0]!r}; a size is a string, such as '6x10'")
    return "".join("#" if cell else "." for cell in table) + "\n"


def _ones(table: Any) -> Iterator[tuple[int, ...]]:
    for place, part in enumerate(as_array(table).tolist() if is_array(table) else table):
        if isinstance(part, Iterable):
            yield from ((place, *rest) for rest in _ones(part))
        elif part:
            yield (place,)


def _after_keyword(name: str, shape: _Shape, count: str = "") -> str:
    if not isinstance(shape, str):
        return f"{count}\n{_drawing(name, shape)}"
    return f" {shape}{count}" if _is_size(shape) else f"{count}\n{textwrap.dedent(shape)}"


def _piece(name: str, shape: _Shape, count: str) -> str:
    if name.split() != [name]:
        raise ValueError(f"the name of a piece must be one word, not {name!r}")
    return f"piece {name}{_after_keyword(f'piece {name!r}', shape, count)}"


def _counts(names: list[str], bounds: Bounds | Mapping[str, Bounds] | None) -> dict[str, str]:
    """What follows each name, to say how often it is used."""
    counts = dict.fromkeys(names, "")
    if bounds is None:
        return counts
    for name, times in (bounds if isinstance(bounds, Mapping) else dict.fromkeys(names, bounds)).items():
        if name not in counts:
            raise ValueError(f"bounds: {name!r} is not among the pieces")
        low, high = _checks.low_and_high(times)
        counts[name] = f" {low}:{'any' if high == _core.any_times else high}"
    return counts


def _as_puzzle(puzzle: Puzzle | str) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)


def _first(puzzle: Puzzle | str, only_hint: bool, limits: Limits) -> Tiling | None:
    asked = _as_puzzle(puzzle)
    stopped, found = asked._native.first(only_hint, request(limits))
    return finished(stopped, None if found is None else Tiling(found, asked._corner))


def read(path: File, **keywords: Any) -> Puzzle:
    """Reads a puzzle from a file. The keywords are those of `Puzzle`."""
    with blaming(path):
        return Puzzle(Path(path).read_text("utf-8-sig", "backslashreplace"), **keywords)


def solve(puzzle: Puzzle | str, **limits: Unpack[Limits]) -> Tiling | None:
    """Any one tiling, or None if there is none."""
    return _first(puzzle, False, limits)


def hint(puzzle: Puzzle | str, **limits: Unpack[Limits]) -> Tiling | None:
    """The pieces that are on the board and one more that leads to a tiling, or None if there is no tiling."""
    return _first(puzzle, True, limits)


def solutions(puzzle: Puzzle | str, *, distinct: bool = False, **limits: Unpack[Limits]) -> Iterator[Tiling]:
    """Every tiling, lazily. With `distinct`, one of each class that are alike by a symmetry of the board."""
    asked = _as_puzzle(puzzle)
    return map(partial(Tiling, corner=asked._corner), asked._native.solutions(bool(distinct), request(limits)))


def count(puzzle: Puzzle | str, *, distinct: bool = False, **limits: Unpack[Limits]) -> int:
    """The number of tilings, or with `distinct` of their classes. By default it uses every core."""
    return finished(*_as_puzzle(puzzle)._native.count(bool(distinct), request(limits, ALL_CORES)))
