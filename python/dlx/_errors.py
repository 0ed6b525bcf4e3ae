"""What the package raises and warns of."""

import copyreg
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar

from . import _core

T = TypeVar("T")


class Stopped(Exception):
    """A limit ended the search before it had an answer.

    `result` is what the call would return from what was found until then: a count that may be too low, the best
    solution so far, or None.
    """

    __module__ = "dlx"

    def __init__(self, result: Any = None) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return "a limit stopped the search; what it had found is in this exception's result"


class ParseError(ValueError):
    """Text cannot be read. It has the `cause`, the `line` from 1 or else 0, and the `file` or None."""

    __module__ = "dlx"

    def __init__(self, cause: str, line: int, file: str | None = None) -> None:
        super().__init__(cause, line, file)
        self.cause, self.line, self.file = cause, line, file

    def __str__(self) -> str:
        return _placed(self.cause, self.line, self.file)


def _placed(cause: str, line: int, file: str | None) -> str:
    if line == 0:
        return cause
    return f"{file}:{line}: {cause}" if file else f"line {line}: {cause}"


def finished(stopped: bool, result: T) -> T:
    if stopped:
        raise Stopped(result)
    return result


@contextmanager
def blaming(file: object) -> Iterator[None]:
    try:
        yield
    except ParseError as error:
        raise ParseError(error.cause, error.line, str(file)) from None


def warn_of(doubts: Iterable[tuple[int, str]], file: str | None = None) -> None:
    for line, cause in doubts:
        warnings.warn(_placed(cause, line, file), stacklevel=3)


def _refuse_pickling(_: object) -> NoReturn:
    raise TypeError("an iterator of solutions cannot be pickled or copied")


# Left to itself, pybind11 aborts the process under the oldest protocols.
copyreg.pickle(_core.Iterator, _refuse_pickling)
