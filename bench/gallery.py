#!/usr/bin/env python3
"""Times the gallery's models on one thread, in processor seconds, and prints Markdown tables.

The puzzles are the largest in a checkout of SmilingWayne/puzzlekit-dataset. It needs the package `dlx` installed.
"""

import argparse
import ast
import importlib
import json
import pickle
import re
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from tables import figure, table

import dlx

GALLERY = Path(__file__).parent.parent / "apps/examples/gallery"
PEER = Path(__file__).with_name("gallery_cp_sat.py")
sys.path.append(str(GALLERY))

Rows = list[list[str]]
#: Up to two, or None if time ran out.
Answers = list[dict[Any, Any]] | None

CROSSWORD = """
    ....#.....#....
    ....#.....#....
    ....#.....#....
    #...#....#.....
    ......##...#...
    .......#...#...
    .....#....#...#
    ###.........###
    #...#....#.....
    ...#...#.......
    ...#...##......
    .....#....#...#
    ....#.....#....
    ....#.....#....
    ....#.....#....
"""
WORD_SQUARE = "...... " * 6


def text_of(*blocks: Rows) -> str:
    return "\n\n".join("\n".join(map(" ".join, block)) for block in blocks)


def retyped(rows: Rows, change: Callable[[str], str]) -> Rows:
    return [[change(word) for word in row] for row in rows]


def kenken_text(head: list[int], rows: Rows) -> str:
    clues = retyped(rows[: head[0]], lambda word: "" if word in ("-", ".") else ":" + word.replace("x", "*"))
    return text_of([list(map(str.__add__, cages, row)) for cages, row in zip(rows[head[0] :], clues, strict=True)])


def dotted(head: list[int], rows: Rows) -> str:
    return text_of(retyped(rows, lambda word: word.replace("-", ".")))


def kakuro_word(word: str) -> str:
    return {"-": "#", "0": "."}.get(word, word.replace(",", "\\"))


#: For each program: its name in the data set, and how a puzzle's first line and other rows become its text.
KINDS: dict[str, tuple[str, Callable[[list[int], Rows], str]]] = {
    "kakuro": ("Kakuro", lambda head, rows: text_of(retyped(rows, kakuro_word))),
    "kenken": ("KenKen", kenken_text),
    "nonogram": ("Nonogram", lambda head, rows: text_of(rows[head[1] :], rows[: head[1]])),
    "star_battle": ("Starbattle", lambda head, rows: text_of([[str(head[2])]], rows)),
    "shikaku": ("Shikaku", dotted),
    "slitherlink": ("Slitherlink", dotted),
    "hitori": ("Hitori", dotted),
}


def words_of(text: str) -> Rows:
    return [line.split() for line in text.strip().splitlines()]


def largest(data: Path, kind: str, count: int) -> list[tuple[str, Rows]]:
    """The text and the published answer of each, among those that have one."""
    name, convert = KINDS[kind]
    puzzles = json.loads((data / "assets/data" / name / f"{name}_dataset.json").read_bytes())["data"].values()
    solved = [(words_of(each["problem"]), words_of(each["solution"])[1:]) for each in puzzles if each["solution"]]
    solved.sort(key=lambda pair: -int(pair[0][0][0]) * int(pair[0][0][1]))
    return [(convert(list(map(int, head)), rows), answer) for (head, *rows), answer in solved[:count]]


def is_published(kind: str, answer: dict[Any, Any], rows: Rows) -> bool:
    typed = importlib.import_module("typed")
    cells = typed.grid(rows)
    if kind == "shikaku":
        return {piece for piece in answer if answer[piece]} == set(map(tuple, typed.grouped(cells)))
    if kind == "slitherlink":
        border: set[Any] = set()
        for cell in (cell for cell in cells if cells[cell] == "x"):
            border ^= set(importlib.import_module(kind).sides(*cell))
        return border == {side for side in answer if answer[side]}
    marks = {"x": 0, "-": 1} if kind == "hitori" else {"x": 1, "-": 0}
    return all(str(marks.get(cells[cell], cells[cell])) == str(value) for cell, value in answer.items())


def give_up(*_: object) -> None:
    raise TimeoutError


