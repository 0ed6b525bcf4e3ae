"""A model's values, which the library knows as integers."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

#: An integer of a smaller magnitude is its own code.
FIRST_SYMBOL = 2**62
#: A table of ever new integers must not fill the dict.
_MOST_REMEMBERED = 100_000


class Codes(dict[Hashable, int]):
    """Gives equal values one code, when they are first looked up. What equals no integer is a *symbol*."""

    def __init__(self) -> None:
        self.symbols: list[Hashable] = []

    def __missing__(self, value: Any) -> int:
        if not isinstance(value, str | tuple):
            with suppress(TypeError, ValueError, OverflowError):
                if (number := int(value)) == value and abs(number) < FIRST_SYMBOL:
                    return self.setdefault(value, number) if len(self) < _MOST_REMEMBERED else number
        self.symbols.append(value)
        return self.setdefault(value, FIRST_SYMBOL + len(self.symbols) - 1)
