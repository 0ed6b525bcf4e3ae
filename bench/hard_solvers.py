"""How each solver is asked for one solution, and timed by the processor."""

import re
import resource
import signal
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from problem import Problem


class OutOfTimeError(Exception):
    pass


class NoAnswerError(Exception):
    pass


@dataclass(frozen=True)
class Job:
    problem: Problem
    # The problem in Knuth's format.
    file: Path
    dlx: Path
    time_limit: float
    seed: int = 0


@dataclass(frozen=True)
class Reply:
    seconds: float
    # The options, one a line, or None for the claim that there is no solution.
    solution: str | None


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(
    command: list[Path | str], stdin: Path, time_limit: float, statuses: tuple[int, ...] = (0,)
) -> tuple[subprocess.CompletedProcess[str], float]:
    """Runs a command that should end with one of these statuses, and also returns its processor seconds.

    A time limit of 0 is none.
    """

    def start_clock() -> None:
        signal.setitimer(signal.ITIMER_PROF, time_limit)

    start = children_seconds()
    with stdin.open() as file:
        done = subprocess.run(
            command, stdin=file, capture_output=True, errors="replace", preexec_fn=start_clock, check=False
        )
    if done.returncode == -signal.SIGPROF:
        raise OutOfTimeError
    if done.returncode not in statuses:
        raise NoAnswerError(f"status {done.returncode}: " + done.stderr.strip().rpartition("\n")[2][:200])
    return done, children_seconds() - start


def find(pattern: str, text: str) -> str:
    if found := re.search(pattern, text):
        return found[1]
    raise NoAnswerError("unexpected output: " + text.strip().rpartition("\n")[2][:200])


def dlx(program: Path, job: Job) -> Reply:
    done, seconds = run([program, "solve", "--threads", "1", "--seed", str(job.seed)], job.file, job.time_limit, (0, 1))
    return Reply(seconds, None if done.returncode else done.stdout)


def kissat(program: Path, job: Job) -> Reply:
    """The translation is not timed. Its first variables are the options."""
    satisfiable, unsatisfiable = 10, 20
    formula = job.file.with_suffix(".cnf")
    formula.write_text(run([job.dlx, "export", "--to", "cnf"], job.file, 0)[0].stdout)
    done, seconds = run([program, f"--seed={job.seed}"], formula, job.time_limit, (satisfiable, unsatisfiable))
    true = {word for line in done.stdout.splitlines() if line.startswith("v ") for word in line.split()}
    chosen = (" ".join(option) for number, option in enumerate(job.problem.options, 1) if str(number) in true)
    return Reply(seconds, "\n".join(chosen) if done.returncode == satisfiable else None)


def knuth(program: Path, job: Job) -> Reply:
    shuffled = [f"s{job.seed}"] if job.seed else []
    done, seconds = run([program, "m1", "t1", *shuffled], job.file, job.time_limit)
    count = find(r"Altogether (\d+) solution", done.stderr)
    return Reply(seconds, None if count == "0" else done.stdout.partition("\n")[2])


def cp_sat(python: Path, job: Job) -> Reply:
    """Starting Python and building the model are not timed."""
    script = Path(__file__).with_name("cp_sat.py")
    done, _ = run([python, "-B", script, job.file, str(job.time_limit), str(job.seed)], job.file, 0)
    return Reply(float(find(r"search seconds: (\S+)", done.stderr)), None if done.stdout == "none\n" else done.stdout)


@dataclass(frozen=True)
class Solver:
    name: str
    ask: Callable[[Path, Job], Reply]
    # For problems without multiplicities, and with them. Without a program the solver sits that problem out.
    program: Path | None
    program_for_multiplicities: Path | None

    def program_for(self, problem: Problem) -> Path | None:
        return self.program_for_multiplicities if "multiplicities" in problem.features() else self.program
