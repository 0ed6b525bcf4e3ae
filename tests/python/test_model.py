"""Models: their values, errors and limits."""

import copy
import enum
import gc
import itertools
import os
import pickle
import random
import signal
import threading
import weakref
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import dlx


def latin_square(side: int, values: Any = None) -> tuple[dlx.Model, list[list[dlx.Variable]]]:
    model = dlx.Model()
    rows = [[model.variable(values or range(side)) for _ in range(side)] for _ in range(side)]
    for line in [*rows, *zip(*rows, strict=True)]:
        model.all_different(line)
    return model, rows


def test_values_come_back_as_they_were_given() -> None:
    suit = enum.IntEnum("suit", "CLUBS")
    value: object
    for value in True, 1.0, 1, suit.CLUBS, "1", b"1", None, (1,), 0.5, float("inf"), 2**62, -(2**200), frozenset(), 1j:
        model = dlx.Model()
        model.variable([1, 0])
        x = model.variable([value])
        assert repr((model.first() or {})[x]) == repr(value)
        assert repr(model.viable()[x]) == repr([value])


def test_equal_values_are_one_value() -> None:
    model = dlx.Model()
    x, y = model.variable([False, True, 1, "a"]), model.variable([0, 1.0])
    model.all_different([x, y])
    model.sum([y], 1)
    assert model.viable() == {x: [False, "a"], y: [1]}


def test_any_range_serves() -> None:
    for values in range(0), range(5, 0, -2), range(-2, 2), range(2**63 - 2, 2**63 + 2), range(-(2**62), 2 - 2**62):
        model = dlx.Model()
        x = model.variable(values)
        assert sorted(solution[x] for solution in model.solutions()) == sorted(values)


def test_an_empty_model_has_one_solution_and_an_empty_variable_none() -> None:
    model = dlx.Model()
    assert (model.first(), model.count(), model.sample(), model.why(), model.problem().count()) == (
        {},
        1,
        [{}],
        None,
        1,
    )
    x = model.variable([], name="hole")
    model.add_cost(x)
    assert (model.first(), model.count(), model.best(), model.viable()) == (None, 0, None, {x: []})
    assert "hole" in str(model.why())


def test_a_priced_sum_is_blamed_for_its_firm_bound() -> None:
    model = dlx.Model()
    quota = model.sum([model.variable(range(3))], 5, over=1)
    reason = model.why()
    assert reason is not None and reason.conflict == [quota]


def test_large_domains() -> None:
    model = dlx.Model()
    x, y = model.variable(range(100_000)), model.variable(range(100_000))
    model.sum([x, y], 123_456)
    model.sum([x, y], 0, [1, -2])
    assert list(model.solutions()) == [{x: 82_304, y: 41_152}]


@pytest.mark.parametrize("seed", range(3))
def test_large_tables(seed: int) -> None:
    words = random.Random(seed).sample(list(itertools.product("abcdefghijkl", repeat=3)), 300)
    model = dlx.Model()
    a, b, c, d = (model.variable("abcdefghijklm") for _ in range(4))
    for letters in (a, b, c), (b, c, d), (c, d, a):
        model.table(letters, words)
    known = set(words)
    expected = [(p, q, r, s) for p, q, r in words for s in "abcdefghijkl" if {(q, r, s), (r, s, p)} <= known]
    assert sorted(tuple(each.values()) for each in model.solutions(seed=seed)) == sorted(expected) != []


def test_symbols_are_searched_as_well_as_integers() -> None:
    assert latin_square(4, "abcd")[0].count() == 576
    model = dlx.Model()
    model.all_different([model.variable("abcdefghijklmnop") for _ in range(17)])
    assert model.first(work_limit=10) is None


def test_samples_are_uniform() -> None:
    model = dlx.Model()
    x, y = model.variable(range(4)), model.variable(range(4))
    model.relate([x, y], lambda one, other: one < other)
    times = Counter((each[x], each[y]) for each in model.sample(6000, seed=1))
    assert len(times) == 6 and all(880 < count < 1120 for count in times.values())


def test_any_of_takes_alternatives_as_max_does() -> None:
    for spread in True, False:
        model = dlx.Model()
        x, y = model.variable(range(3)), model.variable(range(3))
        alternatives: Any = [model.sum([x], 0), [model.sum([x], 1), model.sum([y], 1)]]
        model.any_of(*alternatives) if spread else model.any_of(alternatives)
        assert model.count() == 4


def test_variables_may_be_their_own_points() -> None:
    model = dlx.Model()
    xs = [model.variable([0, 1]) for _ in range(4)]
    model.connected(xs, itertools.pairwise(xs))
    assert model.count() == 11


