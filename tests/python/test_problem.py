"""Every question against brute force, the ways to give a problem, and what is refused."""

import math
import pickle
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any

import pytest

import dlx

PUZZLES = Path(__file__).parents[2] / "puzzles/cover"


class Case:
    """A random problem with labels, colours, bounds and decimal costs."""

    def __init__(self, seed: int) -> None:
        random = Random(seed)
        self.bounds = {item: random.choice([(1, 1), (1, 1), (0, 1), (1, 2), (1, None), (2, 2)]) for item in "abcd"}
        self.primary = {f"o{n}": random.sample("abcd", random.randint(1, 2)) for n in range(10)}
        self.colour = {label: random.choice([None, None, "red", 0]) for label in self.primary}
        self.costs = {label: Fraction(random.randint(-300, 900), 100) for label in self.primary}
        options: dict[str, list[Any]] = {
            label: items + ([] if self.colour[label] is None else [{("s", 1): self.colour[label]}])
            for label, items in self.primary.items()
        }
        self.problem = dlx.Problem(options, list("abcd"), [("s", 1)], self.costs, bounds=self.bounds)
        subsets = [list(chosen) for size in range(11) for chosen in combinations(self.primary, size)]
        self.packings = [chosen for chosen in subsets if self.fits(chosen)]
        self.solutions = sorted(chosen for chosen in self.packings if not self.uncovered(chosen))

    def held(self, chosen: list[str]) -> Counter[str]:
        return Counter(item for label in chosen for item in self.primary[label])

    def fits(self, chosen: list[str]) -> bool:
        within = all(times <= (self.bounds[item][1] or math.inf) for item, times in self.held(chosen).items())
        return within and len({self.colour[label] for label in chosen} - {None}) <= 1

    def uncovered(self, chosen: list[str]) -> Counter[str]:
        return Counter({item: low for item, (low, _) in self.bounds.items()}) - self.held(chosen)

    def cost(self, chosen: list[str]) -> float:
        return float(sum(self.costs[label] for label in chosen))


@pytest.fixture(scope="module")
def cases() -> list[Case]:
    made = [Case(seed) for seed in range(40)]
    assert {bool(case.solutions) for case in made} == {False, True}
    return made


def test_finds_and_counts_the_solutions(cases: list[Case]) -> None:
    for case in cases:
        assert sorted(case.problem.solutions()) == sorted(case.problem.solutions(threads=2)) == case.solutions
        assert case.problem.count() == len(case.solutions)
        assert case.problem.first() in case.solutions if case.solutions else case.problem.first() is None
        assert set(case.problem.viable()) == set().union(*case.solutions)
        assert (case.problem.why() is None) == bool(case.solutions)


def test_heeds_forced_and_forbidden_options(cases: list[Case]) -> None:
    for case in cases:
        wanted = [solution for solution in case.solutions if "o1" in solution and "o2" not in solution]
        assert sorted(case.problem.solutions(forced=iter(["o1"]), forbidden={"o2"})) == wanted


def test_ranks_in_the_callers_units(cases: list[Case]) -> None:
    for case in cases:
        for maximize in False, True:
            costs = sorted(map(case.cost, case.solutions), reverse=maximize)
            best = case.problem.best(maximize=maximize, top=3)
            assert (best is None) == (not costs)
            if best:
                assert best.optimal and best.bound == best.cost == case.cost(best.solution)
                assert [best.cost, *(cost for _, cost in best.runners_up)] == costs[:3]
                assert case.problem.best(maximize=maximize, better_than=best.cost) is None
                assert case.problem.best(maximize=maximize, better_than=best.cost + (-0.001 if maximize else 0.001))


def test_improves_on_a_start(cases: list[Case]) -> None:
    heard: list[tuple[list[str], float]] = []
    for case in filter(lambda case: case.solutions, cases):
        heard.clear()
        worst = max(case.solutions, key=case.cost)
        case.problem.best(start=worst, on_improvement=lambda solution, cost: heard.append((solution, cost)))
        costs = [cost for _, cost in heard]
        assert costs == sorted(set(costs), reverse=True) == [case.cost(solution) for solution, _ in heard]
        assert heard[0][0] == worst and costs[-1] == min(map(case.cost, case.solutions))


def test_finds_the_cheapest_partial_cover(cases: list[Case]) -> None:
    for case in cases:
        found = case.problem.partial()
        assert found and found.cost == min(case.uncovered(chosen).total() for chosen in case.packings)
        assert found.uncovered == case.uncovered(found.solution)

        allowed = [(chosen, case.uncovered(chosen)) for chosen in case.packings if not case.uncovered(chosen)["a"]]
        totals = [case.cost(chosen) + short.total() + 1.125 * short["b"] for chosen, short in allowed]
        found = case.problem.partial(must=["a"], prices={"b": 2.125}, with_costs=True)
        assert (found and found.cost) == (pytest.approx(min(totals)) if totals else None)


