"""The families in which it is hard to find one solution, or to prove that there is none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations, groupby, product
from random import Random
from string import ascii_letters

from families import cells_of, dominoes, forms, named_positions, positions, squares
from problem import Problem

Point = tuple[int, ...]
NEIGHBOURS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def latin_square(side: int, random: Random) -> dict[Point, int]:
    """The symbol in each row and column, by Jacobson and Matthews's walk over cubes whose lines all sum to 1."""
    cube: Counter[Point] = Counter()
    ones: defaultdict[Point, list[int]] = defaultdict(list)

    def ones_in_line(point: Point, axis: int) -> list[int]:
        return ones[(axis, *point[:axis], *point[axis + 1 :])]

    def add(point: Point, change: int) -> None:
        for axis in range(3):
            if cube[point] == 1:
                ones_in_line(point, axis).remove(point[axis])
            elif cube[point] + change == 1:
                ones_in_line(point, axis).append(point[axis])
        cube[point] += change

    for row, column in product(range(side), repeat=2):
        add((row, column, (row + column) % side), 1)
    corner: Point = (0, 0, 0)
    steps = 20 * side * side
    while steps > 0 or cube[corner] < 0:
        steps -= 1
        if cube[corner] >= 0:
            corner = tuple(random.choices(range(side), k=3))
        if cube[corner] <= 0:
            opposite = tuple(random.choice(ones_in_line(corner, axis)) for axis in range(3))
            box = product(*zip(corner, opposite, strict=True))
            for point, change in zip(box, (1, -1, -1, 1, -1, 1, 1, -1), strict=True):
                add(point, change)
            corner = opposite
    return {point[:2]: point[2] for point in sorted(+cube)}


def latin_items(row: int, column: int, symbol: int) -> list[str]:
    return [f"{row}.{column}", f"R{row}={symbol}", f"C{column}={symbol}"]


def latin(side: int, percent_empty: int, seed: int) -> Problem:
    """A Latin square to complete, with as many holes in each row and column, which is the hardest pattern."""
    random = Random(seed)
    square, mask = latin_square(side, random), latin_square(side, random)
    emptied = [cell for cell in square if mask[cell] < round(side * percent_empty / 100)]
    missing = {item for row, column in emptied for item in latin_items(row, column, square[row, column])}
    candidates = (latin_items(row, column, symbol) for row, column in emptied for symbol in range(side))
    return Problem(sorted(missing), list(filter(missing.issuperset, candidates)))


def mate(side: int, seed: int) -> Problem:
    """A Latin square that is orthogonal to a random one, and whose first row is in order."""
    options = [
        [*latin_items(row, column, symbol), f"S{given}={symbol}"]
        for (row, column), given in latin_square(side, Random(seed)).items()
        for symbol in (range(side) if row else [column])
    ]
    return Problem(sorted({item for option in options for item in option}), options)


def meetings(people: Iterable[int]) -> list[str]:
    return [f"{one}+{other}" for one, other in combinations(people, 2)]


def steiner(points: int, size: int) -> Problem:
    """Blocks of `size` points, in which every two points meet once."""
    return Problem(meetings(range(points)), list(map(meetings, combinations(range(points), size))))


def golfers(groups: int, size: int, weeks: int) -> Problem:
    """Weekly groups in which no two meet twice. Those of the first week are given."""
    people = range(groups * size)

    def plays(week: int, group: Iterable[int]) -> list[str]:
        return [f"W{week}={person}" for person in group]

    games = [(0, tuple(people[start : start + size])) for start in people[::size]]
    games += product(range(1, weeks), combinations(people, size))
    options = [plays(week, group) + meetings(group) for week, group in games]
    return Problem([item for week in range(weeks) for item in plays(week, people)], options, meetings(people))


def colouring(vertices: int, colours: int, edges: int, seed: int) -> Problem:
    """A random graph. An edge has an item for each colour, which only one of its ends may take."""
    options = {(vertex, colour): [f"V{vertex}"] for vertex, colour in product(range(vertices), range(colours))}
    clashes = []
    for edge, ends in enumerate(Random(seed).sample(list(combinations(range(vertices), 2)), edges)):
        for colour in range(colours):
            clashes.append(f"E{edge}={colour}")
            for vertex in ends:
                options[vertex, colour].append(clashes[-1])
    return Problem([f"V{vertex}" for vertex in range(vertices)], list(options.values()), clashes)


def formula(variables: int, clauses: int, seed: int) -> Problem:
    """Random 3-SAT. A clause has an option for each way to satisfy it, which colours its variables."""
    random = Random(seed)
    names = [f"X{variable}" for variable in range(variables)]
    options = []
    for clause in range(clauses):
        held = random.sample(names, 3)
        forbidden = random.choices("FT", k=3)
        for values in product("FT", repeat=3):
            if list(values) != forbidden:
                options.append([f"K{clause}", *map(":".join, zip(held, values, strict=True))])
    return Problem([f"K{clause}" for clause in range(clauses)], options, names)


