"""The gallery's logic puzzles for CP-SAT with one worker. `gallery.py` runs it, with the Python that has OR-Tools.

It reads pickled pairs of a kind and a text, and writes for each the processor seconds and up to two answers. It shares
the readers and the geometry of the gallery, which need no more of `dlx` than a few names for their annotations.
"""

import importlib
import pickle
import signal
import sys
import time
import types
from collections import defaultdict
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

sys.path.append(str(Path(__file__).parent.parent / "apps/examples/gallery"))
vars(sys.modules.setdefault("dlx", types.ModuleType("dlx"))).update(Model=Any, Variable=Any)
typed = importlib.import_module("typed")
lines, grouped = typed.lines, typed.grouped
MAKES = importlib.import_module("kenken").MAKES
pattern = importlib.import_module("nonogram").pattern
rectangles = importlib.import_module("shikaku").rectangles
sides = importlib.import_module("slitherlink").sides
repeats = importlib.import_module("hitori").repeats
neighbours = importlib.import_module("hitori").neighbours

Unknowns = dict[Any, Any]


def kakuro(m: cp_model.CpModel, puzzle: Any) -> Unknowns:
    cells, clues = puzzle
    digit = {cell: m.NewIntVar(1, 9, "") for cell in cells if cells[cell] == "."}
    for total, run in clues:
        m.AddAllDifferent([digit[cell] for cell in run])
        m.Add(sum(digit[cell] for cell in run) == total)
    return digit


def kenken(m: cp_model.CpModel, puzzle: Any) -> Unknowns:
    cells, cages = puzzle
    values = range(1, max(cells)[0] + 2)
    number = {cell: m.NewIntVar(1, values[-1], "") for cell in cells}
    for line in lines(cells):
        m.AddAllDifferent([number[cell] for cell in line])
    for target, sign, cage in cages:
        if sign == "+":
            m.Add(sum(number[cell] for cell in cage) == target)
        else:
            rows = [row for row in product(values, repeat=len(cage)) if MAKES[sign](target, *row)]
            m.AddAllowedAssignments([number[cell] for cell in cage], rows)
    return number


def nonogram(m: cp_model.CpModel, puzzle: Any) -> Unknowns:
    rows, columns = puzzle
    shaded = {(r, c): m.NewBoolVar("") for r in range(len(rows)) for c in range(len(columns))}
    for line, lengths in zip(lines(shaded), rows + columns, strict=True):
        transitions, accepting = pattern(lengths)
        m.AddAutomaton([shaded[cell] for cell in line], 0, accepting, transitions)
    return shaded


def star_battle(m: cp_model.CpModel, puzzle: Any) -> Unknowns:
    stars, regions = puzzle
    star = {cell: m.NewBoolVar("") for cell in regions}
    for group in lines(regions) + grouped(regions):
        m.Add(sum(star[cell] for cell in group) == stars)
    for r, c in regions:
        m.AddAtMostOne(star[cell] for cell in [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] if cell in star)
    return star


def shikaku(m: cp_model.CpModel, cells: Any) -> Unknowns:
    is_cut = {rectangle: m.NewBoolVar("") for rectangle in rectangles(cells)}
    covers = defaultdict(list)
    for rectangle, variable in is_cut.items():
        for cell in rectangle:
            covers[cell].append(variable)
    for cell in cells:
        m.AddExactlyOne(covers[cell])
    return is_cut


def slitherlink(m: cp_model.CpModel, cells: Any) -> Unknowns:
    used = {side: m.NewBoolVar("") for side in dict.fromkeys(side for cell in cells for side in sides(*cell))}
    meeting = defaultdict(list)
    for (one, other), variable in used.items():
        meeting[one].append(variable)
        meeting[other].append(variable)
    for variables in meeting.values():
        m.AddLinearExpressionInDomain(sum(variables), cp_model.Domain.FromValues([0, 2]))
    for cell, clue in cells.items():
        if clue != ".":
            m.Add(sum(used[side] for side in sides(*cell)) == int(clue))
    return used


def hitori(m: cp_model.CpModel, cells: Any) -> Unknowns:
    groups, pairs = repeats(cells), neighbours(cells)
    repeated = {cell for same in groups for cell in same}
    kept = {cell: m.NewIntVar(0 if cell in repeated else 1, 1, "") for cell in cells}
    for same in groups:
        m.AddAtMostOne(kept[cell] for cell in same)
    for one, other in filter(repeated.issuperset, pairs):
        m.AddBoolOr(kept[one], kept[other])
    return kept


def slitherlink_cuts(used: Unknowns, answer: dict[Any, int]) -> list[list[Any]]:
    """Clauses against each loop but the longest. They are far quicker here than `AddCircuit`."""
    drawn = [side for side in used if answer[side]]
    loops = pieces({corner for side in drawn for corner in side}, drawn)
    return [[used[side].Not() for side in drawn if side[0] in loop] for loop in loops[:-1]]


def hitori_cuts(kept: Unknowns, answer: dict[Any, int]) -> list[list[Any]]:
    """CP-SAT has no constraint for connection, so it gets a clause for the shaded cells around each stray piece."""
    pairs = neighbours(kept)
    strays = pieces({cell for cell in kept if answer[cell]}, pairs)[:-1]
    return [[kept[cell] for pair in pairs if piece & set(pair) for cell in set(pair) - piece] for piece in strays]


def pieces(points: set[Any], edges: list[Any]) -> list[set[Any]]:
    """The smallest first."""
    piece_of = {point: {point} for point in points}
    for one, other in filter(points.issuperset, edges):
        small, large = sorted([piece_of[one], piece_of[other]], key=len)
        if small is not large:
            large |= small
            piece_of.update(dict.fromkeys(small, large))
    return sorted({id(piece): piece for piece in piece_of.values()}.values(), key=len)


def forbid(m: cp_model.CpModel, unknowns: Unknowns, answer: dict[Any, int]) -> None:
    differs = []
    for key, variable in unknowns.items():
        if variable.Proto().domain[len(variable.Proto().domain) - 1] == 1:
            differs.append(variable.Not() if answer[key] else variable)
        else:
            differs.append(m.NewBoolVar(""))
            m.Add(variable != answer[key]).OnlyEnforceIf(differs[-1])
    m.AddBoolOr(differs)


def two_answers(kind: str, text: str, limit: float) -> tuple[float, list[dict[Any, int]]]:
    """At the limit, the timer ends the process."""
    puzzle = importlib.import_module(kind).read(text)
    signal.setitimer(signal.ITIMER_PROF, limit)
    start = time.process_time()
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    unknowns = globals()[kind](model, puzzle)
    solver.parameters.num_search_workers = 1
    answers: list[dict[Any, int]] = []
    while len(answers) < 2 and solver.Solve(model) == cp_model.OPTIMAL:
        answer = {key: solver.Value(variable) for key, variable in unknowns.items()}
        cuts = globals().get(f"{kind}_cuts", lambda *_: [])(unknowns, answer)
        for cut in cuts:
            model.AddBoolOr(cut)
        if not cuts:
            answers.append(answer)
            forbid(model, unknowns, answer)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - start, answers


def main(limit: float) -> None:
    results: list[object] = []
    worker = ProcessPoolExecutor(1, get_context("fork"))
    for kind, text in pickle.load(sys.stdin.buffer):
        try:
            results.append(worker.submit(two_answers, kind, text, limit).result())
        except BrokenExecutor:
            results.append((limit, None))
            worker = ProcessPoolExecutor(1, get_context("fork"))
    pickle.dump(results, sys.stdout.buffer)


if __name__ == "__main__":
    main(float(sys.argv[1]))
