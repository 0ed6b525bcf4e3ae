"""The families of generated instances. Item names stay within the 8 characters that Knuth's programs take."""

from collections.abc import Callable
from itertools import product
from random import Random
from string import ascii_lowercase

from problem import Problem

Cell = tuple[int, int]

# A piece lists its cells, each as a row digit and a column digit.
PENTOMINOES = {
    "F": "01 02 10 11 21",
    "I": "00 01 02 03 04",
    "L": "00 10 11 12 13",
    "N": "00 01 11 12 13",
    "P": "00 01 10 11 20",
    "T": "00 01 02 11 21",
    "U": "00 02 10 11 12",
    "V": "00 01 02 10 20",
    "W": "00 01 11 12 22",
    "X": "01 10 11 12 21",
    "Y": "01 10 11 12 13",
    "Z": "00 01 11 21 22",
}
TETROMINOES = {"I": "00 01 02 03", "L": "00 10 11 12", "O": "00 01 10 11", "S": "00 01 11 12", "T": "00 01 02 11"}


def squares(height: int, width: int) -> list[str]:
    return [f"{row}.{column}" for row, column in product(range(height), range(width))]


def cells_of(piece: str) -> list[Cell]:
    return [(int(cell[0]), int(cell[1])) for cell in piece.split()]


def forms(piece: list[Cell]) -> list[tuple[Cell, ...]]:
    """The piece turned and flipped in every way, and pushed to the top left."""
    found = set()
    for first, down, right in product((0, 1), (1, -1), (1, -1)):
        cells = [(down * cell[first], right * cell[1 - first]) for cell in piece]
        top, left = map(min, zip(*cells, strict=True))
        found.add(tuple(sorted((row - top, column - left) for row, column in cells)))
    return sorted(found)


def positions(piece: str, height: int, width: int) -> list[list[str]]:
    """Every way to lay the piece on the board."""
    return [
        [f"{top + row}.{left + column}" for row, column in form]
        for form in forms(cells_of(piece))
        for top, left in product(range(height), range(width))
        if all(top + row < height and left + column < width for row, column in form)
    ]


def named_positions(pieces: dict[str, str], height: int, width: int) -> list[list[str]]:
    return [[name, *cells] for name, piece in pieces.items() for cells in positions(piece, height, width)]


def pentominoes(height: int, width: int) -> Problem:
    return Problem([*PENTOMINOES, *squares(height, width)], named_positions(PENTOMINOES, height, width))


def ypentominoes(height: int, width: int) -> Problem:
    return Problem(squares(height, width), positions(PENTOMINOES["Y"], height, width))


def dominoes(height: int, width: int) -> Problem:
    return Problem(squares(height, width), positions("00 01", height, width))


def tetrominoes(height: int, width: int, low: int, high: int) -> Problem:
    """Tilings with from `low` to `high` copies of each piece."""
    pieces = [f"{low}:{high}|{name}" for name in TETROMINOES]
    return Problem(pieces + squares(height, width), named_positions(TETROMINOES, height, width))


def queens(size: int) -> Problem:
    # Knuth's organ-pipe order, in which solvers that break ties by position do best.
    lines = sorted(range(size), key=lambda line: abs(line - (size - 1) / 2))
    return Problem(
        [item for line in lines for item in (f"R{line}", f"F{line}")],
        [[f"R{r}", f"F{f}", f"/{r + f}", f"\\{size - 1 + r - f}"] for r, f in product(range(size), repeat=2)],
        [f"{slope}{diagonal}" for slope, diagonal in product("/\\", range(2 * size - 1))],
    )


def langford(pairs: int) -> Problem:
    slots = [f"@{slot}" for slot in range(2 * pairs)]
    gaps = range(1, pairs + 1)
    options = [[f"#{gap}", *ends] for gap in gaps for ends in zip(slots, slots[gap + 1 :], strict=False)]
    return Problem([f"#{gap}" for gap in gaps] + slots, options)


def partitions(size: int) -> Problem:
    elements = list(ascii_lowercase[:size])
    subsets = [[name for bit, name in enumerate(elements) if subset >> bit & 1] for subset in range(1, 2**size)]
    return Problem(elements, sorted(subsets, key=lambda subset: (len(subset), subset)))


