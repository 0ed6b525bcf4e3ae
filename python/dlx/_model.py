"""Models: variables and constraints, and the questions that can be asked of them."""

import math
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sized
from itertools import islice, product
from typing import Any, NoReturn, Unpack

from . import _checks, _core
from ._checks import Bounds
from ._costs import cutoff
from ._errors import finished
from ._options import uses_of
from ._problem import Option, Problem, wrap
from ._results import Ranking, Reason
from ._settings import ALL_CORES, File, ModelSettings, reporter, request, seed_at_random
from ._values import FIRST_SYMBOL, Codes

_NO_LIMIT = 2**63 - 1
#: An iterator may be endless, and the limit on a whole model would be reached only after gigabytes.
_MOST_ITERATED = 1_000_000


class _Named:
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


class Variable(_Named):
    """A variable of a `Model`, and a key of its solutions."""

    __slots__ = ()


class Constraint(_Named):
    """A constraint of a `Model`, for its `any_of` and from its `why`."""

    __slots__ = ()


#: A solution of a model.
Assignment = dict[Variable, Any]
#: A number, a pair of bounds of which None is no limit, or a variable.
Total = int | tuple[int | None, int | None] | Variable
Pair = tuple[Any, Any]


def _integer(name: str, value: object) -> int:
    return _checks.whole(name, value, -_NO_LIMIT, _NO_LIMIT)


def _ordered(name: str, values: Iterable[Any]) -> Iterable[Any]:
    if isinstance(values, set | frozenset):
        raise TypeError(f"{name}: a set has no order, so give a list")
    return values


def _blame(name: str, error: TypeError | ValueError) -> NoReturn:
    # The library knows a constraint by its kind and number until it has been added.
    cause = re.sub(r"^(\w+ \d+|variable|option): ", "", str(error))
    raise (TypeError if isinstance(error, TypeError) else ValueError)(f"{name}: {cause}") from None


