"""What is measured: generated instances, instance files and Sudoku corpora."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from families import FAMILIES
from hard_families import HARD_FAMILIES
from problem import Problem, read

# A name is a family and its arguments. Most families come in sizes whose searches are about ten times apart or more.
SUITE = """
    pentominoes-3-20 pentominoes-6-10  ypentominoes-10-10 ypentominoes-10-15  queens-12 queens-14 queens-15
    langford-11 langford-12  dominoes-6-8 dominoes-8-8 dominoes-12-12  partitions-11 partitions-12 partitions-16
    holes-3-28-1 holes-5-49-3 holes-7-60-1  planted-210-6-1 planted-240-6-1  planted-30000-3-1 planted-300000-3-1
    first-dominoes-2-10000 first-dominoes-2-100000  crosswords-4-16-250-1 crosswords-4-16-500-1
    tetrominoes-5-8-1-3 tetrominoes-6-8-2-3  pricedqueens-20-1 pricedqueens-22-1
"""

# Families whose subproblems recur so often that remembering their counts leaves any enumeration far behind.
REMEMBERED = ("dominoes-", "partitions-")

# Counts that are published, or on which Knuth's programs agree. Rotations and reflections count as different.
KNOWN = {
    "dominoes-6-8": 167_089,
    "dominoes-8-8": 12_988_816,
    "dominoes-12-12": 53_060_477_521_960_000,
    "langford-7": 52,
    "langford-11": 35_584,
    "langford-12": 216_288,
    "partitions-11": 678_570,
    "partitions-12": 4_213_597,
    "partitions-16": 10_480_142_147,
    "pentominoes-3-20": 8,
    "pentominoes-6-10": 9356,
    "queens-8": 92,
    "queens-12": 14_200,
    "queens-14": 365_596,
    "queens-15": 2_279_184,
    "queens-16": 14_772_512,
    "tetrominoes-6-8-2-3": 420_976,
    "ypentominoes-10-15": 8954,
}


class Question(Enum):
    COUNT = auto()
    BEST = auto()
    FIRST = auto()
    SUDOKU = auto()


@dataclass(frozen=True)
class Case:
    name: str
    question: Question
    # What every solver reads.
    text: str
    problem: Problem | None = None
    features: frozenset[str] = frozenset()
    known: str | None = None


def cover_case(name: str, problem: Problem) -> Case:
    features = problem.features()
    question = Question.FIRST if name.startswith("first-") else Question.BEST if "costs" in features else Question.COUNT
    return Case(name, question, problem.knuth_text(), problem, features, str(KNOWN[name]) if name in KNOWN else None)


def generate(name: str) -> Problem:
    family, *arguments = name.removeprefix("first-").split("-")
    try:
        return (FAMILIES | HARD_FAMILIES)[family](*map(int, arguments))
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"{name}: neither a file nor a family with its arguments, such as queens-12") from error


def problems(source: str) -> Iterator[tuple[str, Problem]]:
    """The named instances of a folder, a file or a generated instance's name."""
    path = Path(source)
    if not path.exists():
        yield source, generate(source)
        return
    for file in sorted(filter(Path.is_file, path.iterdir())) if path.is_dir() else [path]:
        yield file.stem, read(file)


def cover_cases(source: str) -> Iterator[Case]:
    return (cover_case(name, problem) for name, problem in problems(source))


def sudoku_cases(path: Path) -> Iterator[Case]:
    """A corpus with a 9x9 puzzle at the start of each line, once as it is and once ten times over."""
    puzzles = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if puzzle := re.match(r"\s*([0-9.]{81})(?![0-9.])", line):
            puzzles.append(puzzle[1].replace("0", ".") + "\n")
        elif line.strip() and not line.lstrip().startswith("#"):
            raise ValueError(f"{path}:{number}: expected 81 digits and dots")
    if not puzzles:
        raise ValueError(f"{path}: no puzzles")
    yield Case(path.stem, Question.SUDOKU, "".join(puzzles))
    yield Case(f"{path.stem}, ten times", Question.SUDOKU, "".join(puzzles) * 10)
