"""Runs solvers side by side on a case, and checks their answers."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cases import REMEMBERED, Case, Question
from solvers import LP_FILE, Solver, ours

# A solver is not run again on a case once it has had this many seconds.
ENOUGH_SECONDS = 5.0


@dataclass(frozen=True)
class Plan:
    dlx: Path
    peers: list[Solver]
    time_limit: float
    repeats: int
    # Cases that take us at least this many seconds are also run on two threads.
    threads_above: float


@dataclass
class Timing:
    """What one solver did on one case."""

    solver: Solver
    runs: list[float] = field(default_factory=list)
    answers: set[str] = field(default_factory=set)
    nodes: int | None = None
    megabytes: float | None = None
    timed_out: bool = False
    # "failed" or "wrong".
    fault: str | None = None

    @property
    def seconds(self) -> float:
        return min(self.runs)

    @property
    def finished(self) -> bool:
        return not self.timed_out and not self.fault


@dataclass
class Row:
    name: str
    question: Question
    input_lines: int
    ours: Timing
    peers: list[Timing]
    two_threads: Timing | None
    # The right answer, if anything but our own tuned engine vouches for one.
    answer: str | None

    def rival(self) -> Timing | None:
        """The fastest peer that was right, or else one that ran out of time."""
        return min((peer for peer in self.peers if not peer.fault), key=lambda peer: peer.seconds, default=None)

    def ratio(self) -> float | None:
        """How many times faster we are than the rival: a lower bound if that ran out of time."""
        rival = self.rival()
        return rival.seconds / self.ours.seconds if rival and self.ours.finished else None

    def remembers_against_enumeration(self) -> bool:
        rival = self.rival()
        return self.name.startswith(REMEMBERED) and rival is not None and rival.solver.name != "dlx6"

    def has_fault(self) -> bool:
        return any(timing and timing.fault for timing in (self.ours, self.two_threads))


def execute(command: list[str], folder: Path, time_limit: float) -> tuple[int, float]:
    """Runs a command on the folder's `input`, leaving `output` and `errors`. Returns its status and seconds."""
    with (folder / "input").open() as stdin, (folder / "output").open("w") as out, (folder / "errors").open("w") as err:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=stdin, stdout=out, stderr=err, cwd=folder, start_new_session=True)

    def kill() -> None:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)

    # Waiting with a timeout would poll, and blur short times.
    alarm = threading.Timer(time_limit, kill)
    alarm.start()
    try:
        return child.wait(), time.perf_counter() - start
    finally:
        alarm.cancel()
        if child.returncode is None:
            kill()


def run_once(timing: Timing, folder: Path, time_limit: float) -> None:
    solver = timing.solver
    command = [str(solver.program), *solver.arguments]
    # A child's peak memory counts its parent's, so it has to be started by something smaller than Python.
    gnu_time = None if timing.runs else shutil.which("time")
    if gnu_time:
        command = [gnu_time, "--quiet", "--format=%M", "--output=kilobytes", *command]
    status, seconds = execute(command, folder, time_limit)
    timing.runs.append(min(seconds, time_limit))
    if seconds >= time_limit:
        timing.timed_out = not timing.answers
        return
    output, errors = ((folder / name).read_text(errors="replace") for name in ("output", "errors"))
    answer = solver.answer_in(output, errors)
    if status != 0 or answer is None:
        timing.fault = "failed"
        last_words = (errors or output).strip().rpartition("\n")[2]
        print(f"{solver.name} gave status {status} and no answer: {last_words[:200]}", file=sys.stderr)
        return
    timing.answers.add(answer)
    timing.nodes = solver.nodes_in(output, errors)
    if gnu_time:
        timing.megabytes = int((folder / "kilobytes").read_text()) / 1024


def run_round(timings: list[Timing], folder: Path, time_limit: float) -> None:
    """The solvers take turns, so that a slow spell of the machine hits all of them."""
    for timing in timings:
        if timing.finished and sum(timing.runs) < ENOUGH_SECONDS:
            run_once(timing, folder, time_limit)


def right_answer(case: Case, our: Timing, peers: list[Timing], folder: Path, plan: Plan) -> str | None:
    """The known answer, or ours if a peer shares it, or else that of dancing links or of any peer."""
    if case.known:
        return case.known
    of_peers = {answer for peer in peers for answer in peer.answers}
    if shared := our.answers & of_peers:
        return min(shared)
    links = Timing(ours(plan.dlx, case.question, engine="links"))
    run_once(links, folder, plan.time_limit)
    return min(links.answers or of_peers, default=None)


def measure(case: Case, plan: Plan) -> Row:
    our = Timing(ours(plan.dlx, case.question))
    peers = [Timing(peer) for peer in plan.peers if peer.suits(case)]
    timings = [our, *peers]
    two_threads = None
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "input").write_text(case.text, encoding="utf-8")
        if case.problem and any(LP_FILE in peer.solver.arguments for peer in peers):
            (folder / LP_FILE).write_text(case.problem.lp_text())
        run_round(timings, folder, plan.time_limit)
        if our.finished and our.seconds >= plan.threads_above:
            two_threads = Timing(ours(plan.dlx, case.question, threads=2))
            run_once(two_threads, folder, plan.time_limit)
            timings.append(two_threads)
        for _ in range(plan.repeats - 1):
            run_round(timings, folder, plan.time_limit)
        if case.problem and case.question == Question.FIRST:
            answer: str | None = "a solution"
            for timing in timings:
                timing.answers = {"a solution" if case.problem.is_solved_by(text) else "" for text in timing.answers}
        else:
            answer = right_answer(case, our, peers, folder, plan)
    for timing in timings:
        if answer is not None and timing.answers - {answer}:
            timing.fault = "wrong"
    return Row(case.name, case.question, case.text.count("\n"), our, peers, two_threads, answer)
