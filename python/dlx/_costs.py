"""The library's costs are integers, so the caller's are scaled by a power of ten."""

import math
import warnings
from array import array
from collections.abc import Iterable
from fractions import Fraction
from numbers import Integral
from typing import Any

from . import _checks, _core
from ._arrays import Integers, as_array, integers, is_array


def scaled(name: str, values: Iterable[Any]) -> tuple[Integers, int]:
    """The values as integers, and the number of decimals that those stand for."""
    floats: Any
    if is_array(values) and (given := as_array(values)).dtype.kind in "biuf":
        if given.ndim != 1:
            raise ValueError(f"{name} must have one dimension, not {given.ndim}")
        if given.dtype.kind != "f":
            return integers(name, given), 0
        # By way of text, a float32's 0.1 stays 0.1.
        floats = as_array(given if given.itemsize >= 8 else given.astype(str), "float64")
    else:
        listed = _checks.several(name, values)
        if all(issubclass(kind, Integral) for kind in set(map(type, listed))):
            return integers(name, listed), 0
        floats = array("d", (_checks.real(f"each of the {name}", value) for value in listed))
    try:
        units, decimals, is_exact = _core.scale(floats)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    if not is_exact:
        warnings.warn(f"the {name} were rounded to {decimals} decimals", stacklevel=3)
    return memoryview(units).cast("q"), decimals


def unscaled(units: int, decimals: int) -> float:
    return units / int(10**decimals) if decimals else units


def cutoff(better_than: float, decimals: int, maximize: bool) -> int:
    """The integer that just the same costs are better than."""
    beyond_all = _core.max_total_cost + 1
    value = _checks.real("better_than", better_than)
    if math.isnan(value):
        raise ValueError("better_than is not a number")
    if abs(value) > 2 * beyond_all:
        return beyond_all if value > 0 else -beyond_all
    exact = Fraction(int(better_than) if isinstance(better_than, Integral) else str(value)) * int(10**decimals)
    return max(-beyond_all, min(math.floor(exact) if maximize else math.ceil(exact), beyond_all))
