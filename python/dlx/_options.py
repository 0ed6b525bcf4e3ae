"""The forms in which options are given, each turned into compressed rows."""

import copyreg
import re
from array import array
from bisect import bisect
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import chain, count, repeat
from typing import Any

from . import _checks, _core
from ._arrays import Integers, as_array, is_array
from ._numbering import Numbering

_PICKLE_VERSION = 1
#: In characters, which keeps a name within the library's limit in bytes.
_LONGEST_WORD = 200
_MATRIX_ADVICE = "; an option lists its items, so to give rows of 0 and 1, make them a NumPy array"


def _none() -> Integers:
    return array("q")


@dataclass
class Parts:
    """The library's problem in flat arrays. An empty one means the default. Pickles hold these, so keep the names."""

    item_count: int
    secondary: list[int]
    #: Where each option's items begin in `uses`, and then their end.
    starts: Integers
    uses: Integers
    #: Beside each use, the number of its colour from 1, or 0.
    colours: Integers = field(default_factory=_none)
    costs: Integers = field(default_factory=_none)
    decimals: int = 0
    #: The low and the high of each item.
    bounds: Integers = field(default_factory=_none)
    item_names: Sequence[bytes] = ()
    colour_names: Sequence[bytes] = ()


@dataclass
class Rows:
    parts: Parts
    labels: Sequence[Hashable]
    items: Sequence[Hashable]
    #: By the library's names for them.
    colours: dict[str, Hashable] = field(default_factory=dict)


def _unpickle(version: int, parts: Parts) -> _core.Problem:
    if version > _PICKLE_VERSION:
        raise ValueError(f"this problem was pickled in format {version}, which needs a newer dlx")
    return _core.Problem(parts)


copyreg.pickle(_core.Problem, lambda native: (_unpickle, (_PICKLE_VERSION, native.parts())))


def with_names(native: _core.Problem, items: Sequence[Hashable], colours: Mapping[str, Hashable]) -> _core.Problem:
    """A copy in which the caller's items and colours name the library's, unless it has names of its own."""
    parts = native.parts()
    if any(parts.item_names):
        return native
    # A file whose items are numbers could be taken for another format.
    item_names = [name if name[:1].isalpha() else f"i{name}" for name in map(_word, items)]
    colour_names = [_word(colours.get(name.decode(), name.decode())) for name in parts.colour_names]
    return _core.Problem(replace(parts, item_names=_distinct(item_names), colour_names=_distinct(colour_names)))


def append_rows(parts: Parts, colours: dict[str, Hashable], items: Numbering[Hashable], rows: Rows) -> None:
    """Adds options, without costs, to the `parts` of a problem that has these `items`. Adds their new colours too."""
    names = [name.decode(errors="surrogateescape") for name in parts.colour_names]
    known = {colours.get(name, name): number for number, name in enumerate(names, 1)}
    fresh_names = (name for name in map(str, count(1)) if name not in names)
    renumbered = [0]
    for colour in rows.colours.values():
        if colour not in known:
            name = colour if any(parts.item_names) and isinstance(colour, str) else next(fresh_names)
            colours[name] = colour
            parts.colour_names = [*parts.colour_names, name.encode()]
            known[colour] = len(parts.colour_names)
        renumbered.append(known[colour])
    numbers = items.numbers("options", rows.items)
    starts, uses = rows.parts.starts, rows.parts.uses
    parts.starts = array("q", chain(parts.starts, (len(parts.uses) + start for start in list(starts)[1:])))
    parts.uses = array("q", chain(parts.uses, (numbers[use] for use in uses)))
    given = (renumbered[colour] for colour in rows.parts.colours) if rows.colours else repeat(0, len(uses))
    parts.colours = array("q", chain(parts.colours, given))


def _word(key: Hashable) -> str:
    text = ".".join(map(_word, key)) if isinstance(key, tuple) else str(key)
    return re.sub(r"[^\w.+-]", "_", text[:_LONGEST_WORD]) or "_"


def _distinct(words: list[str]) -> list[bytes]:
    are_distinct = len(set(words)) == len(words)
    return [(word if are_distinct else f"{word}_{number}").encode() for number, word in enumerate(words)]


