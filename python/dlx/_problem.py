"""Exact-cover problems, and the questions that can be asked of them."""

import copy
import re
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Literal, Protocol, SupportsFloat, Unpack, overload

from . import _checks, _core
from ._checks import Bounds
from ._costs import cutoff, scaled, unscaled
from ._errors import blaming, finished, warn_of
from ._numbering import Numbering
from ._options import append_rows, rows_of, with_names
from ._results import Best, Estimate, Forecast, Group, Label, Partial, Reason, Relaxation, Symmetry
from ._settings import ALL_CORES, File, Settings, reporter, request, seed_at_random

Option = Iterable[Hashable | Mapping[Any, Hashable]]
Symmetries = Iterable[Symmetry[Any] | Mapping[Any, Any]]
#: Less of an option than this is rounding.
_SLIGHTEST_VALUE = 1e-9


class Matrix(Protocol):
    @property
    def shape(self) -> tuple[int, ...]: ...


class Problem(Generic[Label]):
    """An exact-cover problem. It never changes, so any number of threads may search it at once.

    `options` is a list of iterables of hashable items, a dict from labels to those, or a NumPy or SciPy matrix of 0 and
    1 with a row for each option, whose items are the numbers of its columns. A dict within an option gives colours, as
    in `["tea", {"oven": "hot"}]`. A solution is a list of indices or labels, in the order of the options.

    A solution holds each `primary` item once, and each `secondary` item at most once or in one colour. An item that
    has a colour anywhere is secondary, and by default all others are primary. `bounds` says otherwise how often they
    are held: `2`, `(0, 1)` or `(1, None)` for all primary items, or a dict of those for some. `costs` has a number for
    each option, in order or by label.

    Every search takes the keywords of `Settings`: time_limit, work_limit, memory_limit, threads, seed, forced,
    forbidden and on_progress. One that reaches a limit raises `Stopped`.
    """

    # What an MPS or LP file says beside its rows.
    _maximize = False
    _helper_items: Sequence[int] = ()

    @overload
    def __init__(
        self,
        options: Mapping[Label, Option],
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        costs: Iterable[SupportsFloat] | Mapping[Label, SupportsFloat] | None = None,
        *,
        bounds: Bounds | Mapping[Any, Bounds] | None = None,
    ) -> None: ...

    @overload
    def __init__(
        self: "Problem[int]",
        options: Iterable[Option] | Matrix,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        costs: Iterable[SupportsFloat] | Mapping[int, SupportsFloat] | None = None,
        *,
        bounds: Bounds | Mapping[Any, Bounds] | None = None,
    ) -> None: ...

    def __init__(
        self,
        options: Any,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        costs: Iterable[Any] | None = None,
        *,
        bounds: Bounds | Mapping[Any, Bounds] | None = None,
    ) -> None:
        rows = rows_of(options, primary, secondary)
        self._labels: Numbering[Label] = Numbering("option", rows.labels)
        self._items: Numbering[Hashable] = Numbering("item", rows.items)
        self._colours = rows.colours
        if costs is not None:
            rows.parts.costs, rows.parts.decimals = scaled("costs", _in_order(costs, self._labels))
            if len(rows.parts.costs) != len(rows.labels):
                raise ValueError(f"there are {len(rows.parts.costs)} costs for {len(rows.labels)} options")
        self._native = _core.Problem(rows.parts)
        self._set_bounds(bounds)
        self._warn_of_idle(0)

    @property
    def items(self) -> Sequence[Hashable]:
        """The items, primary and secondary."""
        return self._items.keys

    @property
    def labels(self) -> Sequence[Label]:
        """The labels of the options, or their indices."""
        return self._labels.keys[: -self._labels.hidden or None]

    def option(self, label: Label) -> list[Hashable | dict[Hashable, Hashable]]:
        """The items of an option, with `{item: colour}` for a coloured one."""
        uses = self._native.uses(self._labels.number("label", label))
        items = self._items.keys
        return [{items[item]: self._colours.get(colour, colour)} if colour else items[item] for item, colour in uses]

    def with_options(
        self,
        options: Mapping[Label, Option] | Iterable[Option] | Matrix,
        costs: Iterable[SupportsFloat] | Mapping[Label, SupportsFloat] | None = None,
    ) -> "Problem[Label]":
        """A copy with more options after its own, over the same items. They come in a dict if its own have labels."""
        if self._labels.hidden:
            raise ValueError("this program has helper options, so it takes no others")
        if isinstance(options, Mapping) == self._labels.is_by_index:
            raise TypeError("options must be a dict if the problem's own have labels, and otherwise not")
        rows = rows_of(options, None, ())
        own, by_index = self.labels, self._labels.is_by_index
        added = range(len(own), len(own) + len(rows.labels)) if by_index else rows.labels
        if not by_index and (taken := set(added).intersection(own)):
            raise ValueError(f"there is an option {taken.pop()!r} already")
        grown = copy.copy(self)
        grown._labels = Numbering("option", range(len(own) + len(added)) if by_index else (*own, *added))
        grown._colours = dict(self._colours)
        parts = self._native.parts()
        append_rows(parts, grown._colours, self._items, rows)
        more = (
            [0] * len(added)
            if costs is None
            else _checks.several("costs", _in_order(costs, Numbering("option", tuple(added))))
        )
        if len(more) != len(added):
            raise ValueError(f"there are {len(more)} costs for {len(added)} options")
        parts.costs, parts.decimals = scaled(
            "costs", [*(unscaled(cost, parts.decimals) for cost in parts.costs), *more]
        )
        grown._native = _core.Problem(parts)
        grown._warn_of_idle(len(own))
        return grown

    def __repr__(self) -> str:
        return f"<dlx.Problem with {len(self.items)} items and {len(self.labels)} options>"

    def first(self, **settings: Unpack[Settings]) -> list[Label] | None:
        """Any one solution, or None if there is none."""
        stopped, solution = _core.first(self._native, self._request(settings))
        return finished(stopped, None if solution is None else self._labels.keys_of(solution))

    def solutions(self, **settings: Unpack[Settings]) -> Iterator[list[Label]]:
        """Every solution, lazily. It searches only while it is asked for the next."""
        return map(self._labels.keys_of, _core.solutions(self._native, self._request(settings)))

    def count(self, *, checkpoint: File | None = None, **settings: Unpack[Settings]) -> int:
        """The number of solutions, found where possible without visiting them. By default it uses every core.

        It resumes from the file `checkpoint`, saves to it every minute and when it is stopped, and at last removes it.
        """
        return finished(*_core.count(self._native, self._request(settings, ALL_CORES, checkpoint=checkpoint)))

    def sample(self, draws: int = 1, **settings: Unpack[Settings]) -> list[list[Label]]:
        """So many solutions, drawn uniformly and independently, or none if there are none.

        Without a `seed`, it takes one from the module `random`.
        """
        seed_at_random(settings)
        asked = self._request(settings)
        if _checks.whole("draws", draws) == 0:
            return []
        stopped, drawn = _core.sample(self._native, draws, asked)
        return finished(stopped, list(map(self._labels.keys_of, drawn)))

    def best(
        self,
        *,
        maximize: bool | None = None,
        top: int = 1,
        better_than: float | None = None,
        gap: float = 0,
        start: Iterable[Label] | None = None,
        on_improvement: Callable[[list[Label], float], object] | None = None,
        checkpoint: File | None = None,
        **settings: Unpack[Settings],
    ) -> Best[Label] | None:
        """The cheapest solution, or the dearest, or None if there is none. By default it uses every core.

        `top` asks for so many of the best, and `better_than` only for those of a strictly better cost. The search ends
        once its bound is within the fraction `gap` of the cost found. It begins from `start`, a known solution, and
        calls `on_improvement(solution, cost)` for each that is better than all before it. `checkpoint` is as for
        `count`. It minimises by default, unless the problem's MPS or LP file says otherwise.
        """
        _checks.callback("on_improvement", on_improvement)
        decimals = self._native.cost_decimals()

        def costed(solution: list[int], cost: int) -> tuple[list[Label], float]:
            return self._labels.keys_of(solution), unscaled(cost, decimals)

        maximize = self._is_maximized(maximize)
        known = None if start is None else self._whole_start(start)
        stopped, ranking, bound = _core.best(
            self._native,
            maximize,
            _checks.whole("top", top, 1),
            None if better_than is None else cutoff(better_than, decimals, maximize),
            _checks.real("gap", gap),
            known,
            None if on_improvement is None else lambda solution, cost: on_improvement(*costed(solution, cost)),
            self._request(settings, ALL_CORES, checkpoint=checkpoint),
        )
        if not ranking:
            return finished(stopped, None)
        (solution, cost), *runners_up = (costed(*each) for each in ranking)
        return finished(stopped, Best(solution, cost, unscaled(bound, decimals), ranking[0][1] == bound, runners_up))

    def relax(
        self, *, maximize: bool | None = None, start: Relaxation[Label] | None = None, **settings: Unpack[Settings]
    ) -> Relaxation[Label] | None:
        """The best solution if options may be taken in part, and the items' prices; or None if even so there is none.

        It goes on from `start`, an earlier answer, which saves most of the work after `with_options`. A `work_limit`
        counts iterations of the simplex method. `maximize` is as for `best`.
        """
        if not isinstance(start, Relaxation | None):
            raise TypeError(f"start must be an answer of relax, not {type(start).__name__}")
        basis = start._basis if start else ([], [])
        stopped, found = _core.relax(self._native, self._is_maximized(maximize), *basis, self._request(settings))
        if found is None:
            return finished(stopped, None)
        bound, prices, reduced_costs, values, iterations, basis = found
        unit = 10.0 ** self._native.cost_decimals()
        return Relaxation(
            bound / unit,
            {item: price / unit for item, price in zip(self.items, prices, strict=True)},
            {label: cost / unit for label, cost in zip(self.labels, reduced_costs, strict=False)},
            {label: value for label, value in zip(self.labels, values, strict=False) if value > _SLIGHTEST_VALUE},
            iterations,
            basis,
        )

    def partial(
        self,
        *,
        must: Iterable[Hashable] = (),
        prices: Mapping[Any, SupportsFloat] | None = None,
        overlap: bool = False,
        with_costs: bool = False,
        **settings: Unpack[Settings],
    ) -> Partial[Label] | None:
        """The options that leave the fewest primary items uncovered. By default it uses every core.

        Items in `must` are covered as in any solution, and if they cannot be, the answer is None. The others are left
        out at their `prices`, which are 1 by default, and with `overlap` they may be covered too often. The options'
        own costs count only `with_costs`.
        """
        if prices is not None and not isinstance(prices, Mapping):
            raise TypeError("prices must be a dict from items to numbers")
        primary: dict[int, SupportsFloat] = dict.fromkeys(self._native.primary_items(), 1)
        priced = {self._items.number("prices", item): price for item, price in (prices or {}).items()}
        required = set(self._items.numbers("must", must))
        if others := required.union(priced).difference(primary):
            raise ValueError(f"item {self.items[min(others)]!r} is secondary, so it need not be covered")
        required.update(self._helper_items)
        waived = {item: price for item, price in (primary | priced).items() if item not in required}
        units, own_decimals = scaled("prices", waived.values())
        decimals = max(own_decimals, self._native.cost_decimals() if with_costs else 0)
        amounts = [unit * 10 ** (decimals - own_decimals) for unit in units]
        if min(amounts, default=0) < 0:
            raise ValueError("a price must be 0 or more")
        if max(amounts, default=0) > _core.max_total_cost:
            most = _core.max_total_cost // 10**decimals
            raise ValueError(f"with {decimals} decimals, the prices may add up to {most} at most; round the costs")
        asked = self._request(settings, ALL_CORES, decimals)
        stopped, choice, shortfalls, bound = _core.partial(
            self._native, list(waived), amounts, decimals, bool(overlap), bool(with_costs), asked
        )
        if choice is None:
            return finished(stopped, None)
        solution = self._labels.keys_of(choice[0])
        uncovered = {self.items[item]: times for item, times in shortfalls}
        return finished(stopped, Partial(solution, uncovered, unscaled(choice[1], decimals), unscaled(bound, decimals)))

    def symmetry_group(self, **settings: Unpack[Settings]) -> Group[Label]:
        """The symmetries that keep the costs, and the forced and the forbidden options."""
        stopped, order, found = _core.symmetry_group(self._native, self._request(settings))
        generators = [
            Symmetry(
                {self.items[item]: self.items[image] for item, image in items.items()},
                {self._colours.get(name, name): self._colours.get(image, image) for name, image in colours.items()},
                {self._labels.keys[option]: self._labels.keys[image] for option, image in options.items()},
            )
            for items, colours, options in found
        ]
        return finished(stopped, Group(order, generators))

    def count_distinct(
        self, symmetries: Symmetries | None = None, *, checkpoint: File | None = None, **settings: Unpack[Settings]
    ) -> int:
        """The number of classes of solutions, under all symmetries or the group that `symmetries` generate.

        Each of those is a `Symmetry`, or just its dict of items. `checkpoint` is as for `count`.
        """
        asked = self._request(settings, ALL_CORES, checkpoint=checkpoint)
        return finished(*_core.count_distinct(self._native, self._generators(symmetries), asked))

    def distinct(
        self, symmetries: Symmetries | None = None, *, most: int | None = None, **settings: Unpack[Settings]
    ) -> list[tuple[list[Label], int]]:
        """One solution of each class, or of the first `most`, each with the number of symmetries that keep it."""
        wanted = None if most is None else _checks.whole("most", most, 1)
        stopped, found = _core.distinct(self._native, self._generators(symmetries), wanted, self._request(settings))
        return finished(stopped, [(self._labels.keys_of(solution), own) for solution, own in found])

    def best_distinct(
        self,
        symmetries: Symmetries | None = None,
        *,
        maximize: bool | None = None,
        top: int = 1,
        **settings: Unpack[Settings],
    ) -> list[tuple[list[Label], float, int]]:
        """One solution of each of the `top` best classes, with its cost and its number of symmetries."""
        stopped, ranking = _core.best_distinct(
            self._native,
            self._generators(symmetries),
            self._is_maximized(maximize),
            _checks.whole("top", top, 1),
            self._request(settings, ALL_CORES),
        )
        decimals = self._native.cost_decimals()
        return finished(
            stopped, [(self._labels.keys_of(each), unscaled(cost, decimals), own) for each, cost, own in ranking]
        )

    def invariant(
        self, symmetries: Symmetries, *, most: int | None = None, **settings: Unpack[Settings]
    ) -> list[list[Label]]:
        """The solutions that all of the `symmetries` keep, or the first `most` of them."""
        wanted = None if most is None else _checks.whole("most", most, 1)
        generators = self._generators(symmetries) or []
        stopped, found = _core.invariant(self._native, generators, wanted, self._request(settings))
        return finished(stopped, list(map(self._labels.keys_of, found)))

    def viable(self, **settings: Unpack[Settings]) -> list[Label]:
        """The options that lie in at least one solution."""
        stopped, options = _core.viable(self._native, self._request(settings))
        return finished(stopped, self._labels.keys_of(options))

    def why(self, **settings: Unpack[Settings]) -> Reason | None:
        """The reason that there is no solution, or None if there is one. It reports no progress."""
        stopped, found = _core.why(self._native, self._request(settings))
        if found is None:
            return finished(stopped, None)
        text, terms, modulus, conflict = found
        numbers = {self.items[item]: number for item, number in terms}
        reason = Reason(self._with_names(text.rstrip()), numbers, modulus, self._items.keys_of(conflict))
        return finished(stopped, reason)

    def estimate(self, **settings: Unpack[Settings]) -> Estimate:
        """Predicts what `solutions` would take, by probing until a limit, or else for a second."""
        return Estimate(*(Forecast(*figures) for figures in _core.estimate(self._native, self._request(settings))))

    def write(self, path: File) -> None:
        """Writes a file for `read` and the command. Items and colours become words, and labels are left out."""
        Path(path).write_bytes(with_names(self._native, self.items, self._colours).dlx())

    def export(self, path: File, to: Literal["cnf", "lp"]) -> None:
        """Writes DIMACS CNF, or a 0-1 program in LP format. Its variable 1, or x1, is the first option."""
        _checks.among("to", to, ("cnf", "lp"))
        Path(path).write_bytes(self._native.cnf() if to == "cnf" else self._native.lp(self._maximize))

    def _warn_of_idle(self, first: int) -> None:
        if idle := [option for option in self._native.options_without_primary() if option >= first]:
            others = f" and {len(idle) - 1} more" if idle[1:] else ""
            warnings.warn(
                f"option {self.labels[idle[0]]!r}{others} will never be chosen, for lack of a primary item; "
                "to pack options, keep their items primary and give bounds=(0, 1)",
                stacklevel=3,
            )

    def _is_maximized(self, maximize: bool | None) -> bool:
        return self._maximize if maximize is None else bool(maximize)

    def _whole_start(self, start: Iterable[Label]) -> list[int]:
        """The numbers of a solution's options, and of the helpers that go with them."""
        known = sorted(set(self._labels.numbers("start", start)))
        if self._labels.hidden:
            others = sorted(set(range(len(self.labels))).difference(known))
            _, whole = _core.first(self._native, request({}, 1, known, others))
            if whole is None:
                raise ValueError("start is no solution: it breaks a row or a bound")
            return whole
        if fault := self._native.verify(known):
            raise ValueError(f"start is no solution: {self._with_names(fault)}")
        return known

    def _set_bounds(self, bounds: Bounds | Mapping[Any, Bounds] | None) -> None:
        if isinstance(bounds, Mapping):
            primary = set(self._native.primary_items())
            for item, times in bounds.items():
                if (number := self._items.number("bounds", item)) not in primary:
                    raise ValueError(f"bounds: item {item!r} is secondary")
                self._native.set_bounds(number, *_checks.low_and_high(times))
        elif bounds is not None:
            self._native.set_bounds(None, *_checks.low_and_high(bounds))

    def _generators(
        self, symmetries: Symmetries | None
    ) -> list[tuple[dict[int, int], dict[str, str], dict[int, int]]] | None:
        if symmetries is None:
            return None
        if isinstance(symmetries, Mapping | Symmetry):
            raise TypeError("symmetries must be a list, even of one")
        names = {colour: name for name, colour in self._colours.items()}

        def numbered(numbering: Numbering[Any], moves: Mapping[Any, Any]) -> dict[int, int]:
            sources, images = (numbering.numbers("symmetries", keys) for keys in (list(moves), list(moves.values())))
            return dict(zip(sources, images, strict=True))

        def named(moves: Mapping[Any, Any]) -> dict[str, str]:
            return {names.get(colour, str(colour)): names.get(image, str(image)) for colour, image in moves.items()}

        whole = (each if isinstance(each, Symmetry) else Symmetry(dict(each)) for each in symmetries)
        return [
            (numbered(self._items, each.items), named(each.colours), numbered(self._labels, each.options))
            for each in whole
        ]

    def _with_names(self, text: str) -> str:
        """Puts the caller's items and labels where the library's text has their numbers."""

        def name(found: re.Match[str]) -> str:
            noun, number = found[1], int(found[2] or found[3])
            keys = self.labels if noun == "option" else self.items
            if number >= len(keys):
                return found[0]
            return f"{noun} {keys[number]!r}" if noun else repr(keys[number])

        return re.sub(r"(item|option) number (\d+)|\[item (\d+)\]", name, text)

    def _request(
        self, settings: Settings, threads: int = 1, decimals: int | None = None, checkpoint: File | None = None
    ) -> _core.Request:
        limits: dict[str, Any] = {name: value for name, value in settings.items() if value is not None}
        forced, forbidden = (self._labels.numbers(name, limits.pop(name, ())) for name in ("forced", "forbidden"))
        places = self._native.cost_decimals() if decimals is None else decimals
        report = reporter(limits.pop("on_progress", None), places)
        return request(limits, threads, forced, forbidden, report, checkpoint)


