"""Gives what `dlx export --to lp` wrote to CP-SAT with one worker: `python cp_sat_program.py FILE SECONDS`.

It prints the least cost that it found, its status, and the processor seconds of the search alone.
"""

import re
import sys
import time
from pathlib import Path

from ortools.sat.python import cp_model


def main(path: Path, time_limit: float) -> None:
    _, objective, rows, names = re.split(r"^(?:Minimize|Subject To|Binary)$", path.read_text(), flags=re.MULTILINE)
    model = cp_model.CpModel()
    variables = {name: model.NewBoolVar("") for name in names.split()[:-1]}

    def total(text: str) -> cp_model.LinearExpr:
        terms = re.findall(r"(-?)\s*([\d.]+\s+)?([xy]\d+)", text)
        weights = [(float if "." in weight else int)(sign + (weight or "1")) for sign, weight, _ in terms]
        return cp_model.LinearExpr.WeightedSum([variables[name] for _, _, name in terms], weights)

    for terms, relation, side in re.findall(r":([^<>=]*)([<>]?)=\s*(\d+)", rows):
        low = cp_model.INT_MIN if relation == "<" else int(side)
        model.AddLinearConstraint(total(terms), low, cp_model.INT_MAX if relation == ">" else int(side))
    model.Minimize(total(objective))
    solver = cp_model.CpSolver()
    solver.parameters.num_search_workers = 1
    # By default a lone worker leaves clauses and "at most one" out of its linear relaxation.
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = time_limit

    start = time.process_time()
    status = solver.Solve(model)
    cost = solver.ObjectiveValue() if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else "inf"
    print(cost, solver.StatusName(status), time.process_time() - start)


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))