def timed(kind: str, text: str, limit: float, wanted: int = 2) -> tuple[float, Answers]:
    program = importlib.import_module(kind)
    puzzle = program.read(text)
    signal.signal(signal.SIGPROF, give_up)
    start = time.process_time()
    try:
        signal.setitimer(signal.ITIMER_PROF, limit)
        model = dlx.Model()
        unknowns = program.state(model, puzzle)
        found = islice(model.solutions(), wanted)
        answers = [{key: solution[variable] for key, variable in unknowns.items()} for solution in found]
        signal.setitimer(signal.ITIMER_PROF, 0)
    except TimeoutError:
        answers = None
    return time.process_time() - start, answers


def length(path: Path, *functions: str) -> int:
    """The lines of these functions' bodies."""
    found = [each for each in ast.parse(path.read_text()).body if isinstance(each, ast.FunctionDef)]
    return sum((each.end_lineno or 0) - each.lineno for each in found if each.name in functions)


def total(results: list[tuple[float, Answers]]) -> str:
    unfinished = sum(answers is None for _, answers in results)
    return figure(sum(seconds for seconds, _ in results)) + (f", {unfinished} unfinished" if unfinished else "")


def logic_row(kind: str, arguments: argparse.Namespace) -> list[str]:
    puzzles = largest(arguments.data, kind, arguments.count)
    ours = [timed(kind, text, arguments.limit) for text, _ in puzzles]
    unique = [(found[0], rows) for (_, found), (_, rows) in zip(ours, puzzles, strict=True) if found and not found[1:]]
    row = [kind, str(len(unique)), str(sum(is_published(kind, *pair) for pair in unique)), total(ours)]
    lengths = [str(length(GALLERY / f"{kind}.py", "state")), str(length(PEER, kind, f"{kind}_cuts"))]
    if arguments.cp_sat is None:
        return [*row, "", "", *lengths]
    job = pickle.dumps([(kind, text) for text, _ in puzzles])
    theirs = pickle.loads(subprocess.check_output([arguments.cp_sat, "-B", PEER, str(arguments.limit)], input=job))
    for (_, one), (_, other) in zip(ours, theirs, strict=True):
        if one is not None and other is not None and one != other and min(len(one), len(other)) < 2:
            sys.exit(f"dlx and CP-SAT disagree about a puzzle of {kind}")
    ratio = sum(seconds for seconds, _ in theirs) / sum(seconds for seconds, _ in ours)
    return [*row, total(theirs), figure(ratio), *lengths]


def filled(pattern: str, path: Path, limit: float) -> list[str]:
    """For a process of its own, whose peak of memory it reports."""
    words = re.findall(r"(?m)^[a-z]+$", path.read_text("utf-8"))
    result = timed("crossword", text_of(list(map(list, pattern.split())), [words]), limit, wanted=1)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return ["yes" if result[1] else "no", total([result]), figure(megabytes)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("kinds", nargs="*", default=list(KINDS), metavar="KIND", help="programs of the gallery; by default all seven")
    add("--data", type=Path, metavar="FOLDER", help="the checkout of the data set")
    add("--cp-sat", type=Path, metavar="PYTHON", help="a Python that has OR-Tools")
    add("--words", type=Path, metavar="FILE", help="a word list, such as /usr/share/dict/american-english")
    add("--count", type=int, default=5, help="puzzles of each kind")
    add("--limit", type=float, default=10, metavar="SECONDS", help="for each puzzle")
    arguments = parser.parse_args()
    if not (arguments.data or arguments.words) or not KINDS.keys() >= set(arguments.kinds):
        parser.error(f"give --data or --words, and kinds among {', '.join(KINDS)}")
    if arguments.words:
        rows = []
        for name, pattern in {"15x15 crossword": CROSSWORD, "6x6 double word square": WORD_SQUARE}.items():
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                rows.append([name, *process.submit(filled, pattern, arguments.words, arguments.limit).result()])
        print(table("Building and filling", ["grid", "filled", "seconds", "MB"], rows))
    if arguments.data:
        header = ["kind", "unique", "as published", "dlx", "CP-SAT", "ratio", "lines", "CP-SAT's"]
        rows = [logic_row(kind, arguments) for kind in arguments.kinds]
        print(table(f"Building and proving uniqueness, the {arguments.count} largest", header, rows))


if __name__ == "__main__":
    main()