class Model:
    """Variables with finite sets of values, and constraints on them. A solution is a dict from variables to values.

    A `name` is for errors and for `why`. A call that raises leaves the model as it was.

    Every search takes the keywords of `ModelSettings`: time_limit, work_limit, memory_limit, threads, seed and
    on_progress. One that reaches a limit raises `Stopped`. It works on the model as it was when it began.
    """

    def __init__(self) -> None:
        self._native = _core.Model()
        self._codes = Codes()
        # These give the library's numbers.
        self._variables: dict[Variable, int] = {}
        self._constraints: dict[Constraint, int] = {}
        self._colours: dict[Hashable, int] = {None: 0}
        #: The use of each item without a colour: its number, and 0.
        self._items: dict[Any, tuple[int, int]] = {}
        self._symbolic: set[Variable] = set()
        #: Of each variable whose values are not all their own codes: those that only equal theirs, such as True.
        self._aliases: dict[Variable, dict[int, Hashable]] = {}
        #: The library borrows these.
        self._functions: list[object] = []

    def __repr__(self) -> str:
        return f"<dlx.Model with {len(self._variables)} variables and {len(self._constraints)} constraints>"

    def copy(self) -> "Model":
        """A model with the same variables and constraints, to which more can be added."""
        twin = Model()
        vars(twin).update((key, part.copy()) for key, part in vars(self).items() if key != "_codes")
        twin._codes = self._codes
        return twin

    __copy__ = copy

    def __reduce__(self) -> NoReturn:
        raise TypeError("a model cannot be pickled, but its problem() can; to copy it, use copy()")

    def variable(self, values: Iterable[Hashable], *, name: str | None = None) -> Variable:
        """A variable with any hashable values. Integers from 0 to 63 are the fastest."""
        variable = Variable(f"x{len(self._variables) + 1}" if name is None else str(name))
        try:
            if (
                isinstance(values, range)
                and values.step == 1
                and -FIRST_SYMBOL < values.start < values.stop < FIRST_SYMBOL
            ):
                number = self._native.interval(values.start, values.stop - 1)
            else:
                number = self._listed_variable(variable, values)
        except (TypeError, ValueError) as error:
            _blame(f"variable {variable}", error)
        return self._enrol(variable, number, name)

    def all_different(self, variables: Iterable[Variable], *, name: str | None = None) -> Constraint:
        """No two of the variables have the same value."""
        return self._add("all_different", name, lambda: self._native.all_different(self._numbers(variables)))

    def table(
        self, variables: Iterable[Variable], rows: Iterable[Iterable[Hashable]], *, name: str | None = None
    ) -> Constraint:
        """The variables have the values of one of the rows."""
        return self._add("table", name, lambda: self._native.table(self._sequence(variables), iter(rows), self._codes))

    def relate(
        self, variables: Iterable[Variable], predicate: Callable[..., object], *, name: str | None = None
    ) -> Constraint:
        """`predicate(*values)` is true. It is called now for every combination of values, so keep the variables few."""
        name = self._next_name("relate") if name is None else name
        try:
            listed = _checks.several("variables", _ordered("variables", variables))
            domains = [
                self._decoded(*pair)
                for pair in zip(listed, map(self._native.values, self._numbers(listed)), strict=True)
            ]
            if not callable(predicate):
                raise TypeError(f"predicate must be a function, not {predicate!r}")
            if math.prod(map(len, domains)) > _core.max_combinations:
                raise ValueError(f"its variables have over {_core.max_combinations} combinations of values")
        except (TypeError, ValueError) as error:
            _blame(name, error)
        return self.table(listed, [row for row in product(*domains) if predicate(*row)], name=name)

    def sum(
        self,
        variables: Iterable[Variable],
        total: Total,
        weights: Iterable[int] | None = None,
        *,
        under: int | None = None,
        over: int | None = None,
        name: str | None = None,
    ) -> Constraint:
        """The variables, times their weights, add up to a number, to within `(low, high)`, or to a variable.

        With the price `under` or `over` the sum may miss that bound, and each unit adds so much to the cost.
        """

        def state() -> int:
            numbers = self._integral(variables if weights is None else _ordered("variables", variables))
            factors = [] if weights is None else [_integer("a weight", each) for each in _ordered("weights", weights)]
            if weights is not None and len(factors) != len(numbers):
                raise ValueError(f"there are {len(factors)} weights for {len(numbers)} variables")
            return self._native.sum(numbers, factors, self._target(total, under, over))

        return self._add("sum", name, state)

    def occurs(
        self,
        variables: Iterable[Variable],
        values: Iterable[Hashable],
        times: Total,
        *,
        under: int | None = None,
        over: int | None = None,
        name: str | None = None,
    ) -> Constraint:
        """So many of the variables have one of the values. `times`, `under` and `over` are as for a `sum`."""

        def state() -> int:
            codes = [self._codes[value] for value in _checks.several("values", values)]
            return self._native.occurs(self._numbers(variables), codes, self._target(times, under, over))

        return self._add("occurs", name, state)

    def automaton(
        self,
        variables: Iterable[Variable],
        start: Hashable,
        transitions: Iterable[tuple[Hashable, Hashable, Hashable]],
        accepting: Iterable[Hashable],
        *,
        name: str | None = None,
    ) -> Constraint:
        """Transitions (state, value, state) can lead from `start` through the variables to an accepting state."""

        def state() -> int:
            codes = self._codes
            steps = [(codes[before], codes[value], codes[after]) for before, value, after in transitions]
            ends = [codes[end] for end in _checks.several("accepting", accepting)]
            return self._native.automaton(self._sequence(variables), codes[start], steps, ends)

        return self._add("automaton", name, state)

    def loop(self, edges: Mapping[Pair, Variable], *, name: str | None = None) -> Constraint:
        """Of a dict from pairs of points to variables of 0 and 1, those that are 1 form exactly one cycle."""

        def state() -> int:
            if not isinstance(edges, Mapping):
                raise TypeError("edges must be a dict from pairs of points to variables")
            return self._native.loop(self._joins(edges, dict.fromkeys(end for pair in edges for end in pair)))

        return self._add("loop", name, state)

    def connected(
        self,
        points: Mapping[Any, Variable] | Iterable[Hashable],
        edges: Mapping[Pair, Variable] | Iterable[Pair],
        *,
        name: str | None = None,
    ) -> Constraint:
        """The points that are there, if any, are joined into one piece by the edges that are there between them.

        An edge is a pair of points. A point or an edge is there unless a dict gives it a variable, and that is 0. A
        point may also be its own variable.
        """

        def state() -> int:
            switches: Mapping[Any, Any]
            switches = points if isinstance(points, Mapping) else {point: point for point in points}
            joins = self._joins(edges, switches)
            if isinstance(points, Mapping) or any(isinstance(point, Variable) for point in switches):
                return self._native.connected(self._integral(switches.values()), joins)
            return self._native.connected([self._native.interval(1, 1)] * len(switches), joins)

        return self._add("connected", name, state)

    def any_of(
        self, *alternatives: Constraint | Iterable[Constraint | Iterable[Constraint]], name: str | None = None
    ) -> Constraint:
        """At least one alternative holds: a constraint, or all of a list. From now on they need not hold on their own.

        As with `max`, a single list holds the alternatives.
        """

        def listed(alternative: Any) -> list[Any]:
            return list(alternative) if isinstance(alternative, Iterable) else [alternative]

        def number(constraint: Any) -> int:
            if not isinstance(constraint, Constraint):
                raise TypeError(f"{constraint!r} is not a constraint")
            if constraint not in self._constraints:
                raise ValueError(f"{constraint} belongs to another model")
            return self._constraints[constraint]

        # A generator may state the constraints as it goes.
        each = [listed(one) for one in (listed(alternatives[0]) if len(alternatives) == 1 else alternatives)]
        return self._add("any_of", name, lambda: self._native.any_of([list(map(number, one)) for one in each]))

    def constraint(
        self,
        variables: Iterable[Variable],
        reject: Callable[[Assignment], Iterable[Variable] | bool | None] | None = None,
        narrow: Callable[[dict[Variable, list[Any]]], Iterable[tuple[Variable, Hashable]] | None] | None = None,
        *,
        name: str | None = None,
    ) -> Constraint:
        """A constraint of your own. The threads of the search call its functions with dicts of just these variables.

        `reject(values)` returns something false to accept the values. Otherwise it returns a reason: those variables
        whose present values go together in no solution, or True for all. `narrow(candidates)` gets the values that
        each has left, and returns or yields pairs (variable, value) to drop. It must drop them from any fewer too.
        """
        own: dict[Variable, int] = {}

        def number(variable: Variable) -> int:
            if variable not in own:
                raise ValueError(f"{added}: {variable!r} is not one of its variables")
            return own[variable]

        def blamed(codes: list[int]) -> list[int] | None:
            assert reject is not None
            reason = reject({variable: self._value(variable, code) for variable, code in zip(own, codes, strict=True)})
            if isinstance(reason, Iterable):
                return list(map(number, reason)) or None
            return [] if reason else None

        def dropped(left: list[list[int]]) -> list[tuple[int, int]]:
            assert narrow is not None
            pairs = narrow(
                {variable: self._decoded(variable, codes) for variable, codes in zip(own, left, strict=True)}
            )
            return [(number(variable), self._codes[value]) for variable, value in pairs or ()]

        def state() -> int:
            _checks.callback("reject", reject)
            _checks.callback("narrow", narrow)
            listed = _checks.several("variables", variables)
            own.update(zip(listed, self._numbers(listed), strict=True))
            self._functions += blamed, dropped
            return self._native.own(
                list(own.values()), None if reject is None else blamed, None if narrow is None else dropped
            )

        added = self._add("constraint", name, state)
        return added

    def primary(self, items: Iterable[Hashable], bounds: Bounds = 1) -> None:
        """Adds items that the chosen options hold once, or as often as `bounds` says: `2`, `(0, 1)` or `(1, None)`."""
        low, high = _checks.low_and_high(bounds)
        self._add_items(items, lambda: self._native.primary(low, high))

    def secondary(self, items: Iterable[Hashable]) -> None:
        """Adds items that the chosen options hold at most once, or in one colour."""
        self._add_items(items, self._native.secondary)

    def option(self, items: Option, cost: int = 0, *, name: str | None = None) -> Variable:
        """Adds an option of items that have been added, as in a `Problem`. Its variable is 1 if it is chosen, or 0."""
        variable = Variable(f"x{len(self._variables) + 1}" if name is None else str(name))
        try:
            return self._enrol(variable, self._native.option(self._uses(items), _integer("cost", cost)), name)
        except KeyError as error:
            raise ValueError(f"option {variable}: add the item {error} first, as primary or secondary") from None
        except (TypeError, ValueError) as error:
            keys = list(self._items)
            text = re.sub(r"item number (\d+)", lambda found: f"item {keys[int(found[1])]!r}", str(error))
            _blame(f"option {variable}", TypeError(text) if isinstance(error, TypeError) else ValueError(text))

    def add_cost(self, variable: Variable, cost: int | Mapping[Any, int] = 1) -> None:
        """Adds to the objective of `best`: the variable times an integer, or what a dict has for its value."""
        try:
            if not isinstance(cost, Mapping):
                return self._native.add_weight(self._integral([variable])[0], _integer("a weight", cost))
            [number] = self._numbers([variable])
            for code, amount in [(self._codes[value], _integer("a cost", each)) for value, each in cost.items()]:
                self._native.add_cost(number, code, amount)
        except (TypeError, ValueError) as error:
            _blame(f"the cost of {variable!r}", error)

    def first(self, **settings: Unpack[ModelSettings]) -> Assignment | None:
        """Any one solution, or None if there is none."""
        read = self._reader()
        stopped, codes = _core.first(self._native.copy(), _request(settings))
        return finished(stopped, None if codes is None else read(codes))

    def solutions(self, **settings: Unpack[ModelSettings]) -> Iterator[Assignment]:
        """Every solution, lazily. It searches only while it is asked for the next."""
        return map(self._reader(), _core.assignments(self._native.copy(), _request(settings)))

    def count(self, *, checkpoint: File | None = None, **settings: Unpack[ModelSettings]) -> int:
        """The number of solutions. By default it uses every core. `checkpoint` is as for `Problem.count`."""
        return finished(*_core.count(self._native.copy(), _request(settings, ALL_CORES, checkpoint)))

    def sample(self, draws: int = 1, **settings: Unpack[ModelSettings]) -> list[Assignment]:
        """So many solutions, drawn uniformly and independently, or none if there are none.

        Without a `seed`, it takes one from the module `random`.
        """
        seed_at_random(settings)
        read, asked = self._reader(), _request(settings)
        if _checks.whole("draws", draws) == 0:
            return []
        stopped, drawn = _core.sample(self._native.copy(), draws, asked)
        return finished(stopped, list(map(read, drawn)))

    def best(
        self,
        *,
        maximize: bool = False,
        top: int = 1,
        better_than: float | None = None,
        on_improvement: Callable[[Assignment, int], object] | None = None,
        **settings: Unpack[ModelSettings],
    ) -> Ranking[Assignment] | None:
        """The cheapest solution, or the dearest, or None if there is none. The keywords are as for `Problem.best`."""
        _checks.callback("on_improvement", on_improvement)
        read = self._reader()
        stopped, ranking, bound = _core.best_values(
            self._native.copy(),
            bool(maximize),
            _checks.whole("top", top, 1),
            None if better_than is None else cutoff(better_than, 0, maximize),
            None if on_improvement is None else lambda codes, cost: on_improvement(read(codes), cost),
            _request(settings, ALL_CORES),
        )
        if not ranking:
            return finished(stopped, None)
        (codes, cost), *others = ranking
        runners_up: list[tuple[Assignment, float]] = [(read(other), its_cost) for other, its_cost in others]
        return finished(stopped, Ranking(read(codes), cost, bound, cost == bound, runners_up))

    def viable(self, **settings: Unpack[ModelSettings]) -> dict[Variable, list[Any]]:
        """The values that each variable has in at least one solution."""
        numbers = self._variables.copy()
        stopped, codes = _core.viable_values(self._native.copy(), _request(settings))
        return finished(stopped, {variable: self._decoded(variable, codes[at]) for variable, at in numbers.items()})

    def why(self, **settings: Unpack[ModelSettings]) -> Reason | None:
        """None if there is a solution. Otherwise its `conflict` has constraints that cannot all hold, none to spare."""
        stopped, found = _core.conflict(self._native.copy(), _request(settings))
        if found is None:
            return finished(stopped, None)
        constraints = list(self._constraints)
        return finished(stopped, Reason(found[0].rstrip(), {}, 0, [constraints[number] for number in found[1]]))

    def problem(self) -> Problem[int]:
        """An exact-cover problem with the same solutions and costs. If a constraint has none, the error names it."""
        return wrap(self._native.copy().problem())

    def decode(self, solution: Iterable[int]) -> Assignment:
        """What a solution of the model's `problem` stands for."""
        options = [_checks.whole("an option", option, 0, 2**32 - 1) for option in solution]
        return self._reader()(self._native.decode(options))

    def _listed_variable(self, variable: Variable, values: Iterable[Hashable]) -> int:
        most = _core.max_model_size
        if values[most:] if isinstance(values, range) else isinstance(values, Sized) and len(values) > most:
            raise ValueError(f"the model would hold over {most} numbers")
        if isinstance(values, Iterable) and not isinstance(values, Sized):
            values = list(islice(values, _MOST_ITERATED + 1))
            if len(values) > _MOST_ITERATED:
                raise ValueError(f"an iterator may give at most {_MOST_ITERATED} values; for more, pass a list")
        listed = list(values) if isinstance(values, str | bytes) else _checks.several("values", values)
        codes = list(map(self._codes.__getitem__, listed))
        number = self._native.variable(codes)
        if is_symbolic := max(codes, default=0) >= FIRST_SYMBOL:
            self._symbolic.add(variable)
        if is_symbolic or set(map(type, listed)) != {int}:
            pairs = zip(codes, listed, strict=True)
            self._aliases[variable] = {code: value for code, value in pairs if code < FIRST_SYMBOL}
        return number

    def _enrol(self, variable: Variable, number: int, name: str | None) -> Variable:
        # The library's own names count the variables that it adds for itself too.
        if name is not None or number != len(self._variables):
            self._native.name_variable(number, variable.name)
        self._variables[variable] = number
        return variable

    def _next_name(self, kind: str) -> str:
        return f"{kind} {len(self._constraints) + 1}"

    def _add(self, kind: str, name: str | None, state: Callable[[], int]) -> Constraint:
        try:
            number = state()
        except (TypeError, ValueError) as error:
            _blame(self._next_name(kind) if name is None else name, error)
        constraint = Constraint(self._next_name(kind) if name is None else str(name))
        self._constraints[constraint] = number
        if name is not None:
            self._native.name_constraint(number, constraint.name)
        return constraint

    def _add_items(self, items: Iterable[Hashable], add: Callable[[], int]) -> None:
        listed = dict.fromkeys(_checks.several("items", items))
        if known := [item for item in listed if item in self._items]:
            raise ValueError(f"item {known[0]!r} has been added before")
        for number, item in enumerate(listed, len(self._constraints)):
            self._items[item] = add(), 0
            self._constraints[Constraint(name := f"item {item!r}")] = number
            self._native.name_constraint(number, name)

    def _uses(self, items: Option) -> list[tuple[int, int]]:
        # A dict of colours has no hash, so only an option that has one takes the long way.
        if isinstance(items, (tuple, list, set)):
            try:
                return list(map(self._items.__getitem__, items))
            except TypeError:
                pass
        colours = self._colours
        return [(self._items[item][0], colours.setdefault(colour, len(colours))) for item, colour in uses_of(items)]

    def _numbers(self, variables: Iterable[Variable]) -> list[int]:
        if isinstance(variables, Variable):
            raise TypeError(f"variables must be a collection, such as [{variables}]")
        numbers = self._variables
        listed = list(variables)
        try:
            return [numbers[variable] for variable in listed]
        except (KeyError, TypeError):
            stranger = next(one for one in listed if not isinstance(one, Variable) or one not in numbers)
        if isinstance(stranger, Variable):
            raise ValueError(f"{stranger} belongs to another model")
        raise TypeError(f"{stranger!r} is not a variable")

    def _sequence(self, variables: Iterable[Variable]) -> list[int]:
        return self._numbers(_ordered("variables", variables))

    def _integral(self, variables: Iterable[Variable]) -> list[int]:
        if not self._symbolic:
            return self._numbers(variables)
        listed = _checks.several("variables", variables)
        numbers = self._numbers(listed)
        if symbolic := [variable for variable in listed if variable in self._symbolic]:
            raise TypeError(f"the values of {symbolic[0]} must be integers of less than 62 bits")
        return numbers

    def _target(
        self, total: Total, under: int | None, over: int | None
    ) -> tuple[int, int, int | None, int | None, int | None]:
        under = None if under is None else _checks.whole("under", under, 0, _NO_LIMIT)
        over = None if over is None else _checks.whole("over", over, 0, _NO_LIMIT)
        if isinstance(total, Variable):
            return 0, 0, self._integral([total])[0], under, over
        if not isinstance(total, (tuple, list)):
            exactly = _integer("a total", total)
            return exactly, exactly, None, under, over
        if len(total) != 2:
            raise ValueError(f"a total is a number, a pair (low, high) or a variable, not {total!r}")
        low = -_NO_LIMIT if total[0] is None else _integer("a bound", total[0])
        high = _NO_LIMIT if total[1] is None else _integer("a bound", total[1])
        return low, high, None, under, over

    def _joins(
        self, edges: Mapping[Pair, Variable] | Iterable[Pair], points: Iterable[Hashable]
    ) -> list[tuple[int, int, int | None]]:
        places = {point: place for place, point in enumerate(points)}
        pairs = list(edges)
        switches = self._integral(edges.values()) if isinstance(edges, Mapping) else [None] * len(pairs)
        try:
            return [(places[one], places[other], switch) for (one, other), switch in zip(pairs, switches, strict=True)]
        except KeyError as error:
            raise ValueError(f"an edge ends at {error}, which is not one of the points") from None

    def _value(self, variable: Variable, code: int) -> Any:
        if code >= FIRST_SYMBOL:
            return self._codes.symbols[code - FIRST_SYMBOL]
        return self._aliases[variable][code] if variable in self._aliases else code

    def _decoded(self, variable: Variable, codes: list[int]) -> list[Any]:
        return [self._value(variable, code) for code in codes] if variable in self._aliases else codes

    def _reader(self) -> Callable[[list[int]], Assignment]:
        """Turns the library's solutions into dicts, of the variables that there are now."""
        numbers, coded = self._variables.copy(), list(self._aliases)

        def read(codes: list[int]) -> Assignment:
            solution = dict(zip(numbers, map(codes.__getitem__, numbers.values()), strict=True))
            for variable in coded:
                solution[variable] = self._value(variable, solution[variable])
            return solution

        return read


def _request(settings: ModelSettings, threads: int = 1, checkpoint: File | None = None) -> _core.Request:
    limits: dict[str, Any] = dict(settings)
    return request(limits, threads, on_progress=reporter(limits.pop("on_progress", None)), checkpoint=checkpoint)
