#!/usr/bin/env python3
"""Times `dlx best` beside MIP solvers, each on one thread, and prints a Markdown table.

The status is 1 if a solver failed, or claimed an optimum that another beat, and 2 for bad usage.
"""

import argparse
import math
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from hard import program
from hard_solvers import NoAnswerError, children_seconds, find, run
from tables import figure, table


@dataclass(frozen=True)
class Result:
    # Infinite if there is no solution to show.
    cost: float
    is_proved: bool
    # Of the processor.
    seconds: float
    # By the wall clock, until the cost was reached, if that is known.
    reached: float | None = None

    def __str__(self) -> str:
        if self.cost == math.inf:
            return "no solution"
        if self.is_proved:
            return f"{self.cost:.15g} proved in {figure(self.seconds)} s"
        return f"{self.cost:.15g}" + ("" if self.reached is None else f" after {figure(self.reached)} s")


def ours(dlx: Path, file: Path, time_limit: float) -> Result:
    """Its solutions are checked."""
    stopped = 3
    command = [str(dlx), "best", str(file), "--improving", "--threads", "1", "--time-limit", str(time_limit)]
    before, start = children_seconds(), time.perf_counter()
    lines: list[str] = []
    cost, reached = math.inf, None
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, errors="replace") as child:
        for line in child.stdout or ():
            lines.append(line)
            if line.startswith("| cost "):
                cost, reached = float(line.split()[2]), time.perf_counter() - start
    seconds = children_seconds() - before
    if child.returncode not in (0, 1, stopped):
        raise NoAnswerError(f"dlx gave status {child.returncode} on {file}")
    verdict = subprocess.run([dlx, "check", file, "-"], input="".join(lines).encode(), capture_output=True, check=False)
    if cost < math.inf and verdict.returncode:
        raise NoAnswerError(f"dlx gave a wrong solution of {file}")
    return Result(cost, child.returncode != stopped, seconds, reached)


def cbc(solver: Path, model: Path, time_limit: float) -> Result:
    done, seconds = run([solver, model, "seconds", str(time_limit), "solve"], model, 0)
    ending = find(r"(Result - .*|Problem is infeasible)", done.stdout)
    cost = re.search(r"Objective value:\s+(\S+)", done.stdout)
    return Result(round(float(cost[1]), 6) if cost else math.inf, "Stopped" not in ending, seconds)


def highs(solver: Path, model: Path, time_limit: float) -> Result:
    """Its default gap would end the search without a proof."""
    with tempfile.TemporaryDirectory() as folder:
        options = Path(folder, "options")
        options.write_text(f"threads = 1\nmip_rel_gap = 0\ntime_limit = {time_limit}\nlog_file = {folder}/log\n")
        done, seconds = run([solver, "--options_file", options, model], model, 0, (0, 1))
    is_proved = find(r"\n\s+Status\s+(.*)", done.stdout) in ("Optimal", "Infeasible")
    return Result(round(float(find(r"Primal bound\s+(\S+)", done.stdout)), 6), is_proved, seconds)


def cp_sat(python: Path, model: Path, time_limit: float) -> Result:
    done, _ = run([python, "-B", Path(__file__).with_name("cp_sat_program.py"), model, str(time_limit)], model, 0)
    cost, status, seconds = done.stdout.split()
    return Result(round(float(cost), 6), status in ("OPTIMAL", "INFEASIBLE"), float(seconds))


def measure(file: Path, arguments: argparse.Namespace) -> dict[str, Result]:
    """The translation to a 0-1 program is not timed. A peer that reads MPS gets such a file as it is."""
    results = {"dlx": ours(arguments.dlx, file, arguments.time_limit)}
    with tempfile.TemporaryDirectory() as folder:
        exported = Path(folder, "model.lp")
        exported.write_text(run([arguments.dlx, "export", "--to", "lp"], file, 0)[0].stdout)
        native = file if file.suffix == ".mps" else exported
        for name, ask, solver, model in (
            ("CBC", cbc, arguments.cbc, native),
            ("HiGHS", highs, arguments.highs, native),
            ("CP-SAT", cp_sat, arguments.cp_sat, exported),
        ):
            if solver:
                results[name] = ask(solver, model, arguments.time_limit)
    for name, result in results.items():
        if result.is_proved and any(result.cost > other.cost + 1e-6 for other in results.values()):
            raise NoAnswerError(f"{name} claims that {result.cost:.15g} is optimal for {file}, but it is beaten")
    return results


def costs_table(rows: dict[str, dict[str, Result]]) -> str:
    lines = [[instance, *map(str, row.values())] for instance, row in rows.items()]
    return table("Least costs on one thread", ["instance", *next(iter(rows.values()))], lines)


def proofs_table(rows: dict[str, dict[str, Result]]) -> str:
    """A search that was stopped counts as the time that it had."""
    lines, ratios = [], []
    for instance, row in rows.items():
        seconds = [result.seconds for result in row.values()]
        ratios.append([other / seconds[0] for other in (*seconds, min(seconds[1:] or seconds))])
        times = (("" if result.is_proved else "over ") + figure(result.seconds) for result in row.values())
        lines.append([instance, *times, figure(ratios[-1][-1])])
    means = (figure(geometric_mean(column)) for column in zip(*ratios, strict=True))
    header = ["instance", *next(iter(rows.values())), "best peer / dlx"]
    return table("Seconds to prove the least cost", header, [*lines, ["geometric mean of the ratios to dlx", *means]])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("instances", nargs="+", type=Path, help="files or folders of problems to minimise")
    add("--dlx", type=program, default=str(Path(__file__).parent.parent / "build/release/bin/dlx"), metavar="PROGRAM")
    add("--cbc", type=program, metavar="PROGRAM")
    add("--highs", type=program, metavar="PROGRAM")
    add("--cp-sat", type=program, metavar="PYTHON", help="a Python that has OR-Tools")
    add("--time-limit", type=float, default=10, metavar="SECONDS", help="for each solver (default: %(default)s)")
    add("--proofs", action="store_true", help="give the times of the proofs and their ratios, instead of the costs")
    arguments = parser.parse_args()
    if arguments.time_limit <= 0:
        parser.error("--time-limit must be positive")
    if missing := [str(path) for path in arguments.instances if not path.exists()]:
        parser.error("there is no " + ", ".join(missing))

    rows: dict[str, dict[str, Result]] = {}
    try:
        for path in arguments.instances:
            for file in sorted(path.iterdir()) if path.is_dir() else [path]:
                rows[file.name if file.stem in rows else file.stem] = measure(file, arguments)
    except NoAnswerError as error:
        print(error, file=sys.stderr)
        return 1
    finally:
        if rows:
            print((proofs_table if arguments.proofs else costs_table)(rows), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main())