MISTAKES: list[tuple[Callable[[Any, Any, Any], object], type[Exception], str]] = [
    (lambda m, x, s: m.variable(5), TypeError, "variable x3: values must be a collection"),
    (lambda m, x, s: m.variable([[1]], name="v"), TypeError, "variable v: unhashable"),
    (lambda m, x, s: m.variable(range(10**12)), ValueError, "variable x3: the model would hold over"),
    (lambda m, x, s: m.variable(range(0, 10**30, 2)), ValueError, "variable x3: the model would hold over"),
    (lambda m, x, s: m.variable(itertools.count()), ValueError, "variable x3: an iterator may give at most"),
    (lambda m, x, s: m.all_different([x, x]), ValueError, "all_different 1: a variable is given twice"),
    (lambda m, x, s: m.all_different([x, 3], name="row"), TypeError, "row: 3 is not a variable"),
    (lambda m, x, s: m.all_different([[x]]), TypeError, r"all_different 1: \[x1\] is not a variable"),
    (lambda m, x, s: m.all_different(x), TypeError, "all_different 1: variables must be a collection"),
    (
        lambda m, x, s: m.all_different([dlx.Model().variable([1])]),
        ValueError,
        "all_different 1: x1 belongs to another",
    ),
    (lambda m, x, s: m.table([x, s], [(1, "a"), (1,)]), ValueError, r"table 1: the row \(1,\) needs a value for each"),
    (lambda m, x, s: m.table([x], [1, 2]), TypeError, "table 1: 'int' object is not iterable"),
    (lambda m, x, s: m.table({x, s}, []), TypeError, "table 1: variables: a set has no order"),
    (lambda m, x, s: m.relate([x] * 8, max), ValueError, "relate 1: its variables have over"),
    (lambda m, x, s: m.relate([x], None), TypeError, "relate 1: predicate must be a function"),
    (lambda m, x, s: m.relate([x], lambda value: 1 / value), ZeroDivisionError, "division"),
    (lambda m, x, s: m.sum([x, s], 3), TypeError, "sum 1: the values of x2 must be integers"),
    (lambda m, x, s: m.sum([x], s), TypeError, "sum 1: the values of x2 must be integers"),
    (lambda m, x, s: m.sum([x], 1.5), TypeError, "sum 1: a total must be an integer"),
    (lambda m, x, s: m.sum([x], 2**64), ValueError, "sum 1: a total must be from"),
    (lambda m, x, s: m.sum([x], (3, 2), name="cage"), ValueError, "cage: its lower bound is above"),
    (lambda m, x, s: m.sum([x], (1, 2, 3)), ValueError, "sum 1: a total is a number, a pair"),
    (lambda m, x, s: m.sum([x], 1, []), ValueError, "sum 1: there are 0 weights for 1"),
    (lambda m, x, s: m.sum([x], 1, [2**62]), ValueError, "sum 1: a value times its weight is too large"),
    (lambda m, x, s: m.sum([x], 1, over=-1), ValueError, "sum 1: over must be from 0"),
    (lambda m, x, s: m.occurs([s], "ab", 1), TypeError, "occurs 1: values must be a collection"),
    (lambda m, x, s: m.automaton([x], 0, [(0, 1)], [0]), ValueError, "automaton 1: not enough values"),
    (lambda m, x, s: m.loop({(0, 1): x}), ValueError, "loop 1: each edge needs a variable that is 0 or 1"),
    (lambda m, x, s: m.loop([(0, 1)]), TypeError, "loop 1: edges must be a dict"),
    (lambda m, x, s: m.connected({0: x}, [(0, 1)]), ValueError, "connected 1: an edge ends at 1, which is not"),
    (lambda m, x, s: m.any_of(x, x), TypeError, "any_of 1: x1 is not a constraint"),
    (lambda m, x, s: m.constraint([x]), ValueError, "constraint 1: it needs a function"),
    (lambda m, x, s: m.option(["tea"]), ValueError, "option x3: add the item 'tea' first"),
    (lambda m, x, s: m.add_cost(s, 2), TypeError, "the cost of x2: the values of x2 must be integers"),
    (lambda m, x, s: m.add_cost(x, 0.5), TypeError, "the cost of x1: a weight must be an integer"),
    (lambda m, x, s: m.first(forced=[1]), TypeError, "unexpected keyword argument 'forced'"),
    (lambda m, x, s: m.decode([0]), ValueError, "the options do not give one value to x2"),
    (lambda m, x, s: pickle.dumps(m, 0), TypeError, "a model cannot be pickled"),
]


@pytest.mark.parametrize(("mistake", "kind", "message"), MISTAKES)
def test_a_mistake_is_named_and_changes_nothing(mistake: Any, kind: type[Exception], message: str) -> None:
    model = dlx.Model()
    x, s = model.variable(range(10)), model.variable("ab")
    with pytest.raises(kind, match="^" + message):
        mistake(model, x, s)
    assert model.count() == 20 and repr(model) == "<dlx.Model with 2 variables and 0 constraints>"


