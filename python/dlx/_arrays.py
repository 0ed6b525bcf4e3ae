"""Numbers in the form in which they cross to C++. NumPy is imported only by a caller who already has an array."""

from array import array
from collections.abc import Iterable
from itertools import chain
from typing import Any, Protocol

#: A flat buffer of 64-bit integers.
Integers = Any


class Array(Protocol):
    def __array__(self) -> Any: ...


def is_array(value: object) -> bool:
    return hasattr(value, "__array__")


def as_array(value: object, dtype: str | None = None) -> Any:
    import numpy

    return numpy.asarray(value, dtype, order="C")


def integers(name: str, values: Iterable[Any]) -> Integers:
    """An array may be of any shape, and of floats if they are whole."""
    if is_array(values):
        flat = as_array(values).ravel()
        if flat.dtype.kind in "biuf" and ((flat > -(2.0**63)) & (flat < 2.0**63)).all():
            converted = as_array(flat, "int64")
            if (converted == flat).all():
                return converted
        values = flat.tolist()
    try:
        return array("q", iter(values))
    except TypeError as error:
        raise TypeError(f"{name} must hold integers: {error}") from None
    except OverflowError:
        raise ValueError(f"{name} must hold integers that fit 64 bits") from None


def square(name: str, rows: Any) -> tuple[int, Integers]:
    """The side and the entries of a square table."""
    table = as_array(rows) if is_array(rows) else rows
    try:
        side, lengths = len(table), set(map(len, table))
    except TypeError:
        raise TypeError(f"{name} must be rows of integers") from None
    if lengths != {side} or getattr(table, "ndim", 2) != 2:
        raise ValueError(f"{name} must be a square table, but has {side} rows of lengths {sorted(lengths)}")
    return side, integers(name, table if is_array(table) else chain.from_iterable(table))
