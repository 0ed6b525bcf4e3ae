"""Checks of arguments, which name the one at fault."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from . import _core

T = TypeVar("T")
#: How often: exactly so, or from low to high, where None is no limit.
Bounds = int | tuple[int, int | None]


def whole(name: str, value: Any, low: int = 0, high: int = 2**64 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {number}")
    return number


def real(name: str, value: Any) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return float(value)


def several(name: str, values: Iterable[T]) -> list[T]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a collection, such as [{values!r}]")
    return list(values)


def among(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def callback(name: str, value: object) -> None:
    if value is not None and not callable(value):
        raise TypeError(f"{name} must be a function, not {value!r}")


def low_and_high(bounds: Bounds) -> tuple[int, int]:
    pair = bounds if isinstance(bounds, tuple | list) else (bounds, bounds)
    if len(pair) != 2:
        raise ValueError(f"bounds are a number or a pair (low, high), not {bounds!r}")
    low = whole("a bound", pair[0], 0, _core.any_times - 1)
    return low, _core.any_times if pair[1] is None else whole("an upper bound", pair[1], low, _core.any_times - 1)
