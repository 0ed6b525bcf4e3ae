"""Sudoku, against the list of all 4 by 4 grids."""

import copy
import pickle
from collections.abc import Callable
from itertools import chain, permutations
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest

import dlx
from dlx import sudoku

Rows = list[list[int]]
EMPTY = [[0] * 4] * 4


def penalty(rows: Rows) -> int:
    boxes = [rows[r][c : c + 2] + rows[r + 1][c : c + 2] for r in (0, 2) for c in (0, 2)]
    return sum(4 - len(set(house)) for house in [*rows, *map(list, zip(*rows, strict=True)), *boxes])


def all_grids() -> list[Rows]:
    grids: list[Rows] = [[]]
    for _ in range(4):
        grids = [
            [*grid, list(row)]
            for grid in grids
            for row in permutations(range(1, 5))
            if not any(above[c] == row[c] for above in grid for c in range(4))
        ]
    return [grid for grid in grids if penalty(grid) == 0]


GRIDS = all_grids()


def has_diagonals(rows: Rows) -> bool:
    return len({rows[i][i] for i in range(4)}) == len({rows[i][3 - i] for i in range(4)}) == 4


@pytest.mark.parametrize(
    ("puzzle", "rule"),
    [
        (lambda: EMPTY, lambda rows: True),
        (lambda: "1... .... ..2. ....", lambda rows: (rows[0][0], rows[2][2]) == (1, 2)),
        (lambda: sudoku.Grid(EMPTY, diagonals=True), has_diagonals),
        (lambda: "size 4\ncage 5 r1c1 r1c2", lambda rows: rows[0][0] + rows[0][1] == 5),
        (lambda: ".Shape~4x4.Thermo~R1C1~R2C2~R3C3", lambda rows: rows[0][0] < rows[1][1] < rows[2][2]),
        (lambda: ".Shape~4x4.~R1C1_1_2.~R4C4_3", lambda rows: rows[0][0] <= 2 and rows[3][3] == 3),
    ],
)
def test_keeps_the_rules(puzzle: Callable[[], Any], rule: Callable[[Rows], bool]) -> None:
    expected = list(filter(rule, GRIDS))
    assert sudoku.count(puzzle()) == len(expected) and sudoku.count(puzzle(), 2) == 2
    assert sudoku.solve(puzzle()) in expected
    assert [rows for rows in GRIDS if sudoku.check(puzzle(), rows) is None] == expected

    grid = sudoku.Grid(puzzle())
    for same in grid, copy.deepcopy(grid), pickle.loads(pickle.dumps(grid)), sudoku.Grid(grid):
        assert sorted(sudoku.solutions(same)) == expected
    assert sudoku.count(sudoku.Grid(grid, diagonals=True)) == sum(map(has_diagonals, expected))

    weights = [[(5 * r + 3 * c * c) % 7 - 2 for c in range(4)] for r in range(4)]
    scores = [sum(weights[r][c] * rows[r][c] for r in range(4) for c in range(4)) for rows in expected]
    best = sudoku.target(grid, weights)
    assert best and best.score == best.bound == sudoku.score(best.grid, weights) == max(scores)


def test_a_grid_may_be_edited() -> None:
    grid = sudoku.Grid(EMPTY)
    grid[0][:2] = 1, 2
    assert sudoku.count(grid) == 24
    grid[1][0] = 2
    assert sudoku.solve(grid) is None and sudoku.target(grid) is None


def test_takes_boxes_of_any_shape() -> None:
    tall = sudoku.solve(pickle.loads(pickle.dumps(sudoku.Grid([[0] * 6] * 6, box=(3, 2)))))
    assert tall and all(len({*tall[r][:2], *tall[r + 1][:2], *tall[r + 2][:2]}) == 6 for r in (0, 3))
    latin = sudoku.Grid([[0] * 3] * 3, box=(1, 3))
    assert sudoku.count(latin) == 12 and sudoku.check(latin, [[1, 2, 3], [2, 3, 1], [3, 1, 2]]) is None


def test_fills_around_a_clash() -> None:
    filled = sudoku.fill("2..2 .... .1.. ....")
    assert filled.optimal and filled.penalty == penalty(filled.grid) > 0
    assert (filled.grid[0][0], filled.grid[0][3], filled.grid[2][1]) == (2, 2, 1)


def test_results_draw_themselves() -> None:
    results: list[Any] = [sudoku.solve("size 4\ncage 5 r1c1 r1c2"), sudoku.target(EMPTY), sudoku.fill(EMPTY)]
    for result in *results, sudoku.fill([[0] * 49] * 49, work_limit=1000):
        assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
    assert sudoku.Grid(str(results[0])) == results[0]


def test_reads_files(tmp_path: Path) -> None:
    file = tmp_path / "puzzles.txt"
    file.write_bytes(b"\xef\xbb\xbf" + b"1" + b"." * 80 + b"\r\n" + b"." * 80 + b"2\r\n")
    assert [(grid[0][0], grid[8][8]) for grid in sudoku.read(file)] == [(1, 0), (0, 2)]
    file.write_text("." * 81 + "\n" + "." * 80 + "\n")
    with pytest.raises(dlx.ParseError, match=r"puzzles.txt:2: "):
        sudoku.read(file)