def holes(box: int, percent_given: int, seed: int) -> Problem:
    """The ways to refill random holes in a Sudoku grid with boxes of side `box`."""
    side = box * box

    def items(row: int, column: int, digit: int) -> list[str]:
        return [f"{row}.{column}", f"R{row}={digit}", f"C{column}={digit}", f"B{row // box}{column // box}={digit}"]

    cells = list(product(range(side), repeat=2))
    emptied = sorted(Random(seed).sample(cells, len(cells) * (100 - percent_given) // 100))
    missing = {item for row, column in emptied for item in items(row, column, (row * box + row // box + column) % side)}
    candidates = (items(row, column, digit) for row, column in emptied for digit in range(side))
    return Problem(sorted(missing), list(filter(missing.issuperset, candidates)))


def planted(size: int, degree: int, seed: int) -> Problem:
    """Random triples, about `degree` for each item, among which a solution is hidden."""
    random = Random(seed)
    items = [f"n{number}" for number in range(size)]
    order = random.sample(items, size)
    triples = [order[start : start + 3] for start in range(0, size, 3)]
    while 3 * len(triples) < size * degree:
        triples.append(random.sample(items, 3))
    return Problem(items, random.sample(triples, len(triples)))


def crosswords(side: int, letters: int, words: int, seed: int) -> Problem:
    """Full squares with a word of a random dictionary in each row and column. The letters are colours."""
    dictionary = Random(seed).sample(list(product(ascii_lowercase[:letters], repeat=side)), words)
    cells = squares(side, side)
    slots = {}
    for line in range(side):
        slots[f"across{line}"] = cells[line * side : (line + 1) * side]
        slots[f"down{line}"] = cells[line::side]
    options = [
        [slot, *(f"{cell}:{letter}" for cell, letter in zip(slots[slot], word, strict=True))]
        for slot, word in product(slots, dictionary)
    ]
    return Problem(list(slots), options, cells)


def pricedqueens(size: int, seed: int) -> Problem:
    """Queens on squares with random costs."""
    problem = queens(size)
    random = Random(seed)
    for option in problem.options:
        option.append(f"|{random.randint(1, 999)}")
    return problem


def assignment(size: int, seed: int) -> Problem:
    """Workers matched with as many jobs, at random costs."""
    random = Random(seed)
    pairs = product(range(size), repeat=2)
    items = [f"{side}{number}" for number in range(size) for side in "ab"]
    return Problem(items, [[f"a{worker}", f"b{job}", f"|{random.randint(1, 99999)}"] for worker, job in pairs])


def pricedchain(size: int, seed: int) -> Problem:
    """Each item alone, and each with the next, at random costs."""
    random = Random(seed)
    items = [f"n{number}" for number in range(size)]
    runs = [items[start : start + length] for length in (1, 2) for start in range(size + 1 - length)]
    return Problem(items, [[*run, f"|{random.randint(1, 999)}"] for run in runs])


def pricedcolours(size: int, seed: int) -> Problem:
    """Options that mostly earn something, and that only their colours keep apart. It is meant for a partial cover."""
    random = Random(seed)
    primary, secondary = [f"p{number}" for number in range(size // 5)], [f"s{number}" for number in range(size // 8)]
    options = [
        [
            *random.sample(primary, random.randint(1, 3)),
            *(f"{item}:{random.choice('rgb')}" for item in random.sample(secondary, random.randint(1, 3))),
            f"|{random.randint(-20, 10)}",
        ]
        for _ in range(size)
    ]
    return Problem(primary, options, secondary)


def pricedpacking(size: int, seed: int) -> Problem:
    """Bids for bundles of goods, each of which is sold at most once. A bid costs minus its amount."""
    random = Random(seed)
    goods = [f"g{number}" for number in range(size // 4)]
    bundles = [random.sample(goods, random.randint(2, 6)) for _ in range(size)]
    bids = [[*bundle, f"|{-random.randint(5 * len(bundle), 10 * len(bundle))}"] for bundle in bundles]
    return Problem([f"0:1|{good}" for good in goods], bids)


FAMILIES: dict[str, Callable[..., Problem]] = {
    "assignment": assignment,
    "crosswords": crosswords,
    "dominoes": dominoes,
    "holes": holes,
    "langford": langford,
    "partitions": partitions,
    "pentominoes": pentominoes,
    "planted": planted,
    "pricedchain": pricedchain,
    "pricedcolours": pricedcolours,
    "pricedpacking": pricedpacking,
    "pricedqueens": pricedqueens,
    "queens": queens,
    "tetrominoes": tetrominoes,
    "ypentominoes": ypentominoes,
}
