"""Random small models, against brute force, through every question."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import pytest

import dlx

Values = dlx.Assignment
Check = Callable[[Values], bool]
Rule = tuple[dlx.Constraint, Check]

POOLS: list[Sequence[Any]] = [
    range(2),
    range(2),
    range(4),
    range(1, 7),
    range(-3, 4),
    [0, 9, 10, 31, 32, 63],
    [1, 62, 63, 64, 65, 10**12],
    ["a", "b", (1, 2), None, 1, 0, 2.5, 2**70],
]


def pieces(points: Iterable[Any], edges: Iterable[tuple[Any, Any]]) -> int:
    piece = {point: point for point in points}
    for one, other in edges:
        if one in piece and other in piece:
            piece = {point: piece[one] if its == piece[other] else its for point, its in piece.items()}
    return len(set(piece.values()))


class RandomModel:
    """A model, and beside it what it means."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.model = dlx.Model()
        self.domains: dict[dlx.Variable, list[Any]] = {}
        self.costs: list[Callable[[Values], int]] = []
        self.checks: dict[str, Check] = {}
        if self.random.random() < 0.25:
            self.add_cover()
        pools = self.random.sample(POOLS, self.random.randint(1, 3))
        while math.prod(map(len, self.domains.values())) < 60 and len(self.domains) < 9:
            pool = self.random.choice(pools) if self.random.random() < 0.95 else range(-5, self.random.randint(58, 66))
            values = self.random.sample(
                pool, len(pool) if self.random.random() < 0.5 else self.random.randint(1, len(pool))
            )
            self.domains[self.model.variable(values)] = values
        for _ in range(self.random.randint(1, 4)):
            constraint, check = self.rule()
            self.checks[constraint.name] = check
        for _ in range(self.random.randint(0, 3)):
            self.add_cost()

    def some(self, fits: Callable[[Any], bool] = lambda value: True, most: int = 4) -> list[dlx.Variable]:
        """With repeats, now and then."""
        pool = [variable for variable, values in self.domains.items() if all(map(fits, values))]
        count = self.random.randint(min(len(pool), 1), min(len(pool), most))
        return self.random.choices(pool, k=count) if self.random.random() < 0.2 else self.random.sample(pool, count)

    def integers(self, low: int = -(2**50), high: int = 2**50, most: int = 5) -> list[dlx.Variable]:
        return self.some(lambda value: isinstance(value, int) and low <= value <= high, most)

    def any_values(self) -> Values:
        return {variable: self.random.choice(values) for variable, values in self.domains.items()}

    def rule(self) -> Rule:
        kinds = [self.all_different, self.table, self.relate, self.sum, self.sum, self.occurs, self.automaton]
        return self.random.choice([*kinds, self.loop, self.connected, self.any_of, self.own])()

    def all_different(self) -> Rule:
        xs = list(dict.fromkeys(self.some(most=5)))
        return self.model.all_different(xs), lambda at: len({at[x] for x in xs}) == len(xs)

    def table(self) -> Rule:
        xs = self.some()
        rows = [
            [self.random.choice([*self.domains[x], 5]) for x in xs] for _ in range(self.random.choice([0, 9, 30, 150]))
        ]
        return self.model.table(xs, rows), lambda at: [at[x] for x in xs] in rows

    def predicate(self) -> Callable[..., bool]:
        memory: dict[Any, bool] = {}
        chance = random.Random(self.random.random())
        return lambda *values: memory.setdefault(values, chance.random() < 0.7)

    def relate(self) -> Rule:
        xs, suits = self.some(most=2), self.predicate()
        return self.model.relate(xs, suits), lambda at: suits(*(at[x] for x in xs))

    def total(self, amount: Callable[[Values], int]) -> tuple[Any, Callable[[Values], tuple[float, float]]]:
        if self.random.random() < 0.25 and (ys := self.integers()):
            return ys[0], lambda at: (at[ys[0]], at[ys[0]])
        low, high = sorted(amount(self.any_values()) for _ in range(2))
        return self.random.choice(
            [
                (low, lambda at: (low, low)),
                ((low, high), lambda at: (low, high)),
                ((None, high), lambda at: (-math.inf, high)),
                ((low, None), lambda at: (low, math.inf)),
            ]
        )

    def bounded(self, add: Callable[..., dlx.Constraint], amount: Callable[[Values], int], is_priced: bool) -> Rule:
        total, bounds = self.total(amount)
        under, over = (self.random.choice([None, 0, 1, 3]) if is_priced else None for _ in range(2))
        if is_priced and isinstance(total, dlx.Variable) and max(self.domains[total]) > 100:
            under = over = None

        def misses(at: Values) -> tuple[int, int]:
            low, high = bounds(at)
            return int(max(low - amount(at), 0)), int(max(amount(at) - high, 0))

        def holds(at: Values) -> bool:
            return all(miss == 0 or price is not None for miss, price in zip(misses(at), (under, over), strict=True))

        self.costs.append(lambda at: misses(at)[0] * (under or 0) + misses(at)[1] * (over or 0))
        return add(total, under=under, over=over), holds

    def sum(self, is_priced: bool = False) -> Rule:
        xs = self.integers(high=100) if is_priced else self.integers()
        weights = [self.random.choice([1, 1, -1, 2, -3, 0, 7]) for _ in xs] if self.random.random() < 0.5 else None

        def amount(at: Values) -> int:
            return sum(at[x] * weight for x, weight in zip(xs, weights or [1] * len(xs), strict=True))

        return self.bounded(lambda total, **prices: self.model.sum(xs, total, weights, **prices), amount, is_priced)

    def occurs(self, is_priced: bool = False) -> Rule:
        xs, values = self.some(most=6), list(self.any_values().values())[:2]
        return self.bounded(
            lambda times, **prices: self.model.occurs(xs, values, times, **prices),
            lambda at: sum(at[x] in values for x in xs),
            is_priced,
        )

    def automaton(self) -> Rule:
        xs, accepting = self.some(most=6), self.random.sample("pqr", self.random.randint(1, 2))
        alphabet = dict.fromkeys(value for x in xs for value in self.domains[x])
        steps = [step for step in itertools.product("pqr", alphabet, "pqr") if self.random.random() < 0.4]
        known = set(steps)

        def accepts(at: Values) -> bool:
            states = {"p"}
            for x in xs:
                states = {after for before in states for after in "pqr" if (before, at[x], after) in known}
            return not states.isdisjoint(accepting)

        return self.model.automaton(xs, "p", steps, accepting), accepts

    def edges(self, points: int, xs: list[dlx.Variable]) -> dict[tuple[int, int], dlx.Variable]:
        pairs = list(itertools.combinations(range(points), 2))
        self.random.shuffle(pairs)
        return dict(zip(pairs, xs + xs[: self.random.randint(0, 3)], strict=False))

    def loop(self) -> Rule:
        edges = self.edges(self.random.randint(3, 6), self.integers(0, 1, most=9))

        def is_cycle(at: Values) -> bool:
            used = [pair for pair in edges if at[edges[pair]]]
            degrees = Counter(itertools.chain(*used))
            return set(degrees.values()) == {2} and pieces(degrees, used) == 1

        return self.model.loop(edges), is_cycle

    def connected(self) -> Rule:
        points = dict(enumerate(self.integers(0, 63, most=6)))
        edges = self.edges(len(points), self.integers(0, 63, most=6))
        all_points, all_edges = (self.random.random() < chance for chance in (0.2, 0.5))

        def is_one_piece(at: Values) -> bool:
            there = [point for point in points if all_points or at[points[point]]]
            return pieces(there, [pair for pair in edges if all_edges or at[edges[pair]]]) <= 1

        return self.model.connected(
            list(points) if all_points else points, list(edges) if all_edges else edges
        ), is_one_piece

    def any_of(self) -> Rule:
        each = [[self.rule() for _ in range(self.random.randint(1, 2))] for _ in range(self.random.randint(1, 3))]
        added = self.model.any_of([[constraint for constraint, _ in rules] for rules in each])
        return added, lambda at: any(all(check(at) for _, check in rules) for rules in each)

    def own(self) -> Rule:
        xs, suits = self.some(most=2), self.predicate()

        def holds(at: Values) -> bool:
            return suits(*(at[x] for x in xs))

        def narrow(left: dict[dlx.Variable, list[Any]]) -> Iterable[tuple[dlx.Variable, Any]]:
            rows = [dict(zip(left, row, strict=True)) for row in itertools.product(*left.values())]
            kept = {pair for row in filter(holds, rows) for pair in row.items()}
            return [(x, value) for x in left for value in left[x] if (x, value) not in kept]

        if self.random.random() < 0.5:
            return self.model.constraint(xs, narrow=narrow), holds
        return self.model.constraint(self.domains, lambda at: None if holds(at) else xs), holds

    def add_cover(self) -> None:
        low, high = self.random.choice([(1, 1), (0, 1), (1, 2)])
        self.model.primary(["p", "q"], (low, high))
        self.model.secondary(["s"])
        options: dict[dlx.Variable, dict[str, Any]] = {}
        for _ in range(self.random.randint(3, 6)):
            uses = {
                item: self.random.choice([None, 1, 2]) if item == "s" else None
                for item in self.random.sample("pqs", self.random.randint(1, 2))
            }
            options[self.model.option(uses)] = uses
        self.domains.update({option: [0, 1] for option in options})

        def held(item: str, at: Values) -> list[Any]:
            return [uses[item] for option, uses in options.items() if at[option] and item in uses]

        self.checks["item 'p'"] = lambda at: low <= len(held("p", at)) <= high
        self.checks["item 'q'"] = lambda at: low <= len(held("q", at)) <= high
        self.checks["item 's'"] = lambda at: len(held("s", at)) < 2 or set(held("s", at)) in ({1}, {2})

    def add_cost(self) -> None:
        if self.random.random() < 0.4:
            constraint, check = self.random.choice([self.sum, self.occurs])(True)
            self.checks[constraint.name] = check
        elif self.random.random() < 0.5 and (xs := self.integers(high=100)):
            weight = self.random.randint(-3, 3)
            self.model.add_cost(xs[0], weight)
            self.costs.append(lambda at: at[xs[0]] * weight)
        else:
            x = self.some()[0]
            prices = {value: self.random.randint(-5, 9) for value in self.domains[x][1:]}
            self.model.add_cost(x, prices)
            self.costs.append(lambda at: prices.get(at[x], 0))

    def solutions(self, names: Iterable[str]) -> list[Values]:
        found = [dict(zip(self.domains, row, strict=True)) for row in itertools.product(*self.domains.values())]
        for name in names:
            found = list(filter(self.checks[name], found))
        return found

    def cost(self, at: Values) -> int:
        return sum(part(at) for part in self.costs)