@pytest.mark.parametrize(
    ("puzzle", "kind", "cause"),
    [
        ("", ValueError, "no puzzle"),
        (("." * 81 + "\n") * 2, ValueError, "holds 2"),
        ([[0] * 4] * 3, ValueError, "square"),
        ([[5] * 4] * 4, ValueError, "holds 5"),
        ([[0.5] * 4] * 4, TypeError, "integers"),
        ([0] * 81, TypeError, "rows"),
        (None, TypeError, "rows"),
    ],
)
def test_names_the_cause_of_bad_input(puzzle: Any, kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind, match=cause):
        sudoku.solve(puzzle)


def completions(puzzle: Rows) -> list[Rows]:
    cells = [(r, c) for r in range(4) for c in range(4) if puzzle[r][c]]
    return [grid for grid in GRIDS if all(grid[r][c] == puzzle[r][c] for r, c in cells)]


def test_generates_a_proper_puzzle() -> None:
    puzzle = sudoku.generate(4, symmetry="half-turn", seed=1)
    assert puzzle and len(completions(puzzle)) == 1 and puzzle == sudoku.generate(4, symmetry="half-turn", seed=1)
    assert all(bool(puzzle[r][c]) == bool(puzzle[3 - r][3 - c]) for r in range(4) for c in range(4))
    ruled = sudoku.generate("size 4\nthermo r1c1 r1c2 r1c3 r1c4", givens=5)
    assert ruled and sum(map(bool, chain(*ruled))) == 5
    assert [grid for grid in completions(ruled) if grid[0] == [1, 2, 3, 4]] == list(sudoku.solutions(ruled))
    graded = sudoku.generate(grade="subsets", seed=1)
    assert graded and (rating := sudoku.rate(graded)) and rating.grade == "subsets"
    with pytest.raises(ValueError, match="has givens"):
        sudoku.generate(puzzle)
    with pytest.raises(ValueError, match="grade must be one of 'singles'"):
        sudoku.generate(grade="hard")


def test_finds_the_true_candidates() -> None:
    puzzle = [[1, 0, 0, 0], [0, 0, 2, 0], [0] * 4, [0, 3, 0, 0]]
    expected = [[sorted({grid[r][c] for grid in completions(puzzle)}) for c in range(4)] for r in range(4)]
    assert sudoku.candidates(puzzle) == expected
    assert sudoku.candidates("11" + "." * 14) == [[[]] * 4] * 4
    assert sudoku.rate(EMPTY) is None


def test_hints_lead_to_the_solution() -> None:
    puzzle = sudoku.generate(4, seed=2)
    assert puzzle
    [solution] = completions(puzzle)
    while step := sudoku.hint(puzzle):
        assert step.placed and str(step) and pickle.loads(pickle.dumps(step)) == step
        row, column, puzzle[row][column] = step.placed
    assert puzzle == solution
    with pytest.raises(ValueError, match="no solution"):
        sudoku.hint("12.. ..3. .... ....")


def test_says_what_a_setter_would_change() -> None:
    broken = pickle.loads(pickle.dumps(sudoku.why("12.. ..3. .... .4..")))
    assert broken.conflict == [[1, 2, 0, 0], [0, 0, 3, 0], [0] * 4, [0] * 4] and not broken.solutions
    assert len(sudoku.why(EMPTY).solutions) == 2
    assert sudoku.why(GRIDS[0]).spare == [(r, c, GRIDS[0][r][c]) for r in range(4) for c in range(4)]


def test_takes_the_name_of_any_form() -> None:
    assert sudoku.Grid("2 1\n1 2 3", form="triples")[0] == [0, 3, 0, 0]


def test_generates_by_rating_pattern_and_cages() -> None:
    rated = sudoku.generate(rating=(4.0, 4.4), seed=1)
    assert rated and (rating := sudoku.rate(rated)) and rating.rating and 4.0 <= rating.rating <= 4.4
    assert max(step.rating for step in sudoku.hints(rated)) >= 4.0
    pattern = [[1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]]
    shaped = sudoku.generate(4, pattern=pattern, seed=1)
    assert shaped and [[min(digit, 1) for digit in row] for row in shaped] == pattern and len(completions(shaped)) == 1
    killer = sudoku.generate(4, killer=True, seed=1)
    assert killer and not any(map(any, killer)) and sudoku.count(killer) == 1
    assert sudoku.why(killer).spare_rules[0].startswith("cage ")


def test_draws_hints_and_a_booklet() -> None:
    puzzle = "12.4 .4.2 2143 4321"
    assert ">3. hidden single" in sudoku.draw_hints(puzzle, None)
    html = sudoku.booklet([puzzle, puzzle], title="<mine>", per_page=1)
    assert html.count("<section>") == 3 and "<mine>" not in html
    with pytest.raises(ValueError, match=r"puzzle 2: .*several"):
        sudoku.booklet([puzzle, EMPTY])


def test_a_link_reads_back_and_a_choice_is_listed() -> None:
    puzzle = "size 4\nsum-line 5 r1c1 r1c2 r1c3 r1c4 or thermo r2c1 r2c2 r3c3 r4c4 and odd r3c1 r3c2"
    listed = sorted(sudoku.solutions(puzzle))
    assert len(listed) == sudoku.count(puzzle) > 0
    for site in ("fpuzzles", "sudokupad", "iss"):
        assert sorted(sudoku.solutions(sudoku.export(puzzle, site, title="Mine"))) == listed