def nonogram(side: int, percent_black: int, seed: int) -> Problem:
    """The clues of a random picture. An option is one step of the automaton that reads a row or a column."""
    random = Random(seed)
    cells = squares(side, side)
    shade = {cell: "B" if 100 * random.random() < percent_black else "W" for cell in cells}
    lines = [cells[row * side : (row + 1) * side] for row in range(side)] + [cells[at::side] for at in range(side)]
    problem = Problem([], [], cells)
    for number, line in enumerate(lines):
        # A state is a place in the shortest line that fits the clue, with a white cell added at each end.
        runs = ["".join(run) for colour, run in groupby(shade[cell] for cell in line) if colour == "B"]
        pattern = "W".join(["", *runs, ""])
        states = [f"Q{number}.{at}" for at in range(side + 1)]
        problem.secondary += states
        for at, cell in enumerate(line):
            problem.primary.append(f"T{number}.{at}")
            for before, step in product(range(at + 1), (0, 1)):
                after = before + step
                if after < len(pattern) <= after + side - at + 1 and (step or pattern[after] == "W"):
                    walk = [f"{states[at]}:{ascii_letters[before]}", f"{states[at + 1]}:{ascii_letters[after]}"]
                    problem.options.append([problem.primary[-1], *walk, f"{cell}:{pattern[after]}"])
    return problem


def rota(workers: int, days: int, crew: int, percent_free: int, seed: int) -> Problem:
    """Early, late and night shifts of `crew` workers, shared fairly. No early one follows a late or night one."""
    random = Random(seed)
    least, spare = divmod(3 * days * crew, workers)
    options = [
        [f"{shift}{day}", f"W{worker}", f"W{worker}.{day}", f"Z{worker}.{day + (shift != 'E')}"]
        for worker, day, shift in product(range(workers), range(days), "ELN")
        if 100 * random.random() < percent_free
    ]
    shifts = [f"{crew}|{shift}{day}" for day, shift in product(range(days), "ELN")]
    loads = [f"{least}:{least + (spare > 0)}|W{worker}" for worker in range(workers)]
    return Problem(shifts + loads, options, sorted({item for option in options for item in option[2:]}))


def pigeons(holes: int) -> Problem:
    """A hole each for one pigeon too many."""
    birds, places = [f"P{bird}" for bird in range(holes + 1)], [f"H{hole}" for hole in range(holes)]
    return Problem(birds, list(map(list, product(birds, places))), places)


def without(problem: Problem, items: set[str]) -> Problem:
    return Problem(
        [item for item in problem.primary if item not in items], list(filter(items.isdisjoint, problem.options))
    )


def mutilated(side: int) -> Problem:
    """Dominoes on a board that has lost two opposite corners."""
    return without(dominoes(side, side), {"0.0", f"{side - 1}.{side - 1}"})


def bars(length: int, height: int, width: int) -> Problem:
    """Straight bars of up to 10 cells, which tile the board only if their length divides a side."""
    return Problem(squares(height, width), positions(" ".join(f"0{cell}" for cell in range(length)), height, width))


def polyominoes(size: int) -> list[str]:
    """Every piece of up to 10 cells, in one of its forms."""
    if size == 1:
        return ["00"]
    pieces = set()
    for smaller in polyominoes(size - 1):
        cells = set(cells_of(smaller))
        border = {(row + down, column + right) for row, column in cells for down, right in NEIGHBOURS} - cells
        pieces |= {forms([*cells, cell])[0] for cell in border}
    return [" ".join(f"{row}{column}" for row, column in piece) for piece in sorted(pieces)]


def hexominoes(height: int, width: int, tabs: int) -> Problem:
    """The 35 hexominoes in a rectangle with `tabs` more cells above its middle. Parity forbids a plain rectangle."""
    pieces = {f"H{number}": piece for number, piece in enumerate(polyominoes(6))}
    board = Problem([*pieces, *squares(height + 1, width)], named_positions(pieces, height + 1, width))
    return without(board, {f"0.{column}" for column in range(width) if not 0 <= column - width // 2 < tabs})


HARD_FAMILIES: dict[str, Callable[..., Problem]] = {
    "bars": bars,
    "colouring": colouring,
    "formula": formula,
    "golfers": golfers,
    "hexominoes": hexominoes,
    "latin": latin,
    "mate": mate,
    "mutilated": mutilated,
    "nonogram": nonogram,
    "pigeons": pigeons,
    "rota": rota,
    "steiner": steiner,
}
