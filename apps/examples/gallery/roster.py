"""A nurse roster: staff each shift, and come as near as can be to fair shares and to everyone's wishes.

Two lines say how many nurses each day shift and each night shift needs. After an empty line, each nurse has a line with
a wish for each day: `D` for the day shift, `N` for the night, `-` to be off, or `.` for none.
"""

import sys

from typed import Rows, Unknowns, blocks, grid, load, picture

import dlx

Puzzle = tuple[Rows, Rows]

DAY, NIGHT, OFF = SHIFTS = "D", "N", "-"
FAIR_SHARE = 4, 5
PRICE_OF_A_SHIFT_BEYOND = 3
PRICE_OF_A_WISH = 1
MOST_IN_A_ROW = 4
#: A state is the last shift and the number worked in a row. No day shift follows a night.
STEPS = [
    ((last, worked), shift, (shift, 0 if shift == OFF else worked + 1))
    for last in SHIFTS
    for worked in range(MOST_IN_A_ROW + 1)
    for shift in SHIFTS
    if shift == OFF or (worked < MOST_IN_A_ROW and (last, shift) != (NIGHT, DAY))
]


def read(text: str) -> Puzzle:
    needs, wishes = blocks(text, r"\d{1,4}", r"[-.DN]")
    if len(needs) != 2:
        raise ValueError("it should begin with a line for the day shifts and a line for the nights")
    grid(needs + wishes)
    return needs, wishes


def state(m: dlx.Model, puzzle: Puzzle) -> Unknowns:
    needs, wishes = puzzle
    nurses, days = range(len(wishes)), range(len(wishes[0]))
    shift = {(nurse, day): m.variable(SHIFTS) for nurse in nurses for day in days}
    for day in days:
        for kind, need in zip([DAY, NIGHT], needs, strict=True):
            m.occurs([shift[nurse, day] for nurse in nurses], [kind], int(need[day]), name=f"{kind} on day {day + 1}")
    for nurse in nurses:
        week = [shift[nurse, day] for day in days]
        m.automaton(week, (OFF, 0), STEPS, [after for _, _, after in STEPS], name=f"the rest of nurse {nurse + 1}")
        m.occurs(week, [DAY, NIGHT], FAIR_SHARE, under=PRICE_OF_A_SHIFT_BEYOND, over=PRICE_OF_A_SHIFT_BEYOND)
        for variable, wish in zip(week, wishes[nurse], strict=True):
            m.add_cost(variable, {kind: PRICE_OF_A_WISH for kind in SHIFTS if wish not in (kind, ".")})
    return shift


def main() -> None:
    model = dlx.Model()
    shift = state(model, load(read))
    best = model.best(top=2)
    if best is None:
        sys.exit(f"There is no roster. {model.why()}")
    print(picture({key: best.solution[variable] for key, variable in shift.items()}))
    is_tied = any(cost == best.cost for _, cost in best.runners_up)
    print(f"It costs {best.cost}.", "Others are as good." if is_tied else "The best roster is unique.")


if __name__ == "__main__":
    main()
