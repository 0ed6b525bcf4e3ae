#!/usr/bin/env python3
"""Times the installed Python package on one thread, by the wall clock, and prints a Markdown table. It needs SciPy."""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy
import scipy.sparse
from families import pentominoes, queens
from hard import program
from tables import figure, table

import dlx


def jobs(command: Path, folder: Path) -> dict[str, Callable[[], object]]:
    board, chess = folder / "pentominoes.dlx", folder / "queens.dlx"
    board.write_text(pentominoes(6, 10).knuth_text())
    chess.write_text(queens(14).knuth_text())
    ones = numpy.arange(1_000_000)
    matrix = scipy.sparse.csr_matrix((numpy.ones(len(ones)), (ones // 10, ones * 7919 % 10_007)))
    return {
        "`dlx count`, pentominoes-6-10": lambda: int(subprocess.check_output([command, "count", board, "--threads=1"])),
        "`read` and `count`, the same": lambda: dlx.read(board).count(threads=1),
        "`count`, queens-14": lambda: dlx.read(chess).count(threads=1),
        "iterating `solutions`, the same": lambda: sum(1 for _ in dlx.read(chess).solutions()),
        "loading a sparse matrix with a million ones": lambda: f"{len(dlx.Problem(matrix).labels)} options",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = str(Path(__file__).parent.parent / "build/release/bin/dlx")
    parser.add_argument("--dlx", type=program, default=default, metavar="PROGRAM")
    with tempfile.TemporaryDirectory() as folder:
        timed = jobs(parser.parse_args().dlx, Path(folder))
        answers: dict[str, object] = {}
        seconds: dict[str, list[float]] = {name: [] for name in timed}
        # In turns, so that a change in the machine's speed meets all alike.
        for name in 5 * list(timed):
            start = time.perf_counter()
            answers[name] = timed[name]()
            seconds[name].append(time.perf_counter() - start)
    rows = [[name, str(answers[name]), figure(median(seconds[name]))] for name in timed]
    print(table("Medians of five", ["job", "answer", "seconds"], rows), end="")


if __name__ == "__main__":
    main()
