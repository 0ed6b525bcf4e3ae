"""Solutions one by one."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from . import _core
from ._errors import Stopped

T = TypeVar("T")


class Solutions(Iterator[T]):
    """Not a generator: after Ctrl-C or a limit, one of those would seem to have come to its end."""

    def __init__(self, stream: _core.Stream, convert: Callable[[Any], T]) -> None:
        self._stream = stream
        self._convert = convert
        self._ready: deque[Any] = deque()

    def __next__(self) -> T:
        if not self._ready:
            self._ready.extend(self._stream.take())
            if not self._ready:
                raise Stopped if self._stream.was_stopped() else StopIteration
        return self._convert(self._ready.popleft())
