"""The keywords that every search takes."""

import os
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypedDict

from . import _checks, _core
from ._costs import unscaled
from ._results import Progress

ALL_CORES = 0
File = str | os.PathLike[str]


class Limits(TypedDict, total=False):
    """The keywords of every search. One that reaches a limit raises `Stopped`. None means the default."""

    #: Seconds by the wall clock, from the call.
    time_limit: float | None
    #: Nodes of the search tree. On one thread, it stops at the same place every time.
    work_limit: int | None
    #: Bytes for remembered subproblems and bit sets. A search that runs out goes on with fewer.
    memory_limit: int | None
    #: 0 means one for each core.
    threads: int | None
    seed: int | None


class ModelSettings(Limits, total=False):
    """The keywords of a `Model`'s searches."""

    #: Called about four times a second, on the caller's thread.
    on_progress: Callable[[Progress], object] | None


class Settings(ModelSettings, total=False):
    """The keywords of a `Problem`'s searches."""

    #: Options that every solution must hold, and that none may.
    forced: Iterable[Any] | None
    forbidden: Iterable[Any] | None


def request(
    limits: Mapping[str, Any],
    threads: int = 1,
    forced: Sequence[int] = (),
    forbidden: Sequence[int] = (),
    on_progress: Callable[..., object] | None = None,
    checkpoint: File | None = None,
) -> _core.Request:
    """`threads` is the question's default."""
    for name in limits:
        if name not in Limits.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {name!r}")
    limits = {name: value for name, value in limits.items() if value is not None}
    time = limits.get("time_limit")
    if time is not None and not _checks.real("time_limit", time) >= 0:
        raise ValueError(f"time_limit must be 0 or more, not {time}")
    work, memory = (
        _checks.whole(name, limits[name]) if name in limits else None for name in ("work_limit", "memory_limit")
    )
    threads = _checks.whole("threads", limits.get("threads", threads), 0, _core.max_threads)
    seed = _checks.whole("seed", limits.get("seed", 0))
    path = None if checkpoint is None else os.fsencode(checkpoint)
    return _core.Request(time, work, memory, threads, seed, forced, forbidden, on_progress, path)


def reporter(on_progress: Callable[[Progress], Any] | None, decimals: int = 0) -> Callable[..., None] | None:
    """What a request calls with the library's figures."""
    _checks.callback("on_progress", on_progress)
    if on_progress is None:
        return None

    def report(fraction: float, solutions: int, nodes: int, seconds: float, *costs: int | None) -> None:
        cost, bound = (None if units is None else unscaled(units, decimals) for units in costs)
        on_progress(Progress(fraction, solutions, nodes, seconds, cost, bound))

    return report


def seed_at_random(limits: Limits) -> None:
    if limits.get("seed") is None:
        limits["seed"] = random.getrandbits(64)
