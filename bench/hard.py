#!/usr/bin/env python3
"""Times dlx beside its peers at finding one solution or proving that there is none, and prints a Markdown table.

The status is 1 if dlx failed or gave a wrong answer, and 2 for bad usage.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean, median

import hard_solvers
from cases import problems
from hard_solvers import Job, NoAnswerError, OutOfTimeError, Solver
from tables import figure, table

SUITE = """
    latin-30-42-1 latin-35-40-1 latin-40-36-1  golfers-5-3-7 golfers-8-4-6  hexominoes-11-19-1  nonogram-25-45-1
    rota-15-28-3-90-1 rota-30-28-6-60-1 rota-60-56-12-50-1
    colouring-130-4-560-1 colouring-400-3-930-1  formula-200-860-1
    pigeons-14 pigeons-40  mutilated-12 mutilated-30  bars-4-30-30  hexominoes-14-15-0
    steiner-25-4  mate-10-1
"""
FAULTS = ("failed", "wrong")


@dataclass
class Result:
    # "solution", "none", "time-out" or a fault.
    outcome: str
    seconds: float

    def __str__(self) -> str:
        if self.outcome in FAULTS:
            return self.outcome
        return f"over {self.seconds:g}" if self.outcome == "time-out" else figure(self.seconds)


@dataclass
class Row:
    name: str
    ours: Result
    peers: dict[str, Result]

    def answer(self) -> str:
        outcomes = [result.outcome for result in (self.ours, *self.peers.values())]
        return next((answer for answer in ("solution", "none") if answer in outcomes), "not known")

    def rival(self) -> Result | None:
        sound = (peer for peer in self.peers.values() if peer.outcome not in FAULTS)
        return min(sound, key=lambda peer: peer.seconds, default=None)

    def ratio(self, peer: Result | None) -> float | None:
        """How many times faster we are. A time-out counts as the limit."""
        if not peer or peer.outcome in FAULTS or self.ours.outcome in FAULTS:
            return None
        return peer.seconds / self.ours.seconds

    def ratio_text(self) -> str:
        rival = self.rival()
        ratio = self.ratio(rival)
        if not rival or not ratio or rival.outcome == self.ours.outcome == "time-out":
            return ""
        bound = "over " if rival.outcome == "time-out" else "under " if self.ours.outcome == "time-out" else ""
        return bound + figure(ratio)


def attempt(solver: Solver, program: Path, job: Job) -> Result:
    try:
        reply = solver.ask(program, job)
    except OutOfTimeError:
        return Result("time-out", job.time_limit)
    except NoAnswerError as error:
        print(f"{solver.name} gave no answer: {error}", file=sys.stderr)
        return Result("failed", 0)
    if reply.solution is None:
        return Result("none", reply.seconds)
    return Result("solution" if job.problem.is_solved_by(reply.solution) else "wrong", reply.seconds)


def median_run(solver: Solver, program: Path, job: Job, seeds: int) -> Result:
    """The run of median time, or the first fault. Once most have timed out, the rest cannot change it."""
    results: list[Result] = []
    while len(results) < seeds and 2 * sum(result.outcome == "time-out" for result in results) <= seeds:
        results.append(attempt(solver, program, replace(job, seed=len(results))))
        if results[-1].outcome in FAULTS:
            return results[-1]
    return sorted(results, key=lambda result: result.seconds)[min(seeds // 2, len(results) - 1)]


def measure(name: str, job: Job, solvers: list[Solver], seeds: int) -> Row:
    job.file.write_text(job.problem.knuth_text(), encoding="utf-8")
    programs = ((each, each.program_for(job.problem)) for each in solvers)
    results = {each.name: median_run(each, path, job, seeds) for each, path in programs if path}
    if any(result.outcome == "solution" for result in results.values()):
        for result in results.values():
            result.outcome = "wrong" if result.outcome == "none" else result.outcome
    print(f"{name}: " + ", ".join(f"{solver} {result}" for solver, result in results.items()), file=sys.stderr)
    return Row(name, results.pop("dlx"), results)


def mean_of(ratios: list[float | None], average: Callable[[list[float]], float] = geometric_mean) -> str:
    known = [ratio for ratio in ratios if ratio]
    return f"{figure(average(known))} of {len(known)}" if known else ""


def report(rows: list[Row]) -> str:
    peers = list(dict.fromkeys(peer for row in rows for peer in row.peers))
    lines = [
        [row.name, row.answer(), str(row.ours), *(str(row.peers.get(peer, "")) for peer in peers), row.ratio_text()]
        for row in rows
    ]
    if peers:
        for title, average in ("median of ratios", median), ("geometric mean of ratios", geometric_mean):
            means = [mean_of([row.ratio(row.peers.get(peer)) for row in rows], average) for peer in peers]
            lines.append([title, "", "", *means, mean_of([row.ratio(row.rival()) for row in rows], average)])
    return table("Seconds on one thread", ["instance", "answer", "dlx", *peers, "ratio to the best peer"], lines)


def program(name: str) -> Path:
    if found := shutil.which(name):
        return Path(found).absolute()
    raise argparse.ArgumentTypeError(f"{name} is not a program")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("instances", nargs="*", default=SUITE.split(), help="names such as latin-30-42-1, files or folders")
    add("--dlx", type=program, default=str(Path(__file__).parent.parent / "build/release/bin/dlx"), metavar="PROGRAM")
    add("--kissat", type=program, metavar="PROGRAM")
    add("--ssxcc", type=program, metavar="PROGRAM", help="Knuth's SSXCC-BINARY with the change file SSXCC-WTD")
    add("--ssmcc", type=program, metavar="PROGRAM", help="Knuth's SSMCC with SSMCC-WTD, for multiplicities")
    add("--cp-sat", type=program, metavar="PYTHON", help="a Python that can import ortools")
    add("--time-limit", type=float, default=10, metavar="SECONDS", help="of processor time (default: %(default)s)")
    add("--seeds", type=int, default=3, metavar="N", help="runs, of which the median counts (default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.time_limit <= 0 or arguments.seeds <= 0:
        parser.error("--time-limit and --seeds must be positive")
    return arguments


def run(arguments: argparse.Namespace) -> int:
    solvers = [
        Solver("dlx", hard_solvers.dlx, arguments.dlx, arguments.dlx),
        Solver("Kissat", hard_solvers.kissat, arguments.kissat, arguments.kissat),
        Solver("weighted", hard_solvers.knuth, arguments.ssxcc, arguments.ssmcc),
        Solver("CP-SAT", hard_solvers.cp_sat, arguments.cp_sat, arguments.cp_sat),
    ]
    rows = []
    try:
        with tempfile.TemporaryDirectory() as folder:
            for source in arguments.instances:
                for name, problem in problems(source):
                    job = Job(problem, Path(folder, "problem.dlx"), arguments.dlx, arguments.time_limit)
                    rows.append(measure(name, job, solvers, arguments.seeds))
    finally:
        # A bad file or Ctrl-C does not cost the rows that are already measured.
        print(report(rows), end="")
    return int(any(row.ours.outcome in FAULTS for row in rows))


if __name__ == "__main__":
    try:
        sys.exit(run(parse_arguments()))
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
