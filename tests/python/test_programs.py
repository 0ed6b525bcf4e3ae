"""0-1 programs from files, the relaxation, and column generation."""

import itertools
import pickle
import random
import runpy
from pathlib import Path

import pytest

import dlx

SOURCE = Path(__file__).parents[2]
BAG = "max\n 5 axe + 4 rope + 2.5 map - 1\nst\n 4 axe + 3 rope + 2 map <= 6\n some: axe + rope >= 1\nbin\n axe rope map"


def read(tmp_path, text, **keywords):
    (tmp_path / "program").write_text(text)
    return dlx.read(tmp_path / "program", **keywords)


def test_a_program_is_answered_in_its_own_names_and_sense(tmp_path):
    bag = pickle.loads(pickle.dumps(read(tmp_path, BAG)))
    assert bag.labels == ("axe", "rope", "map")
    assert sorted(bag.solutions()) == [["axe"], ["axe", "map"], ["rope"], ["rope", "map"]]
    assert bag.best(start=["rope"]) == dlx.Best(["axe", "map"], 6.5, 6.5, True, [])
    assert bag.best(maximize=False).cost == 3
    assert bag.best_distinct()[0][:2] == (["axe", "map"], 6.5)
    assert bag.viable(forced=["rope"]) == ["rope", "map"]
    assert bag.partial(forbidden=["axe", "rope"]).uncovered == {"some": 1}
    # It lies between the optimum and the relaxation of the rows as they are written.
    assert 6.5 <= bag.relax().bound <= 6.75
    bag.export(tmp_path / "again", "lp")
    assert dlx.read(tmp_path / "again", format="lp").best().cost == 6.5
    with pytest.raises(ValueError, match="no solution"):
        bag.best(start=["axe", "rope"])


def test_a_program_keeps_its_rows_and_variables(tmp_path):
    with pytest.raises(dlx.ParseError, match="'map' is continuous"):
        read(tmp_path, BAG.removesuffix(" map"))
    with pytest.raises(ValueError, match="bounds"):
        read(tmp_path, BAG, bounds=(0, 1))
    with pytest.raises(ValueError, match="helper"):
        read(tmp_path, BAG).with_options({"tent": ["some"]})


def test_the_relaxation_of_an_odd_cycle_takes_halves():
    problem = dlx.Problem({pair: pair for pair in ("xy", "yz", "xz", "x")}, costs=[1.5, 1.5, 1.5, 2])
    relaxed = problem.relax()
    assert relaxed.bound == pytest.approx(2.25)
    assert relaxed.prices == pytest.approx(dict.fromkeys("xyz", 0.75))
    assert relaxed.values == pytest.approx(dict.fromkeys(["xy", "yz", "xz"], 0.5))
    assert relaxed.reduced_costs == pytest.approx({"xy": 0, "yz": 0, "xz": 0, "x": 1.25})
    assert problem.relax(start=relaxed).iterations == 0
    assert problem.relax(forced=["x"]).bound == problem.relax(maximize=True).bound == pytest.approx(3.5)
    assert problem.relax(forbidden=["x", "xy"]) is None
    with pytest.raises(dlx.Stopped):
        problem.relax(time_limit=0)


def test_options_are_added_to_a_copy():
    problem = dlx.Problem([["a", {"oven": "hot"}], ["b", {"oven": "cold"}]], costs=[1, 2], bounds={"b": (1, 2)})
    grown = problem.with_options([["b", {"oven": "hot"}], ["b", {"oven": "warm"}], ["b"]], costs=[0.5, 1, 4])
    assert (problem.count(), grown.count(), grown.best().cost) == (0, 3, 1.5)
    assert grown.option(3) == ["b", {"oven": "warm"}]
    tea = dlx.read(SOURCE / "puzzles/cover/tea.dlx")
    assert tea.with_options([["jam", {"oven": "hot"}]]).first(forced=[0, 6]) is not None
    labelled = dlx.Problem({"A": "x"})
    for target, options, cause in (problem, [["c"]], "no item 'c'"), (labelled, {"A": "x"}, "already"):
        with pytest.raises(ValueError, match=cause):
            target.with_options(options)
    with pytest.raises(TypeError, match="dict"):
        labelled.with_options(["x"])


@pytest.mark.parametrize("seed", range(8))
def test_generated_patterns_bound_as_well_as_all_patterns(seed):
    optimize = pytest.importorskip("scipy.optimize")
    lengths = random.Random(seed).choices(range(15, 70), k=11)
    subsets = (each for each in itertools.product((0, 1), repeat=len(lengths)))
    patterns = [each for each in subsets if sum(itertools.compress(lengths, each)) <= 100]
    rows = [[-held for held in row] for row in zip(*patterns, strict=True)]
    bound, plan = runpy.run_path(SOURCE / "apps/examples/cutting.py")["cut"](lengths, 100)
    assert bound == pytest.approx(optimize.linprog([1] * len(patterns), rows, [-1] * len(lengths)).fun)
    assert sorted(itertools.chain(*plan)) == sorted(lengths) and max(map(sum, plan)) <= 100
    assert len(plan) < bound + 2
