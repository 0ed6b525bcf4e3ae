#!/usr/bin/env python3
"""Times `dlx best` beside MIP solvers, each on one thread, and prints a Markdown table.

The status is 1 if a solver failed, or claimed an optimum that another beat, and 2 for bad usage.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from hard import program
from hard_solvers import NoAnswerError, children_seconds, find, run
from tables import figure, table


@dataclass(frozen=True)
class Result:
    cost: float | None
    is_proved: bool
    # Of the processor, for the whole process.
    seconds: float
    # By the wall clock, until the cost was reached, if that is known.
    reached: float | None = None

    def __str__(self) -> str:
        if self.cost is None:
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
    cost, reached = None, None
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, errors="replace") as child:
        for line in child.stdout or ():
            lines.append(line)
            if line.startswith("| cost "):
                cost, reached = float(line.split()[2]), time.perf_counter() - start
    seconds = children_seconds() - before
    if child.returncode not in (0, 1, stopped):
        raise NoAnswerError(f"dlx gave status {child.returncode} on {file}")
    verdict = subprocess.run([dlx, "check", file, "-"], input="".join(lines).encode(), capture_output=True, check=False)
    if cost is not None and verdict.returncode:
        raise NoAnswerError(f"dlx gave a wrong solution of {file}")
    return Result(cost, child.returncode != stopped, seconds, reached)


def cbc(solver: Path, model: Path, time_limit: float) -> Result:
    done, seconds = run([solver, model, "seconds", str(time_limit), "solve"], model, 0)
    ending = find(r"(Result - .*|Problem is infeasible)", done.stdout)
    cost = re.search(r"Objective value:\s+(\S+)", done.stdout)
    return Result(round(float(cost[1]), 6) if cost else None, "Optimal" in ending, seconds)


def highs(solver: Path, model: Path, time_limit: float) -> Result:
    """Its default gap would end the search without a proof."""
    options = model.with_suffix(".options")
    options.write_text(f"threads = 1\nmip_rel_gap = 0\ntime_limit = {time_limit}\nlog_file = {model}.log\n")
    done, seconds = run([solver, "--options_file", options, model], model, 0, (0, 1))
    cost = float(find(r"Primal bound\s+(\S+)", done.stdout))
    is_proved = find(r"\n\s+Status\s+(.*)", done.stdout) == "Optimal"
    return Result(None if cost == float("inf") else round(cost, 6), is_proved, seconds)


def measure(file: Path, arguments: argparse.Namespace) -> dict[str, Result]:
    """The translation to a 0-1 program is not timed."""
    results = {"dlx": ours(arguments.dlx, file, arguments.time_limit)}
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.lp")
        model.write_text(run([arguments.dlx, "export", "--to", "lp"], file, 0)[0].stdout)
        for name, ask, solver in ("CBC", cbc, arguments.cbc), ("HiGHS", highs, arguments.highs):
            if solver:
                results[name] = ask(solver, model, arguments.time_limit)
    costs = {name: result.cost for name, result in results.items() if result.cost is not None}
    for name, cost in costs.items():
        if results[name].is_proved and cost > min(costs.values()) + 1e-6:
            raise NoAnswerError(f"{name} claims that {cost:.15g} is optimal for {file}, but it is beaten")
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("instances", nargs="+", type=Path, help="files or folders")
    add("--dlx", type=program, default=str(Path(__file__).parent.parent / "build/release/bin/dlx"), metavar="PROGRAM")
    add("--cbc", type=program, metavar="PROGRAM")
    add("--highs", type=program, metavar="PROGRAM")
    add("--time-limit", type=float, default=10, metavar="SECONDS", help="for each solver (default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.time_limit <= 0:
        parser.error("--time-limit must be positive")
    if missing := [str(path) for path in arguments.instances if not path.exists()]:
        parser.error("there is no " + ", ".join(missing))

    header, rows = ["instance"], []
    try:
        for path in arguments.instances:
            for file in sorted(path.iterdir()) if path.is_dir() else [path]:
                results = measure(file, arguments)
                header[1:] = results
                rows.append([file.stem, *map(str, results.values())])
    except NoAnswerError as error:
        print(error, file=sys.stderr)
        return 1
    finally:
        print(table("Least costs on one thread", header, rows), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main())
