#!/usr/bin/env python3
"""Times dlx beside its peers, checks every answer, and prints Markdown tables.

The status is 1 if dlx failed or gave a wrong answer, and 2 for bad usage.
"""

import argparse
import sys
from itertools import chain
from pathlib import Path

from cases import SUITE, cover_cases, sudoku_cases
from chart import chart
from measure import Plan, measure
from solvers import find_peers
from tables import report, time_of


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("instances", nargs="*", help="names such as queens-12, files or folders; `suite` (the default) is our own set")
    add("--sudoku", nargs="+", type=Path, default=[], metavar="FILE", help="corpora of 9x9 puzzles, one a line")
    add("--peers", nargs="+", type=Path, default=[], metavar="PATH", help="peers' programs, or folders that hold them")
    add("--dlx", type=Path, default=Path(__file__).parent.parent / "build/release/bin/dlx", help="the program to time")
    add("--time-limit", type=float, default=30, metavar="SECONDS", help="for one run (default: %(default)s)")
    add("--repeats", type=int, default=5, metavar="N", help="runs of a short case (default: %(default)s)")
    add("--threads-above", type=float, default=1, metavar="SECONDS", help="try two threads on longer runs (default: 1)")
    add("--chart", type=Path, metavar="FILE", help="draw the ratios as SVG")
    arguments = parser.parse_args()
    if not arguments.dlx.is_file():
        parser.error(f"{arguments.dlx} is missing: build it, or give --dlx")
    if arguments.repeats < 1 or arguments.time_limit <= 0:
        parser.error("--repeats and --time-limit must be positive")
    return arguments


def run(arguments: argparse.Namespace) -> int:
    peers = find_peers(arguments.peers)
    plan = Plan(arguments.dlx.absolute(), peers, arguments.time_limit, arguments.repeats, arguments.threads_above)
    wanted = arguments.instances or ([] if arguments.sudoku else ["suite"])
    sources = [source for word in wanted for source in (SUITE.split() if word == "suite" else [word])]
    rows = []
    try:
        for case in chain(*map(cover_cases, sources), *map(sudoku_cases, arguments.sudoku)):
            row = measure(case, plan)
            rows.append(row)
            times = ", ".join(f"{timing.solver.name} {time_of(timing)}" for timing in [row.ours, *row.peers])
            print(f"{row.name}: {times}", file=sys.stderr)
    finally:
        # A bad file or Ctrl-C does not cost the rows that are already measured.
        print(report(rows), end="")
    if arguments.chart:
        arguments.chart.write_text(chart(rows), encoding="utf-8")
    return int(any(row.has_fault() for row in rows))


if __name__ == "__main__":
    try:
        sys.exit(run(parse_arguments()))
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
