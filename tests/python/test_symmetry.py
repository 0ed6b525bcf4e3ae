import pytest

import dlx

SQUARE = dlx.Problem(
    {"ab": ["a", "b"], "bc": ["b", "c"], "cd": ["c", "d"], "da": ["d", "a"], "ac": ["a", "c"], "bd": ["b", "d"]},
    costs=[1, 1, 1, 1, 2, 2],
)


def test_the_group_is_in_the_callers_names():
    group = SQUARE.symmetry_group()
    assert group.order == 8
    assert SQUARE.count_distinct(group.generators) == 2
    assert SQUARE.invariant(group.generators) == [["ac", "bd"]]


def test_classes():
    assert sorted(own for _, own in SQUARE.distinct()) == [4, 8]
    assert len(SQUARE.distinct(most=1)) == 1
    assert [(cost, own) for _, cost, own in SQUARE.best_distinct(top=5)] == [(2, 4), (4, 8)]
    assert SQUARE.count_distinct([{"a": "c", "c": "a", "b": "d", "d": "b"}]) == 3


def test_colours_may_move():
    lamps = dlx.Problem([["a", {"x": True}], ["a", {"x": "off"}]])
    assert lamps.count_distinct([dlx.Symmetry(colours={True: "off", "off": True})]) == 1
    assert lamps.symmetry_group().generators[0].colours == {True: "off", "off": True}


def test_what_is_no_symmetry_is_refused():
    with pytest.raises(ValueError, match="symmetry"):
        SQUARE.count_distinct([{"a": "b", "b": "a"}])
