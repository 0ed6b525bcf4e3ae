#!/usr/bin/env python3
"""Times proofs of least costs by `dlx best` and by MIP solvers, each on one thread, and prints a Markdown table.

Times and their limit are processor seconds. The status is 1 if a solver failed or two disagree, and 2 for bad usage.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from hard import program
from hard_solvers import NoAnswerError, OutOfTimeError, find, run
from tables import figure, table

# The least cost, and the seconds that it took to prove.
Proof = tuple[float, float]


def ours(dlx: Path, file: Path, _exported: Path, time_limit: float) -> Proof:
    done, seconds = run([dlx, "best", file, "--threads", "1"], file, time_limit)
    return float(find(r"cost (\S+)", done.stdout)), seconds


def original_if_mps(file: Path, exported: Path) -> Path:
    return file if file.suffix == ".mps" else exported


def cbc(solver: Path, file: Path, exported: Path, time_limit: float) -> Proof:
    done, seconds = run([solver, original_if_mps(file, exported), "solve"], file, time_limit)
    return float(find(r"Result - Optimal.*\s+Objective value:\s+(\S+)", done.stdout)), seconds


def highs(solver: Path, file: Path, exported: Path, time_limit: float) -> Proof:
    """Its default gap would end the search without a proof."""
    options = exported.with_suffix(".options")
    options.write_text(f"threads = 1\nmip_rel_gap = 0\nlog_file = {exported}.log\n")
    done, seconds = run([solver, "--options_file", options, original_if_mps(file, exported)], file, time_limit)
    return float(find(r"Status\s+Optimal\s+Primal bound\s+(\S+)", done.stdout)), seconds


def cp_sat(python: Path, file: Path, exported: Path, time_limit: float) -> Proof:
    done, _ = run([python, "-B", Path(__file__).with_name("cp_sat_program.py"), exported, str(time_limit)], file, 0)
    cost, seconds = done.stdout.split()
    return float(cost), float(seconds)


def measure(file: Path, arguments: argparse.Namespace) -> dict[str, float]:
    """Each solver's seconds, or the limit. The translation to a 0-1 program is not timed."""
    solvers = {
        "dlx": (ours, arguments.dlx),
        "CBC": (cbc, arguments.cbc),
        "HiGHS": (highs, arguments.highs),
        "CP-SAT": (cp_sat, arguments.cp_sat),
    }
    times, costs = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        exported = Path(folder, "model.lp")
        exported.write_text(run([arguments.dlx, "export", file, "--to", "lp"], file, 0)[0].stdout)
        for name, (prove, solver) in solvers.items():
            try:
                if solver:
                    costs[name], times[name] = prove(solver, file, exported, arguments.time_limit)
            except OutOfTimeError:
                times[name] = arguments.time_limit
    if len({round(cost, 4) for cost in costs.values()}) > 1:
        raise NoAnswerError(f"the least costs of {file} differ: {costs}")
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("instances", nargs="+", type=Path, help="files")
    add("--dlx", type=program, default=str(Path(__file__).parent.parent / "build/release/bin/dlx"), metavar="PROGRAM")
    add("--cbc", type=program, metavar="PROGRAM")
    add("--highs", type=program, metavar="PROGRAM")
    add("--cp-sat", type=program, metavar="PYTHON", help="a Python that has OR-Tools")
    add("--time-limit", type=float, default=30, metavar="SECONDS", help="for each solver (default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.time_limit <= 0:
        parser.error("--time-limit must be positive")
    if missing := [str(path) for path in arguments.instances if not path.is_file()]:
        parser.error("there is no file " + ", ".join(missing))

    results, rows = [], []
    try:
        for file in arguments.instances:
            results.append(times := measure(file, arguments))
            rows.append(
                [file.stem, *("over " * (time >= arguments.time_limit) + figure(time) for time in times.values())]
            )
            print(*rows[-1], sep="\t", file=sys.stderr)
    except NoAnswerError as error:
        print(error, file=sys.stderr)
        return 1
    ratios = [statistics.geometric_mean(times[name] / times["dlx"] for times in results) for name in results[0]]
    rows.append(["geometric mean of the ratios to dlx", *map(figure, ratios)])
    print(table("Seconds to prove the least cost", ["instance", *results[0]], rows), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main())