def rows_of(options: Any, primary: Iterable[Hashable] | None, secondary: Iterable[Hashable]) -> Rows:
    if isinstance(primary, Mapping):
        raise TypeError("primary only lists items; say how often each is wanted with bounds={item: times}")
    primaries = None if primary is None else _checks.several("primary", primary)
    secondaries = _checks.several("secondary", secondary)
    if both := set(primaries or ()).intersection(secondaries):
        raise ValueError(f"item {both.pop()!r} is both primary and secondary")
    if hasattr(options, "tocsr") or (is_array(options) and as_array(options).ndim != 1):
        return _rows_of_matrix(options, primaries, secondaries)
    if isinstance(options, str | bytes | Set) or not isinstance(options, Iterable):
        raise TypeError(f"options must be a list, a dict or a matrix, not {type(options).__name__}")
    listed = list(options.values() if isinstance(options, Mapping) else options)
    labels = tuple(options) if isinstance(options, Mapping) else range(len(listed))
    return _rows_of_lists(labels, listed, primaries, secondaries)


def _rows_of_matrix(matrix: Any, primary: list[Hashable] | None, secondary: list[Hashable]) -> Rows:
    import numpy

    is_sparse = hasattr(matrix, "tocsr")
    matrix = matrix if is_sparse else as_array(matrix)
    if len(matrix.shape) != 2:
        raise ValueError(f"a matrix of options must have two dimensions, not {len(matrix.shape)}")
    if matrix.dtype.kind not in "biufO":
        raise TypeError(f"a matrix of options must hold numbers, not {matrix.dtype}")
    height, width = matrix.shape
    if is_sparse:
        matrix = matrix.tocsr(copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        starts, uses, entries = matrix.indptr, matrix.indices, matrix.data
    else:
        rows, uses = matrix.nonzero()
        starts, entries = rows.searchsorted(numpy.arange(height + 1)), matrix[rows, uses]
    if len(wrong := numpy.flatnonzero(entries != 1)):
        at = wrong[0]
        place = f"row {starts.searchsorted(at, 'right') - 1}, column {uses[at]}"
        raise ValueError(f"a matrix holds only 0 and 1, but at {place} is {entries[at : at + 1].tolist()[0]!r}")
    columns: Numbering[int] = Numbering("column", range(width))
    secondaries = columns.numbers("secondary", secondary)
    if primary is not None and (rest := set(range(width)).difference(columns.numbers("primary", primary), secondaries)):
        raise ValueError(f"column {min(rest)} is neither primary nor secondary")
    parts = Parts(width, secondaries, as_array(starts, "int64"), as_array(uses, "int64"))
    return Rows(parts, range(height), range(width))


def uses_of(option: Any) -> Iterator[tuple[Hashable, Hashable]]:
    """Each item with its colour, or None. A dict cannot be an item, so it is free to give colours."""
    if isinstance(option, str) and any(map(str.isspace, option)):
        raise ValueError("each character of a string is an item; split() it into words")
    for part in [option] if isinstance(option, Mapping) else option:
        if isinstance(part, str | int | tuple) or not isinstance(part, Mapping):
            yield part, None
        else:
            yield from part.items()


def _rows_of_lists(
    labels: Sequence[Hashable], options: list[Any], primary: list[Hashable] | None, secondary: list[Hashable]
) -> Rows:
    items = {item: number for number, item in enumerate(dict.fromkeys([*(primary or ()), *secondary]))}
    secondaries = {item: items[item] for item in secondary}
    primary_count = len(set(primary or ()))
    declared_count = len(items)
    colours: dict[Hashable, int] = {None: 0}
    starts, uses, use_colours = array("q", [0]), array("q"), array("q")
    for label, option in zip(labels, options, strict=True):
        held: set[int] = set()
        try:
            for item, colour in uses_of(option):
                if item not in items and isinstance(item, str) and ":" in item and item.split(":")[0] in secondaries:
                    raise ValueError(f"a colour is given as {{item: colour}}, not as {item!r}")
                number = items.setdefault(item, len(items))
                if number in held:
                    raise ValueError(f"item {item!r} is repeated{_MATRIX_ADVICE if item in (0, 1) else ''}")
                if colour is not None:
                    if number < primary_count:
                        raise ValueError(f"item {item!r} is primary, so it cannot have a colour")
                    secondaries[item] = number
                held.add(number)
                uses.append(number)
                use_colours.append(colours.setdefault(colour, len(colours)))
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"option {label!r}: {error}") from error
        starts.append(len(uses))
    for item in list(items)[declared_count:] if primary is not None else ():
        if item not in secondaries:
            label = labels[bisect(starts, uses.index(items[item])) - 1]
            raise ValueError(f"option {label!r}: item {item!r} is neither primary nor secondary")
    names = {str(number): colour for colour, number in colours.items() if number > 0}
    parts = Parts(len(items), list(secondaries.values()), starts, uses, use_colours)
    parts.colour_names = [name.encode() for name in names]
    return Rows(parts, labels, tuple(items), names)
