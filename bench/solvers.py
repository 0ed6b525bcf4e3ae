"""How each solver is called, and where its answer stands in what it prints."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from cases import Case, Question

# In a solver's arguments, this stands for the problem as an integer program.
LP_FILE = "problem.lp"
WHOLE_OUTPUT = r"(?s)\A(.*)"


@dataclass(frozen=True)
class Solver:
    name: str
    question: Question
    # Patterns for standard output or, if that is empty, for standard error.
    answer: str
    nodes: str | None = None
    arguments: tuple[str, ...] = ()
    # The features that a problem may have, and those without which a simpler sibling would do the same search.
    takes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    program: Path = Path()

    def suits(self, case: Case) -> bool:
        return self.question == case.question and set(self.needs) <= case.features <= set(self.takes + self.needs)

    def answer_in(self, output: str, errors: str) -> str | None:
        found = re.search(self.answer, output or errors)
        return found[1].strip() if found else None

    def nodes_in(self, output: str, errors: str) -> int | None:
        found = re.search(self.nodes, output + errors) if self.nodes else None
        return int(found[1]) if found else None


def knuth(name: str, takes: tuple[str, ...] = (), needs: tuple[str, ...] = ()) -> Solver:
    return Solver(name, Question.COUNT, r"Altogether (\d+) solution", r"(\d+) (?:search )?nodes", (), takes, needs)


PEERS = [
    Solver("links_baseline", Question.COUNT, WHOLE_OUTPUT),
    knuth("dlx1"),
    knuth("dlx2", needs=("colours",)),
    knuth("dlx3", takes=("colours",), needs=("multiplicities",)),
    knuth("dlx6", takes=("colours",)),
    knuth("ssxcc", takes=("colours",)),
    knuth("ssmcc", takes=("colours",), needs=("multiplicities",)),
    Solver("dlx5", Question.BEST, r"optimum cost is \$(\d+)", r"(\d+) nodes", takes=("costs", "colours")),
    Solver(
        "cbc",
        Question.BEST,
        r"Optimal solution found\s+Objective value: +(-?\d+)",
        r"Enumerated nodes: +(\d+)",
        (LP_FILE, "solve"),
        takes=("costs", "multiplicities"),
    ),
    Solver("tdoku_count", Question.SUDOKU, WHOLE_OUTPUT),
]

SUBCOMMANDS = {
    Question.COUNT: ("count",),
    Question.BEST: ("best",),
    Question.FIRST: ("solve",),
    Question.SUDOKU: ("sudoku", "count", "--max", "2"),
}


def ours(program: Path, question: Question, threads: int = 1, engine: str = "auto") -> Solver:
    arguments = (*SUBCOMMANDS[question], "--threads", str(threads), "--engine", engine, "--stats")
    answer = r"\| cost (-?\d+)" if question == Question.BEST else WHOLE_OUTPUT
    name = "dlx" + (f" on {threads} threads" if threads > 1 else "") + (f" with {engine}" if engine != "auto" else "")
    return Solver(name, question, answer, r"nodes: (\d+)", arguments, program=program)


def find_peers(paths: list[Path]) -> list[Solver]:
    """The peers among these programs and in these folders, recognised by their file names."""
    programs = {}
    for path in paths:
        candidates = [path / peer.name for peer in PEERS] if path.is_dir() else [path]
        found = {each.name: each.absolute() for each in candidates if each.is_file()}
        if not any(peer.name in found for peer in PEERS):
            raise ValueError(f"{path}: found no program called {', '.join(peer.name for peer in PEERS)}")
        programs.update(found)
    return [replace(peer, program=programs[peer.name]) for peer in PEERS if peer.name in programs]
