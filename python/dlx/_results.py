"""The answers that are more than a solution or a number."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Label = TypeVar("Label", bound=Hashable)
Solution = TypeVar("Solution")


@dataclass(frozen=True)
class Ranking(Generic[Solution]):
    """The answer of `Model.best`."""

    solution: Solution
    cost: float
    #: No solution has a better cost.
    bound: float
    #: Whether it is proved that this one is the best.
    optimal: bool
    #: With `top`, the next best solutions in order, each with its cost.
    runners_up: list[tuple[Solution, float]]


class Best(Ranking[list[Label]]):
    """The answer of `Problem.best`: a `Ranking` of lists of options."""


@dataclass(frozen=True)
class Partial(Generic[Label]):
    """The answer of `Problem.partial`."""

    solution: list[Label]
    #: The items that it holds too seldom, and how many more times each should be held.
    uncovered: dict[Hashable, int]
    #: The prices paid, and under `with_costs` the costs of the options.
    cost: float
    #: No choice costs less.
    bound: float


@dataclass(frozen=True)
class Relaxation(Generic[Label]):
    """The answer of `Problem.relax`. Its figures are right up to the rounding of floats."""

    #: The cost of the best fractional solution, which no solution beats.
    bound: float
    #: By item. A new option can improve the bound only if its cost beats the sum of its items' prices.
    prices: dict[Hashable, float]
    #: By option: its cost less the prices.
    reduced_costs: dict[Label, float]
    #: The options that are taken, and what fraction of each.
    values: dict[Label, float]
    #: Of the simplex method.
    iterations: int
    _basis: tuple[list[int], list[int]] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Reason:
    """Why there is no solution: a counting argument or, failing that, a conflict. It prints as its `text`."""

    #: For people. The first line sums it up.
    text: str
    #: The argument gives these items a number, and the rest 0.
    numbers: dict[Hashable, int]
    #: Unless it is 0, each option sums to a multiple of this, and what the items need does not.
    modulus: int
    #: Primary items that cannot all be covered, or a model's constraints that cannot all hold.
    conflict: list[Hashable]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Symmetry(Generic[Label]):
    """A permutation that keeps a problem as it is. Each dict gives the images of what moves."""

    items: dict[Hashable, Hashable] = field(default_factory=dict)
    colours: dict[Hashable, Hashable] = field(default_factory=dict)
    #: If it is empty, it follows from the other two.
    options: dict[Label, Label] = field(default_factory=dict)


@dataclass(frozen=True)
class Group(Generic[Label]):
    """The answer of `Problem.symmetry_group`."""

    #: Symmetries that move the options alike count as one.
    order: int
    generators: list[Symmetry[Label]]


@dataclass(frozen=True)
class Forecast:
    """An expected figure, and a range that usually holds the truth."""

    expected: float
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """The answer of `Problem.estimate`: what visiting every solution would take, on one thread."""

    nodes: Forecast
    solutions: Forecast
    seconds: Forecast


@dataclass(frozen=True)
class Progress:
    """How far a search has come."""

    #: The part of the tree that is done, from 0 to 1, as if all branches were of one size.
    fraction: float
    solutions: int
    nodes: int
    seconds: float
    #: From `best`: the best cost so far, and a cost that no solution beats.
    cost: float | None
    bound: float | None
