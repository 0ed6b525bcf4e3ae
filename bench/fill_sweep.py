#!/usr/bin/env python3
"""Runs `dlx sudoku fill` as a judge would, by the wall clock, and prints or draws the results of docs/relaxed.md."""

import argparse
import os
import subprocess
import time
from dataclasses import dataclass
from math import log10
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from chart import BEHIND, label

# The family and pattern, the percentage given before the pattern is cut, the threads and the seconds. N is 30.
TABLE = (
    ("planted", 0, 1, 1),
    ("planted", 0, 1, 0.25),
    ("planted", 30, 1, 0.5),
    ("planted", 50, 1, 0.5),
    ("planted", 50, 1, 1),
    ("planted", 50, 1, 3),
    ("planted", 50, 2, 3),
    ("planted", 50, 2, 30),
    ("legal", 50, 2, 3),
    *((f"planted:{name}", 100, 2, 3) for name in ("checker", "thirds", "right", "bottom", "ramp", "triangle")),
    ("planted", 75, 2, 3),
)
PATTERNS = "checker thirds right ramp stripes blocks tiles diagonals disc ring digits"
SWEEP = (
    *(("planted", percent) for percent in (10, 30, 50)),
    ("legal", 50),
    ("noisy", 10),
    *((f"planted:{name}", 100) for name in PATTERNS.split()),
    ("formula:thirds", 100),
    ("shuffled:checker", 100),
    ("shuffled", 50),
)
SWEEP_SECONDS = 0.5
CELL_WIDTH, CELL_HEIGHT = 70, 20


@dataclass
class Run:
    gap: int
    """The judge's penalty, above the proven bound."""
    seconds: float
    megabytes: float


@dataclass
class Runner:
    programs: Path
    scratch: Path

    def run(self, family: str, order: int, percent: int, threads: int, seconds: float, seed: int = 1) -> Run:
        bench = self.programs / "dlx_fill_bench"
        case, answer = self.scratch / f"{family}-{order}-{percent}-{seed}", self.scratch / "answer"
        if not case.exists():
            case.write_bytes(subprocess.check_output([bench, "--print", str(seed), family, str(order), str(percent)]))
        flags = ["--stats", "--threads", str(threads), "--time-limit", str(seconds)]
        command = [str(self.programs / "dlx"), "sudoku", "fill", str(case), *flags]
        start = time.perf_counter()
        with answer.open("w") as out, subprocess.Popen(command, stdout=out, stderr=subprocess.PIPE, text=True) as fill:
            _, _, usage = os.wait4(fill.pid, 0)
            taken = time.perf_counter() - start
            stats = dict(line.split(":", 1) for line in fill.communicate()[1].splitlines())
        penalty = int(subprocess.check_output([bench, "--judge", case, answer]))
        return Run(penalty - int(stats["bound"]), taken, usage.ru_maxrss / 1024)


def name_of(family: str, percent: int) -> str:
    if percent == 0:
        return "none"
    return family.replace(":", ", ") if ":" in family else f"{family} {percent}%"


def print_table(runner: Runner, seeds: int) -> None:
    print("| givens | threads | limit, s | penalty | mean | longest, s | MB |")
    print("| --- | ---: | ---: | --- | ---: | ---: | ---: |")
    for family, percent, threads, seconds in TABLE:
        runs = [runner.run(family, 30, percent, threads, seconds, seed) for seed in range(1, seeds + 1)]
        gaps = [run.gap for run in runs]
        cells = [name_of(family, percent), threads, seconds, ", ".join(map(str, gaps)), round(mean(gaps))]
        cells += [f"{max(run.seconds for run in runs):.2f}", round(max(run.megabytes for run in runs))]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def picture(width: int, height: int, title: str, parts: list[str]) -> str:
    opening = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="12" y="26" font-size="15" font-weight="bold" fill="#222">{title}</text>',
    ]
    return "\n".join([*opening, *parts, "</svg>", ""])


def by_givens(runner: Runner, orders: list[int]) -> str:
    left, top = 140, 62
    parts = [
        label(left + CELL_WIDTH * (at + 0.5), top - 8, f"N = {order}", "middle") for at, order in enumerate(orders)
    ]
    for row, (family, percent) in enumerate(SWEEP):
        y = top + CELL_HEIGHT * row
        parts.append(label(left - 8, y + 14, name_of(family, percent), "end"))
        gaps = [runner.run(family, order, percent, threads=1, seconds=SWEEP_SECONDS).gap for order in orders]
        print(name_of(family, percent), *gaps, flush=True)
        for column, gap in enumerate(gaps):
            x = left + CELL_WIDTH * column
            shade = f'fill="{BEHIND}" fill-opacity="{min(1, 0.04 + log10(1 + gap) / 4):.2f}"'
            parts.append(f'<rect x="{x}" y="{y}" width="{CELL_WIDTH - 1}" height="{CELL_HEIGHT - 1}" {shade}/>')
            parts.append(label(x + CELL_WIDTH / 2, y + 14, str(gap), "middle"))
    title = f"Above the bound, in {SWEEP_SECONDS} s on one thread"
    return picture(left + CELL_WIDTH * len(orders) + 40, top + CELL_HEIGHT * len(SWEEP) + 12, title, parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder that holds dlx and dlx_fill_bench")
    parser.add_argument("picture", type=Path, help="the SVG file for the sweep")
    parser.add_argument("--seeds", type=int, default=3, help="cases for each row of the table")
    parser.add_argument("--orders", type=int, nargs="+", default=[10, 20, 30], help="the values of N to sweep")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        runner = Runner(arguments.programs.resolve(), Path(scratch))
        if arguments.seeds > 0:
            print_table(runner, arguments.seeds)
        arguments.picture.write_text(by_givens(runner, arguments.orders))


if __name__ == "__main__":
    main()