def test_mistakes_in_options_name_the_item() -> None:
    model = dlx.Model()
    model.secondary(["oven"])
    model.primary(["tea"])
    for items in ["tea", "tea"], [{"tea": "hot"}]:
        with pytest.raises(ValueError, match=r"^option x1: .*item 'tea'"):
            model.option(items)
    with pytest.raises(ValueError, match="item 'oven' has been added before"):
        model.primary(["cake", "oven"])
    assert str(model.why()) == "This constraint cannot hold:\n  item 'tea'"


def test_a_problem_says_which_constraint_has_no_options() -> None:
    model, rows = latin_square(3)
    assert pickle.loads(pickle.dumps(model.problem())).count() == 12
    model.constraint(rows[0], lambda values: False, name="my rule")
    with pytest.raises(ValueError, match=r"^my rule: it has no form as options"):
        model.problem()


def test_a_problem_can_be_written_however_its_variables_are_named(tmp_path: Path) -> None:
    for names in [None] * 3, ["a b", "a b", None], ["", "|:", "é" * 5000]:
        model = dlx.Model()
        xs = [model.variable("pqr", name=name) for name in names]
        model.all_different(xs)
        model.relate(xs[:2], str.__lt__)
        problem = model.problem()
        assert len(set(problem.items)) == len(problem.items)
        problem.write(tmp_path / "model.dlx")
        assert dlx.read(tmp_path / "model.dlx").count() == 3


def test_a_search_and_a_copy_keep_the_model_as_it_was() -> None:
    model, rows = latin_square(3)
    solutions, twin = model.solutions(), copy.copy(model)
    model.sum([rows[0][0], model.variable([True])], 1)
    twin.sum(rows[0][:2], 3)
    assert (sum(1 for _ in solutions), model.count(), twin.count()) == (12, 4, 4)


def test_own_functions_live_as_long_as_they_are_needed() -> None:
    def evens() -> tuple[Any, Any]:
        model = dlx.Model()
        model.constraint([x := model.variable(range(6))], lambda values: bool(model) and values[x] % 2 == 1)
        return model.copy().solutions(), weakref.ref(model)

    solutions, model = evens()
    gc.collect()
    assert len(list(solutions)) == 3
    del solutions
    gc.collect()
    assert model() is None


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("question", ["first", "solutions", "count", "sample", "best", "viable", "why"])
def test_an_exception_from_an_own_constraint_is_raised_as_it_is(question: str, threads: int) -> None:
    model, rows = latin_square(5)
    nothing: dict[int, bool] = {}
    model.constraint(rows[2], lambda values: nothing[7])
    with pytest.raises(KeyError, match="7"):
        list(getattr(model, question)(threads=threads))


def test_an_own_constraint_keeps_to_its_variables() -> None:
    model, rows = latin_square(2)
    model.constraint(rows[0], lambda values: rows[1], name="nosy")
    with pytest.raises(ValueError, match=r"^nosy: x3 is not one of its variables"):
        model.first()


@pytest.mark.parametrize("has_own_constraint", [False, True])
@pytest.mark.parametrize("ask", [lambda model: model.count(threads=2), lambda model: all(model.solutions())])
def test_ctrl_c(ask: Callable[[dlx.Model], object], has_own_constraint: bool) -> None:
    model, rows = latin_square(9)
    if has_own_constraint:
        model.constraint(rows[0], narrow=lambda left: ())
    threading.Timer(0.03, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ask(model)


def test_limits_progress_and_checkpoints(tmp_path: Path) -> None:
    model, _ = latin_square(4)
    with pytest.raises(dlx.Stopped) as stopped:
        model.count(work_limit=300, threads=1, checkpoint=tmp_path / "saved")
    assert 0 < stopped.value.result < 576
    with pytest.raises(ValueError):
        latin_square(4, range(1, 5))[0].count(checkpoint=tmp_path / "saved")
    assert model.count(checkpoint=tmp_path / "saved") == 576

    def give_up(progress: dlx.Progress) -> None:
        raise OverflowError(progress.nodes)

    with pytest.raises(OverflowError):
        latin_square(9)[0].count(threads=1, on_progress=give_up)


def test_best_reports_improvements_and_takes_a_cutoff() -> None:
    model, rows = latin_square(4)
    for at, row in enumerate(rows):
        model.add_cost(row[at], at + 1)
    costs: list[int] = []
    best = model.best(maximize=True, on_improvement=lambda solution, cost: costs.append(cost))
    assert best is not None and (best.cost, best.bound, best.optimal) == (30, 30, True)
    assert costs == sorted(set(costs)) and costs[-1] == 30
    assert model.best(maximize=True, better_than=30) is None