def bag(solutions: Iterable[Values]) -> Counter[Any]:
    return Counter(frozenset(solution.items()) for solution in solutions)


def compare(seed: int) -> None:
    case = RandomModel(seed)
    model, expected = case.model, case.solutions(case.checks)
    threads, maximize = 1 + seed % 2, seed % 3 == 0
    assert model.count(threads=threads) == len(expected)
    assert bag(model.solutions(threads=threads, seed=seed % 5)) == bag(expected)
    assert model.first() in expected if expected else model.first() is None
    drawn = model.sample(2, seed=seed)
    assert len(drawn) == (2 if expected else 0) and all(each in expected for each in drawn)
    assert {x: set(values) for x, values in model.viable().items()} == {
        x: {at[x] for at in expected} for x in case.domains
    }

    best = model.best(maximize=maximize, top=3, threads=threads)
    ranking = [] if best is None else [(best.solution, best.cost), *best.runners_up]
    assert [cost for _, cost in ranking] == sorted(map(case.cost, expected), reverse=maximize)[:3]
    assert all(solution in expected and case.cost(solution) == cost for solution, cost in ranking)

    reason = model.why()
    assert (reason is None) == bool(expected)
    if reason is not None:
        names = set(map(str, reason.conflict))
        assert not case.solutions(names) and all(case.solutions(names - {name}) for name in names)
        assert all(name in reason.text for name in names)

    try:
        problem = model.problem()
    except ValueError as error:
        assert str(error).partition(":")[0] in case.checks
        return
    assert bag(map(model.decode, problem.solutions())) == bag(expected)


@pytest.mark.parametrize("seed", range(200))
def test_every_question_agrees_with_brute_force(seed: int) -> None:
    compare(seed)