def test_overlaps_only_when_asked() -> None:
    problem = dlx.Problem(["xy", "yz"])
    assert [found and found.cost for found in (problem.partial(), problem.partial(overlap=True))] == [1, 0]


def test_samples_evenly_and_repeatably() -> None:
    problem = dlx.Problem(["ab", "a", "b", "b"])
    drawn = problem.sample(900, seed=1)
    assert drawn == problem.sample(900, seed=1) != problem.sample(900, seed=2)
    tally = Counter(map(tuple, drawn))
    assert tally.keys() == {(0,), (1, 2), (1, 3)} and min(tally.values()) > 240
    assert problem.sample(0) == dlx.Problem(["xy", "yz"]).sample() == []


def test_counts_beyond_64_bits() -> None:
    count = dlx.Problem([[item] for item in range(100) for _ in range(3)]).count()
    assert type(count) is int and count == 3**100


def test_tells_an_empty_solution_from_none() -> None:
    assert dlx.Problem([]).first() == []
    assert dlx.Problem([], primary=["a"]).first() is None


def test_warns_of_options_that_are_never_chosen() -> None:
    with pytest.warns(UserWarning, match="option 'B' and 1 more will never"):
        assert dlx.Problem({"A": "a", "B": "s", "C": ""}, secondary=["s"]).count() == 1


def test_gives_reasons_in_the_callers_items() -> None:
    reason = dlx.Problem([["tea"]], primary=["tea", ("jam", 2)]).why()
    assert "('jam', 2)" in str(reason)


def test_keeps_costs_exact() -> None:
    def total(*costs: Any) -> float:
        best = dlx.Problem([[number] for number in range(len(costs))], costs=costs).best()
        assert best
        return best.cost

    assert total(0.1, 0.2) == total(Decimal("0.1"), Fraction(1, 5)) == 0.3
    assert total(2**60, 1) == 2**60 + 1
    with pytest.warns(UserWarning, match="rounded"):
        assert total(1e6 / 3, 1e-9 / 3) == pytest.approx(1e6 / 3)


def test_reads_files(tmp_path: Path) -> None:
    assert dlx.read(PUZZLES / "queens-8.dlx").count() == 92
    file = tmp_path / "crews.csv"
    file.write_bytes(b"\xef\xbb\xbfa,b,cost\r\n1,0,1\r\n0,1,0\r\n1,1,1\r\n")
    assert dlx.read(file).items == ("a", "b")
    assert dlx.read(str(file), cost_column="cost", bounds=(1, None)).count() == 5
    file.write_text("3 3\n1 2 1 2\n1 2 2 3\n1 2 1 3\n")
    assert [dlx.read(file, format=name).count() for name in ("orlib", "rail")] == [0, 4]
    file.write_text("a b\na\nb c\n")
    with pytest.raises(dlx.ParseError, match=r"crews.csv:3: .*'c'") as caught:
        dlx.read(file)
    assert (caught.value.file, caught.value.line) == (str(file), 3)
    with pytest.raises(FileNotFoundError):
        dlx.read(tmp_path / "missing")


make: Any = dlx.Problem
small: Any = dlx.Problem({"A": "xy", "B": "x", "C": "y"})


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: make("ab"), TypeError, "options must be"),
        (lambda: make([1, 2]), TypeError, "option 0: .*not iterable"),
        (lambda: make({"A": [[1]]}), TypeError, "option 'A': unhashable"),
        (lambda: make({"A": "xx"}), ValueError, "option 'A'.*'x'"),
        (lambda: make(["a b"]), ValueError, "split"),
        (lambda: make([[1, 0, 0], [0, 1, 1]]), ValueError, "NumPy array"),
        (lambda: make(["ab"], primary=["a"]), ValueError, "'b' is neither"),
        (lambda: make(["ab"], ["a"], ["a", "b"]), ValueError, "'a' is both"),
        (lambda: make([["a", "s:red"]], secondary=["s"]), ValueError, "colour is given as"),
        (lambda: make([[{"a": "red"}]], ["a"]), ValueError, "'a'.*colour|colour.*'a'"),
        (lambda: make(["a"], secondary="oven"), TypeError, "secondary must be a collection"),
        (lambda: make(["a"], costs=[1, 2]), ValueError, "2 costs for 1"),
        (lambda: make(["a"], costs=["1"]), TypeError, "must be a number"),
        (lambda: make(["a"], costs=[math.nan]), ValueError, "finite"),
        (lambda: make(["a"], costs=[2**70]), ValueError, "64 bits"),
        (lambda: make(["a"], costs={}), ValueError, "option 0 has none"),
        (lambda: make(["a"], bounds=(2, 1)), ValueError, "upper bound"),
        (lambda: make(["a"], bounds={"b": 1}), ValueError, "no item 'b'"),
        (lambda: small.count(timeout=1), TypeError, "'timeout'"),
        (lambda: small.count(threads=-1), ValueError, "threads"),
        (lambda: small.count(time_limit=math.nan), ValueError, "time_limit"),
        (lambda: small.solutions(forced=["Z"]), ValueError, "forced: there is no option 'Z'"),
        (lambda: small.best(start=["A", "B"]), ValueError, "start is no solution.*'x'"),
        (lambda: small.best(gap=5), ValueError, "gap"),
        (lambda: small.best(on_improvement=1), TypeError, "on_improvement"),
        (lambda: small.partial(prices={"x": -1}), ValueError, "price"),
        (lambda: small.export("never-written", "mps"), ValueError, "to must be one of"),
        (lambda: dlx.read(PUZZLES / "tea.dlx", format="csv"), ValueError, "format must be one of"),
    ],
)
def test_names_the_cause_of_bad_input(call: Callable[[], object], kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind, match=cause):
        call()


