"""The forms in which options are given, each turned into compressed rows."""

from array import array
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from . import _checks
from ._arrays import Integers, as_array, is_array
from ._numbering import Numbering


@dataclass
class Rows:
    labels: Sequence[Hashable]
    items: Sequence[Hashable]
    secondary: list[int]
    #: Where each option's items begin in `uses`, and then their end.
    starts: Integers
    uses: Integers
    #: Empty, or beside each use the number of its colour, from 1.
    use_colours: Integers = field(default_factory=lambda: array("q"))
    colours: Sequence[Hashable] = ()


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
    return Rows(range(height), range(width), secondaries, as_array(starts, "int64"), as_array(uses, "int64"))


def _uses_of(option: Any) -> Iterator[tuple[Hashable, Hashable]]:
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
    colours: dict[Hashable, int] = {None: 0}
    starts, uses, use_colours = array("q", [0]), array("q"), array("q")
    for label, option in zip(labels, options, strict=True):
        try:
            for item, colour in _uses_of(option):
                if item not in items:
                    if isinstance(item, str) and ":" in item and item.partition(":")[0] in secondaries:
                        raise ValueError(f"a colour is given as {{item: colour}}, not as {item!r}")
                    if primary is not None:
                        raise ValueError(f"item {item!r} is neither primary nor secondary")
                    items[item] = len(items)
                uses.append(items[item])
                use_colours.append(colours.setdefault(colour, len(colours)))
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"option {label!r}: {error}") from error
        starts.append(len(uses))
    if items.keys() == {0, 1} and max(map(int.__sub__, starts[1:], starts), default=0) > 2:
        raise ValueError("an option lists its items; to give rows of 0 and 1, make them a NumPy array")
    return Rows(labels, tuple(items), list(secondaries.values()), starts, uses, use_colours, tuple(colours))
