"""Tilings, against known counts."""

import pickle
from itertools import product
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest

import dlx
from dlx import tiling

PUZZLES = Path(__file__).parents[2] / "puzzles/tile"


@pytest.mark.parametrize("board", ["2x10", "##########\n##########", [[1] * 10] * 2])
@pytest.mark.parametrize("domino", ["1x2", "##", [[1], [1]]])
def test_dominoes_give_fibonaccis_numbers(board: Any, domino: Any) -> None:
    puzzle = tiling.Puzzle(board=board, pieces={"D": domino}, bounds=(0, None))
    assert tiling.count(puzzle) == len(set(map(repr, tiling.solutions(puzzle)))) == puzzle.problem().count() == 89


def test_lists_distinct_tilings_with_their_cells() -> None:
    found = list(tiling.solutions(tiling.Puzzle(board="3x20", pieces="pentominoes"), distinct=True))
    assert len(found) == 2
    for each in found:
        assert sorted(tile.piece for tile in each.tiles) == list("FILNPTUVWXYZ")
        assert sorted(cell for tile in each.tiles for cell in tile.cells) == list(product(range(3), range(20)))
        assert ElementTree.fromstring(each._repr_svg_()).tag.endswith("svg")


def test_a_solids_cells_index_its_table() -> None:
    found = tiling.solve(tiling.Puzzle(board=[[[1, 1, 1]], [[0, 0, 1]]], pieces={"L": "###\n#.."}))
    assert found and sorted(found.tiles[0].cells) == [(0, 0, 0), (0, 0, 1), (0, 0, 2), (1, 0, 2)]


def test_heeds_the_switches() -> None:
    assert tiling.solve(tiling.Puzzle(board="1x2", pieces={"D": "2x1"}, turn=False)) is None
    assert tiling.count(tiling.Puzzle(board="1x3", pieces={"D": "2x1"}, spare=True)) == 2
    assert tiling.count(tiling.read(PUZZLES / "calendar.txt", open=["Jan", 1])) == 64


def test_hints_one_piece() -> None:
    text = """
        L L L L #
        L # # # #
        # # # # #
        pieces pentominoes:LNV
    """
    found = tiling.hint(text)
    assert found and [tile.given for tile in found.tiles] == [True, False]


def test_names_the_cause_of_bad_input(tmp_path: Path) -> None:
    file = tmp_path / "puzzle.txt"
    file.write_text("board 2x2\npieces nonsense\n")
    with pytest.raises(dlx.ParseError, match=r"puzzle.txt:2: .*nonsense"):
        tiling.read(file)
    file.write_text("board 2x2\n", "utf-16")
    with pytest.raises(dlx.ParseError, match="not UTF-8"):
        tiling.read(file)
    with pytest.raises(ValueError, match="only 0 and 1"):
        tiling.Puzzle(board=[[6, 10]], pieces="pentominoes")
    with pytest.raises(ValueError, match="one word"):
        tiling.Puzzle(board="2x2", pieces={"a b": "1x2"})


@pytest.mark.parametrize(
    ("board", "cells"),
    [
        ([[0, 0, 0, 0], [0, 0, 1, 1]], [(1, 2), (1, 3)]),
        ([[[0, 0, 0]], [[0, 1, 1]]], [(1, 0, 1), (1, 0, 2)]),
        ([0, 1, 1], [(0, 1), (0, 2)]),
    ],
)
def test_cells_are_indices_of_a_table_with_a_margin(board: Any, cells: list[tuple[int, ...]]) -> None:
    puzzle = tiling.Puzzle(board=board, pieces={"D": "1x2"})
    solved = tiling.solve(puzzle)
    assert solved is not None
    assert solved.tiles == next(tiling.solutions(puzzle)).tiles == [tiling.Tile("D", cells, False)]


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_pickles_puzzles_and_tilings(protocol: int) -> None:
    puzzle = tiling.Puzzle(board=[[0, 0, 0], [0, 1, 1], [0, 1, 1]], pieces={"D": "1x2"}, bounds=2, turn=False)
    [found], [again] = (list(tiling.solutions(each)) for each in (puzzle, pickle.loads(pickle.dumps(puzzle, protocol))))
    for same in again, pickle.loads(pickle.dumps(found, protocol)):
        assert (same.tiles, str(same), same._repr_svg_()) == (found.tiles, str(found), found._repr_svg_())
