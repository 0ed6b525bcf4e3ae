"""An exact-cover problem, and the files in which the solvers take it."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Problem:
    """Items and options, in the words of Knuth's format: `1:3|item`, `item:colour`, `|cost`."""

    primary: list[str]
    options: list[list[str]]
    secondary: list[str] = field(default_factory=list)

    def features(self) -> frozenset[str]:
        words = {word for option in self.options for word in option}
        present = {
            "colours": any(":" in word for word in words),
            "costs": any(word.startswith("|") for word in words),
            "multiplicities": any("|" in item for item in self.primary),
        }
        return frozenset(feature for feature, found in present.items() if found)

    def bounds(self) -> dict[str, tuple[int, int]]:
        """How often a solution holds each item, at least and at most."""
        bounds = dict.fromkeys(self.secondary, (0, 1))
        for word in self.primary:
            times, _, item = word.rpartition("|")
            limits = (times or "1").split(":")
            bounds[item] = int(limits[0]), int(limits[-1])
        return bounds

    def is_solved_by(self, text: str) -> bool:
        """Whether the lines of `text` are a solution."""
        chosen = [line.split() for line in text.splitlines() if line]
        if Counter(map(frozenset, chosen)) - Counter(map(frozenset, self.options)):
            return False
        words = Counter(word for option in chosen for word in option)
        held: Counter[str] = Counter()
        for word, times in words.items():
            item, _, colour = word.partition(":")
            held[item] += 1 if colour else times
        return all(low <= held[item] <= high for item, (low, high) in self.bounds().items())

    def knuth_text(self) -> str:
        items = [*self.primary, "|", *self.secondary] if self.secondary else self.primary
        return "".join(" ".join(line) + "\n" for line in [items, *self.options])

    def lp_text(self) -> str:
        """The integer program for the least cost, in CPLEX's LP format. The problem has no colours."""
        bounds = self.bounds()
        terms: dict[str, list[str]] = {item: [] for item in bounds}
        lines = ["Minimize"]
        for number, option in enumerate(self.options):
            lines.append(f" {sum(int(word[1:]) for word in option if word.startswith('|')):+} x{number}")
            for item in filter(terms.__contains__, option):
                terms[item].append(f" + x{number}")
        lines.append("Subject To")
        for item, (low, high) in bounds.items():
            for relation in [f"= {low}"] if low == high else [f"<= {high}"] + [f">= {low}"] * (low > 0):
                lines += [*(terms[item] or [" 0 x0"]), f" {relation}"]
        lines += ["Binary", *(f" x{number}" for number in range(len(self.options))), "End", ""]
        return "\n".join(lines)


def read_or_library(words: list[str]) -> Problem | None:
    """The problem, if the words are exactly an OR-Library set-partitioning file."""
    if len(words) < 2 or not all(word.removeprefix("-").isdecimal() for word in words):
        return None
    options = []
    at = 2
    while at + 1 < len(words) and (size := int(words[at + 1])) > 0:
        options.append([*words[at + 2 : at + 2 + size], f"|{words[at]}"])
        at += 2 + size
    if at != len(words) or len(options) != int(words[1]) or int(words[0]) > len(words):
        return None
    return Problem([str(item) for item in range(1, int(words[0]) + 1)], options)


def read(path: Path) -> Problem:
    """Reads Knuth's format or OR-Library's. Judging the content is left to the solvers."""
    text = path.read_text(encoding="utf-8-sig")
    if problem := read_or_library(text.split()):
        return problem
    lines = [words for words in map(str.split, text.splitlines()) if words and not words[0].startswith(("|", "//"))]
    if not lines or lines[0][0] == "<":
        raise ValueError(f"{path}: not in Knuth's format or OR-Library's")
    items, *options = lines
    bar = items.index("|") if "|" in items else len(items)
    return Problem(items[:bar], options, items[bar + 1 :])
