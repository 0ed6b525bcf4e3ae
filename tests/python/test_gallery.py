"""The gallery's programs, run as a user would, and their answers held against the rules."""

import itertools
import math
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

GALLERY = Path(__file__).parents[2] / "apps/examples/gallery"
Grid = dict[tuple[int, int], str]


def run(name: str, *arguments: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-B", GALLERY / f"{name}.py", *arguments], capture_output=True, text=True)


def grid(text: str) -> Grid:
    return {(r, c): word for r, line in enumerate(text.splitlines()) for c, word in enumerate(line.split())}


def lines(cells: Grid) -> list[list[str]]:
    return [[cells[at] for at in cells if at[side] == k] for side in (0, 1) for k in range(max(cells)[side] + 1)]


def around(r: int, c: int) -> set[tuple[int, int]]:
    return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}


def is_one_piece(cells: set[tuple[int, int]]) -> bool:
    reached = [min(cells)]
    for cell in reached:
        reached += around(*cell) & cells - set(reached)
    return len(reached) == len(cells)


def solved(name: str) -> tuple[list[str], str]:
    """The sample's blocks, and the picture of its one solution."""
    picture, _, verdict = run(name).stdout.rstrip().rpartition("\n")
    assert verdict.endswith("is unique.")
    return (GALLERY / f"{name}.txt").read_text().split("\n\n"), picture


def test_kakuro() -> None:
    [typed], picture = solved("kakuro")
    digits = grid(picture)
    for (r, c), word in grid(typed).items():
        for clue, (down, across) in zip(word.split("\\"), [(1, 0), (0, 1)], strict=False):
            beyond = (digits.get((r + k * down, c + k * across), "#") for k in itertools.count(1))
            run = list(map(int, itertools.takewhile(str.isdigit, beyond)))
            assert not clue.isdigit() or (sum(run) == int(clue) and len(set(run)) == len(run))


def test_kenken() -> None:
    [typed], picture = solved("kenken")
    cages, numbers = grid(typed), grid(picture)
    assert all(sorted(line) == list("12345") for line in lines(numbers))
    for name, target, sign in re.findall(r"(\w):(\d+)([-+*/]?)", typed):
        own = sorted(int(numbers[at]) for at in cages if cages[at][0] == name)
        assert int(target) == {"*": math.prod(own), "-": own[-1] - own[0], "/": own[-1] / own[0]}.get(sign, sum(own))


def test_nonogram() -> None:
    clues, picture = solved("nonogram")
    found = [" ".join(str(len(run)) for run in re.findall("#+", "".join(line))) for line in lines(grid(picture))]
    assert found == "\n".join(clues).splitlines()


def test_star_battle() -> None:
    (count, typed), picture = solved("star_battle")
    regions, stars = grid(typed), [at for at, word in grid(picture).items() if word == "*"]
    assert all(line.count("*") == int(count) for line in lines(grid(picture)))
    assert Counter(regions[at] for at in stars) == dict.fromkeys(regions.values(), int(count))
    assert all(math.dist(*pair) >= 2 for pair in itertools.combinations(stars, 2))


def test_shikaku() -> None:
    [typed], picture = solved("shikaku")
    clues, pieces = grid(typed), grid(picture)
    for piece in set(pieces.values()):
        own = [at for at in clues if pieces[at] == piece]
        assert [clues[at] for at in own if clues[at] != "."] == [str(len(own))]
        assert len(own) == math.prod(max(side) - min(side) + 1 for side in zip(*own, strict=True))


def test_slitherlink() -> None:
    [typed], picture = solved("slitherlink")
    sides = {(r, c) for r, line in enumerate(picture.splitlines()) for c, mark in enumerate(line[::2]) if mark in "-|"}
    corners = {at for side in sides for at in around(*side) if at[0] % 2 == at[1] % 2 == 0}
    assert all(clue in (".", str(len(around(2 * r + 1, 2 * c + 1) & sides))) for (r, c), clue in grid(typed).items())
    assert all(len(around(*corner) & sides) == 2 for corner in corners) and is_one_piece(sides | corners)


def test_hitori() -> None:
    [typed], picture = solved("hitori")
    shaded = {at for at, word in grid(picture).items() if word == "#"}
    assert grid(picture) == grid(typed) | dict.fromkeys(shaded, "#")
    assert all(line.count(word) == 1 for line in lines(grid(picture)) for word in set(line) - {"#"})
    assert not any(around(*at) & shaded for at in shaded) and is_one_piece(grid(typed).keys() - shaded)


def test_crossword() -> None:
    (typed, words), picture = solved("crossword")
    entries = [entry for line in lines(grid(picture)) for entry in re.findall("[a-z]{2,}", "".join(line))]
    assert re.fullmatch(typed, picture) and len(set(entries)) == 6 and set(entries) <= set(words.split())


def test_roster() -> None:
    (needs, wishes), picture = solved("roster")
    weeks = ["".join(line.split()) for line in picture.splitlines()]
    for kind, line in zip("DN", needs.splitlines(), strict=True):
        assert [str(day.count(kind)) for day in zip(*weeks, strict=True)] == line.split()
    assert not any(re.search("ND|[DN]{5}", week) for week in weeks)
    missed = sum(wish not in (".", grid(picture)[at]) for at, wish in grid(wishes).items())
    beyond = sum(max(week.count("-") - 3, 2 - week.count("-"), 0) for week in weeks)
    assert f"It costs {missed + 3 * beyond}." in run("roster").stdout


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("slitherlink", "\ufeff\r\n4\t\r\n\r\n", "The solution is unique."),
        ("slitherlink", ". .\n. .", "There are other solutions."),
        ("slitherlink", "0", "There is no solution. These 2 constraints"),
        ("roster", "0 1\n1 0\n\n. .", "N on day 1\n  D on day 2\n  the rest of nurse 1"),
        ("hitori", "1 2\n2", "row 2 has 1 cells, but the first has 2"),
        ("kakuro", "# #\n\\3 x", "line 2: x is not of the form"),
        ("nonogram", "1\n1", "it should have 2"),
    ],
)
def test_a_typed_file_gets_its_verdict_or_its_fault(name: str, text: str, message: str, tmp_path: Path) -> None:
    (tmp_path / "puzzle").write_bytes(text.encode())
    outcome = run(name, tmp_path / "puzzle")
    assert message in (outcome.stderr if outcome.returncode else outcome.stdout)
