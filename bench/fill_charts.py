#!/usr/bin/env python3
"""Draws the penalties of `sudoku fill` against density and size, and against time, as two SVG files."""

import argparse
import subprocess
from math import log10
from pathlib import Path

from chart import AHEAD, BEHIND, label

FAMILIES = ("planted", "legal", "noisy")
ORDERS = (30, 25, 20, 15, 12, 10, 8, 6, 4)
PERCENTS = (3, 10, 20, 30, 40, 50)
TIMES = (0.125, 0.25, 0.5, 1, 2, 4)
CELL_WIDTH, CELL_HEIGHT = 38, 24


def gap(bench: Path, family: str, order: int, percent: int, *flags: object) -> float:
    """The penalty above the proven bound, on one random case."""
    command = [str(word) for word in (bench, "--seeds", 1, *flags, family, order, percent)]
    row = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
    return float(row.split("|")[5])


def picture(width: int, height: int, title: str, parts: list[str]) -> str:
    opening = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="12" y="26" font-size="15" font-weight="bold" fill="#222">{title}</text>',
    ]
    return "\n".join([*opening, *parts, "</svg>", ""])


def by_density(bench: Path) -> str:
    top, panel_width = 62, CELL_WIDTH * len(PERCENTS) + 24
    bottom = top + CELL_HEIGHT * len(ORDERS)
    parts = [label(58, top + CELL_HEIGHT * row + 16, f"N = {order}", "end") for row, order in enumerate(ORDERS)]
    for panel, family in enumerate(FAMILIES):
        left = 66 + panel * panel_width
        parts.append(label(left + CELL_WIDTH * len(PERCENTS) / 2, top - 8, family, "middle"))
        for column, percent in enumerate(PERCENTS):
            x = left + CELL_WIDTH * column
            parts.append(label(x + CELL_WIDTH / 2, bottom + 16, f"{percent}%", "middle", "#666"))
            for row, order in enumerate(ORDERS):
                y, value = top + CELL_HEIGHT * row, gap(bench, family, order, percent)
                shade = f'fill="{BEHIND}" fill-opacity="{min(1, 0.04 + log10(1 + value) / 3.5):.2f}"'
                parts.append(f'<rect x="{x}" y="{y}" width="{CELL_WIDTH - 1}" height="{CELL_HEIGHT - 1}" {shade}/>')
                parts.append(label(x + CELL_WIDTH / 2, y + 16, f"{value:.0f}", "middle"))
    title = "Penalty above the proven bound, by size and by the part that is given"
    return picture(54 + panel_width * len(FAMILIES), bottom + 28, title, parts)


def by_time(bench: Path) -> str:
    left, step, top, decade, highest = 66, 90, 48, 60, 5
    right, bottom = left + step * (len(TIMES) - 1), top + decade * (highest - 1)

    def y_of(value: float) -> int:
        return round(top + decade * (highest - log10(max(value, 10))))

    parts = [label(left + step * at, bottom + 18, f"{time} s", "middle", "#666") for at, time in enumerate(TIMES)]
    for value in (10**power for power in range(1, highest + 1)):
        parts.append(f'<path d="M{left} {y_of(value)}H{right}" stroke="#ddd"/>')
        parts.append(label(left - 8, y_of(value) + 4, f"{value:,}", "end", "#666"))
    for threads, name, colour in ((1, "one thread", BEHIND), (2, "two threads", AHEAD)):
        gaps = [gap(bench, "planted", 30, 50, "--threads", threads, "--seconds", time) for time in TIMES]
        points = " ".join(f"{left + step * at},{y_of(value)}" for at, value in enumerate(gaps))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(label(right, top + 20 * threads, name, "end", colour))
    return picture(right + 36, bottom + 30, "Penalty against time, at 900&#215;900 with half given", parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, help="the program dlx_fill_bench")
    parser.add_argument("folder", type=Path, help="where the pictures go")
    arguments = parser.parse_args()
    (arguments.folder / "fill-time.svg").write_text(by_time(arguments.bench.resolve()))
    (arguments.folder / "fill-density.svg").write_text(by_density(arguments.bench.resolve()))


if __name__ == "__main__":
    main()
