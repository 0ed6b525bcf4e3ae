"""NumPy and SciPy input."""

import subprocess
import sys
from collections.abc import Callable
from typing import Any

import numpy
import pytest
import scipy.sparse

import dlx

MATRIX = numpy.random.default_rng(1).random((40, 9)) < 0.25
MATRIX = MATRIX[MATRIX[:, :7].any(axis=1)]


@pytest.mark.parametrize(
    "convert",
    [
        numpy.asarray,
        numpy.asfortranarray,
        lambda matrix: matrix.astype(">i2"),
        lambda matrix: matrix.astype("float32"),
        lambda matrix: matrix.repeat(2, axis=1)[:, ::2],
        scipy.sparse.csr_matrix,
        scipy.sparse.csc_matrix,
        scipy.sparse.coo_array,
        scipy.sparse.lil_matrix,
    ],
)
def test_a_matrix_is_its_lists(convert: Callable[[Any], Any]) -> None:
    lists = [[column for column, held in enumerate(row) if held] for row in MATRIX]
    expected = sorted(dlx.Problem(lists, secondary=[7, 8]).solutions())
    assert len(expected) > 10
    assert sorted(dlx.Problem(convert(MATRIX), secondary=numpy.array([7, 8])).solutions()) == expected


def test_stored_zeros_are_zeros_and_stay_stored() -> None:
    matrix = scipy.sparse.csr_matrix(([1, 0, 1], [0, 1, 1], [0, 2, 3]))
    assert dlx.Problem(matrix).first() == [0, 1]
    assert matrix.nnz == 3


def test_an_empty_column_cannot_be_covered() -> None:
    assert dlx.Problem(numpy.array([[1, 0]])).first() is None


@pytest.mark.parametrize(("kind", "total"), [("float32", 3.3), ("float64", 3.3), ("uint8", 3)])
def test_takes_arrays_of_costs_and_indices(kind: str, total: float) -> None:
    problem = dlx.Problem(numpy.eye(2), costs=numpy.array([1.1, 2.2]).astype(kind))
    best = problem.best(forced=numpy.array([1]), seed=numpy.int64(3), time_limit=numpy.float32(60))
    assert best and best.cost == total


def test_refuses_what_is_no_matrix_of_ones() -> None:
    for convert in numpy.array, scipy.sparse.coo_matrix:
        with pytest.raises(ValueError, match="row 1, column 0 is 2"):
            dlx.Problem(convert([[1, 0], [2, 1]]))
    with pytest.raises(ValueError, match="two dimensions"):
        dlx.Problem(numpy.ones((2, 2, 2)))
    with pytest.raises(ValueError, match="no option"):
        dlx.Problem(numpy.eye(2)).first(forced=numpy.array([True, False]))


def test_puzzles_take_arrays() -> None:
    assert dlx.sudoku.count(numpy.zeros((4, 4))) == 288
    assert dlx.sudoku.score(numpy.full((4, 4), 2), numpy.eye(4, dtype=int)) == 8
    puzzle = dlx.tiling.Puzzle(board=numpy.ones((2, 2, 2), bool), pieces={"D": numpy.ones((1, 2))}, bounds=4)
    assert dlx.tiling.count(puzzle) == 9


def test_numpy_is_not_imported_unasked() -> None:
    script = "import dlx, sys; dlx.Problem(['a'], costs=[0.5]).best(); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
