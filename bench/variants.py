#!/usr/bin/env python3
"""Times dlx beside the Interactive Sudoku Solver at proving puzzles unique, and prints a Markdown table.

Each file has a puzzle a line, then a tab and its count. The status is 1 if a solver gave another count or none,
and 2 for bad usage.
"""

import argparse
import json
import resource
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tables import figure, table

BENCH = Path(__file__).parent
TIME_LIMIT = "60"


@dataclass
class Run:
    count: int | None
    seconds: float


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_dlx(dlx: Path, puzzle: str) -> Run:
    """Timed as ISS is: by its own timer or in CPU time, whichever is less."""
    command = [str(dlx), "sudoku", "count", "--max", "2", "--threads", "1", "--time-limit", TIME_LIMIT, "--json"]
    before = children_seconds()
    answer = json.loads(subprocess.run(command, input=puzzle, capture_output=True, text=True, check=False).stdout)
    count = int(answer["count"]) if answer["status"] in ("solved", "no_solution") else None
    return Run(count, min(answer["statistics"]["seconds"], children_seconds() - before))


def run_node(script: str, folder: Path, puzzles: list[str], kept: Path | None = None) -> list[Run]:
    """One process takes a whole file, so that node's compiler warms up."""
    if kept and kept.exists():
        text = kept.read_text()
    else:
        command = ["node", str(BENCH / script), str(folder.resolve())]
        text = subprocess.run(command, input="\n".join(puzzles), capture_output=True, text=True, check=True).stdout
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(text)
    return [Run(int(count), float(seconds)) for count, seconds in map(str.split, text.splitlines())]


def row_of(name: str, ours: list[Run], theirs: list[Run]) -> list[str]:
    totals = [sum(run.seconds for run in runs) for runs in (ours, theirs)]
    slowest = [max(run.seconds for run in runs) for runs in (ours, theirs)]
    behind = sum(one.seconds > 2 * other.seconds + 0.05 for one, other in zip(ours, theirs, strict=True))
    return [name, str(len(ours)), *map(figure, [*totals, totals[1] / totals[0], *slowest]), str(behind)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--dlx", type=Path, default=BENCH.parent / "build/release/bin/dlx")
    parser.add_argument("--package", type=Path, help="time the npm package in this folder instead, such as apps/web")
    parser.add_argument("--iss", type=Path, required=True, help="a checkout of sigh/Interactive-Sudoku-Solver")
    parser.add_argument("--keep", type=Path, help="a folder in which ISS's times are kept for later runs")
    arguments = parser.parse_args()

    rows = []
    status = 0
    for path in arguments.files:
        cases = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
        puzzles = [case[0] for case in cases]
        theirs = run_node("iss.mjs", arguments.iss, puzzles, arguments.keep and arguments.keep / f"{path.stem}.txt")
        if arguments.package:
            ours = run_node("package.mjs", arguments.package, puzzles)
        else:
            ours = [run_dlx(arguments.dlx, puzzle) for puzzle in puzzles]
        for line, (case, one, other) in enumerate(zip(cases, ours, theirs, strict=True), 1):
            if not one.count == other.count == min(2, int(case[1].rstrip("+"))):
                print(f"{path}:{line}: dlx counts {one.count} and ISS {other.count}, not {case[1]}", file=sys.stderr)
                status = 1
        rows.append(row_of(path.stem, ours, theirs))
    header = ["file", "puzzles", "dlx, s", "ISS, s", "ratio", "slowest: dlx", "ISS", "over twice ISS + 50 ms"]
    print(table("Variant Sudoku on one thread", header, rows), end="")
    return status


if __name__ == "__main__":
    sys.exit(main())
