"""Limits, signals, callbacks and threads. A search here would not end by itself."""

import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import pytest

import dlx


def queens(n: int) -> dlx.Problem[int]:
    options = [[("r", r), ("c", c), ("u", r + c), ("d", r - c)] for r in range(n) for c in range(n)]
    diagonals = [(name, k) for name in "ud" for k in range(-n, 2 * n)]
    return dlx.Problem(options, secondary=diagonals, costs=Random(1).choices(range(1, 1000), k=n * n))


ENDLESS = queens(60)
EMPTY_GRID = "." * 81
HEXOMINOES = "board 15x15\npieces hexominoes\nspare on"


def test_a_stopped_search_raises_with_what_it_found() -> None:
    with pytest.raises(dlx.Stopped) as caught:
        queens(12).count(work_limit=20_000, threads=1)
    assert 0 < caught.value.result < 14200
    with pytest.raises(dlx.Stopped) as caught:
        ENDLESS.best(start=ENDLESS.first(), work_limit=5, threads=1)
    best = caught.value.result
    assert not best.optimal and best.bound < best.cost and len(best.solution) == 60


@pytest.mark.parametrize("question", ["first", "count", "sample", "best", "partial", "viable", "why"])
def test_no_question_hides_a_limit(question: str) -> None:
    with pytest.raises(dlx.Stopped):
        getattr(ENDLESS, question)(time_limit=0)


@pytest.mark.parametrize(
    "search",
    [
        lambda: dlx.sudoku.count(EMPTY_GRID, work_limit=100),
        lambda: list(dlx.sudoku.solutions(EMPTY_GRID, work_limit=100)),
        lambda: dlx.tiling.count(HEXOMINOES, work_limit=100),
    ],
)
def test_no_puzzle_hides_a_limit(search: Callable[[], object]) -> None:
    with pytest.raises(dlx.Stopped):
        search()


def test_a_stopped_iterator_never_seems_finished() -> None:
    solutions = queens(12).solutions(work_limit=1000)
    for _ in range(2):
        with pytest.raises(dlx.Stopped):
            list(solutions)


def test_a_gap_ends_the_search_without_a_claim() -> None:
    best = ENDLESS.best(gap=0.99, threads=1)
    assert best and not best.optimal and 0.01 * best.cost <= best.bound < best.cost


def test_solutions_are_lazy_and_outlive_their_problem() -> None:
    assert len({tuple(solution) for solution in islice(queens(20).solutions(), 50)}) == 50
    assert len(list(islice(dlx.sudoku.solutions(EMPTY_GRID), 50))) == 50


@pytest.mark.parametrize("callback", ["on_progress", "on_improvement"])
def test_a_callbacks_exception_arrives_intact(callback: str) -> None:
    error = KeyError("mine")

    def fail(*arguments: object) -> None:
        assert threading.current_thread() is threading.main_thread()
        raise error

    keywords: dict[str, Any] = {callback: fail}
    with pytest.raises(KeyError) as caught:
        ENDLESS.best(threads=2, **keywords)
    assert caught.value is error and caught.traceback[-1].name == "fail"


def test_progress_shows_the_cost_and_the_bound() -> None:
    def report(progress: dlx.Progress) -> None:
        raise dlx.Stopped(progress)

    with pytest.raises(dlx.Stopped) as caught:
        ENDLESS.best(start=ENDLESS.first(), on_progress=report)
    assert 0 <= caught.value.result.bound < caught.value.result.cost


@pytest.mark.parametrize(
    "search",
    [
        ENDLESS.count,
        ENDLESS.best,
        ENDLESS.sample,
        lambda: sum(1 for _ in ENDLESS.solutions()),
        lambda: dlx.sudoku.count([[0] * 16] * 16),
        lambda: dlx.tiling.count(HEXOMINOES),
    ],
)
def test_ctrl_c_interrupts(search: Callable[[], object]) -> None:
    """The timer's thread can send the signal only if the search has released the GIL."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
            search()
    finally:
        signal.signal(signal.SIGINT, previous)


def test_an_iterator_reports_progress_and_is_stopped_by_an_exception() -> None:
    def fail(progress: dlx.Progress) -> None:
        raise KeyError(threading.current_thread().name)

    solutions = ENDLESS.solutions(on_progress=fail, time_limit=60)
    with pytest.raises(KeyError, match="MainThread"):
        sum(1 for _ in solutions)
    with pytest.raises(dlx.Stopped):
        next(solutions)


def test_live_iterators_hold_no_threads() -> None:
    def threads() -> int:
        return len(list(Path("/proc/self/task").iterdir()))

    before = threads()
    problem = queens(6)
    makers: list[Callable[[], Any]] = [
        problem.solutions,
        lambda: dlx.sudoku.solutions("." * 16),
        lambda: dlx.tiling.solutions("board 2x3\npiece D 1x2 any"),
    ]
    live = [make() for make in makers for _ in range(400)]
    assert all(next(each) for each in live)
    assert threads() <= before + 1  # The system may not yet have cleared away one that has ended.
    assert [len(list(each)) for each in live[::400]] == [3, 287, 2]


def test_a_forked_child_goes_on_with_an_iterator_and_exits() -> None:
    script = """
import dlx, os, sys
kept = dlx.sudoku.solutions("." * 16, threads=2)
next(kept)
if os.fork() == 0:
    other = dlx.Problem(["x"] * 9999).solutions()
    next(other)
    if os.fork() == 0:
        sys.exit(len(list(kept)) != 287)
sys.exit(os.wait()[1] != 0)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


@pytest.mark.parametrize("question", ["count", "best"])
def test_a_checkpoint_carries_a_search_on(question: str, tmp_path: Path) -> None:
    ask = getattr(queens(9), question)
    saved = tmp_path / "saved"
    with pytest.raises(dlx.Stopped):
        ask(checkpoint=saved, work_limit=5, threads=1)
    with pytest.raises(ValueError, match="another problem"):
        getattr(queens(8), question)(checkpoint=saved)
    assert list(tmp_path.iterdir()) == [saved]
    assert ask(checkpoint=saved) == ask()
    assert not list(tmp_path.iterdir())
    with pytest.raises(FileNotFoundError):
        ask(checkpoint=tmp_path / "no" / "folder")


def test_python_exits_while_searches_run() -> None:
    script = """
import dlx, threading, time
kept = dlx.sudoku.solutions("." * 81)
next(kept)
threading.Thread(target=dlx.sudoku.count, args=["." * 256], daemon=True).start()
threading.Thread(target=lambda: sum(1 for _ in kept), daemon=True).start()
time.sleep(0.05)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