def _in_order(costs: Iterable[Any], labels: Numbering[Any]) -> Iterable[Any]:
    if isinstance(costs, set | frozenset):
        raise TypeError("costs: a set has no order, so give a list or a dict")
    if not isinstance(costs, Mapping):
        return costs
    labels.numbers("costs", costs)
    if missing := [label for label in labels.keys if label not in costs]:
        raise ValueError(f"costs: option {missing[0]!r} has none")
    return [costs[label] for label in labels.keys]


def wrap(native: _core.Problem) -> Problem[int]:
    """For a problem that the library has made. Its items are their names if all have one, or else their numbers."""
    problem: Problem[int] = Problem([])
    problem._native = native
    problem._labels = Numbering("option", range(native.option_count()))
    names = tuple(native.item_names())
    problem._items = Numbering("item", names if all(names) else range(len(names)))
    problem._colours = {}
    return problem


def read(
    path: File,
    *,
    format: str = "auto",
    cost_column: str | None = None,
    bounds: Bounds | Mapping[str, Bounds] | None = None,
) -> Problem[Any]:
    """Reads a problem from a file. Its items are strings, and its options numbers from 0 or a program's variables.

    `format` is auto, dlx, matrix, orlib, miniexact, scp, rail, mtx, numpy, mps or lp. `cost_column` names the column of
    a CSV matrix that holds the costs. `bounds` is as for `Problem`, and overrules the file's.
    """
    if cost_column is not None and format not in ("auto", "matrix"):
        raise ValueError(f"cost_column is for a matrix, and does not go with format={format!r}")
    if not isinstance(cost_column, str | None):
        raise TypeError(f"cost_column must be the name of a column, not {cost_column!r}")
    with blaming(path):
        native, doubts, variables, helper_items, maximize = _core.read(Path(path).read_bytes(), format, cost_column)
    warn_of(doubts, str(path))
    problem: Problem[Any] = wrap(native)
    if variables:
        if not isinstance(bounds, Mapping | None):
            raise ValueError("the bounds of a 0-1 program must be a dict that names its rows")
        problem._labels = Numbering("option", (*variables, *range(len(variables), native.option_count())))
        problem._labels.hidden = native.option_count() - len(variables)
        problem._helper_items, problem._maximize = helper_items, maximize
    problem._set_bounds(bounds)
    return problem