def test_takes_none_for_a_setting_that_is_not_given() -> None:
    problem = dlx.Problem(["xy", "z"])
    assert problem.first(seed=None, threads=None, forced=None, forbidden=None) == [0, 1]
    assert len({problem.sample(seed=None)[0][0] for problem in [dlx.Problem(["x"] * 1000)] * 5}) > 1


def test_names_the_cause_in_the_callers_terms() -> None:
    assert dlx.Problem(["xy", "z"]).best(start=[0, 0, 1]) == dlx.Best([0, 1], 0, 0, True, [])
    with pytest.raises(TypeError, match="a set has no order"):
        dlx.Problem(["x", "x"], costs={5, 3})
    with pytest.raises(ValueError, match="with 15 decimals, the prices may add up to 4000 at most"):
        dlx.Problem(["x"], costs=[0.123456789012345]).partial(prices={"x": 10_000}, with_costs=True)


MENU = {
    "high tea": ["tea", ("cake", 1), {7: "very hot"}],
    "tea": ["tea"],
    "scone": [("cake", 1), {7: "very hot"}],
    "ice": [("cake", 1), {7: "very_hot"}],
    "bun": [("cake", 1), 7],
}


def menu() -> dlx.Problem[str]:
    return dlx.Problem(MENU, bounds={("cake", 1): (1, 2)}, costs=[4.5, 1, 3, 2.25, 9])


def test_takes_a_coloured_item_for_secondary() -> None:
    declared = dlx.Problem(MENU, secondary=[7])
    for problem in dlx.Problem(MENU), dlx.Problem(dict(reversed(MENU.items())), primary=["tea", ("cake", 1)]):
        assert set(map(frozenset, problem.solutions())) == set(map(frozenset, declared.solutions()))


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_pickles_problems_and_answers(protocol: int) -> None:
    for problem in menu(), dlx.read(PUZZLES / "tea.dlx"), dlx.Problem([]):
        same = pickle.loads(pickle.dumps(problem, protocol))
        assert (same.items, same.labels) == (problem.items, problem.labels)
        assert list(map(same.option, same.labels)) == list(map(problem.option, problem.labels))
        assert sorted(same.solutions()) == sorted(problem.solutions())
        assert same.best(top=9, threads=1) == problem.best(top=9, threads=1)
    for answer in menu().best(), menu().partial(), menu().estimate(work_limit=99), dlx.Problem(["xy", "yz"]).why():
        assert pickle.loads(pickle.dumps(answer, protocol)) == answer
    with pytest.raises(TypeError, match="iterator"):
        pickle.dumps(menu().solutions(), protocol)


def test_writes_what_reads_back(tmp_path: Path) -> None:
    for problem in menu(), dlx.read(PUZZLES / "tea.dlx"), dlx.Problem([[1, 0], [0], [1]], costs=[3, 1, 1]):
        problem.write(tmp_path / "file")
        same = dlx.read(tmp_path / "file")
        assert sorted([problem.labels[n] for n in each] for each in same.solutions()) == sorted(problem.solutions())
        cheapest, expected = same.best(), problem.best()
        assert cheapest and expected and cheapest.cost == expected.cost
    menu().write(tmp_path / "file")
    assert dlx.read(tmp_path / "file").items == ("tea", "cake.1", "i7")


def test_exports(tmp_path: Path) -> None:
    menu().export(tmp_path / "cnf", "cnf")
    menu().export(tmp_path / "lp", "lp")
    assert "\np cnf " in (tmp_path / "cnf").read_text()
    assert "+ 4.5 x1 + 1 x2" in (tmp_path / "lp").read_text()


def test_estimates_a_tree_that_is_the_same_everywhere() -> None:
    problem = dlx.Problem([[item] for item in range(30) for _ in range(3)])
    assert problem.estimate(work_limit=3000).solutions.expected == pytest.approx(3**30, rel=0.2)
