"""The caller's items and labels, which the library knows by number."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any, Generic, TypeVar, cast

from . import _checks

Key = TypeVar("Key", bound=Hashable)


class Numbering(Generic[Key]):
    #: So many of the last keys are a program's helper options, which answers leave out.
    hidden = 0

    def __init__(self, noun: str, keys: Sequence[Any]) -> None:
        self.noun = noun
        self.keys: Sequence[Key] = keys
        self.is_by_index = isinstance(keys, range)

    @cached_property
    def _numbers(self) -> dict[Key, int]:
        return {key: number for number, key in enumerate(self.keys)}

    def number(self, argument: str, key: Any) -> int:
        if not self.is_by_index:
            if key in self._numbers:
                return self._numbers[key]
        # A mask of booleans would pass for the indices 0 and 1.
        elif isinstance(key, Integral) and not isinstance(key, bool) and 0 <= int(key) < len(self.keys):
            return int(key)
        raise ValueError(f"{argument}: there is no {self.noun} {key!r}")

    def numbers(self, argument: str, keys: Iterable[Any]) -> list[int]:
        return [self.number(argument, key) for key in _checks.several(argument, keys)]

    def keys_of(self, numbers: list[int]) -> list[Key]:
        keys = self.keys
        if self.hidden:
            numbers = [number for number in numbers if number < len(keys) - self.hidden]
        return cast("list[Key]", numbers) if self.is_by_index else [keys[number] for number in numbers]
