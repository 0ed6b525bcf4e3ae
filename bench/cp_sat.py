"""Gives a problem in Knuth's format to CP-SAT with one worker: `python cp_sat.py FILE SECONDS`.

It prints a solution's options or `none`, and on standard error the processor seconds of the search alone.
"""

import signal
import sys
import time
from collections import defaultdict
from pathlib import Path

from ortools.sat.python import cp_model
from problem import Problem, read


def add_constraints(model: cp_model.CpModel, problem: Problem, chosen: list[cp_model.IntVar]) -> None:
    holders = defaultdict(list)
    for option, variable in zip(problem.options, chosen, strict=True):
        for word in option:
            holders[word].append(variable)
    for word in [word for word in holders if ":" in word]:
        has_colour = model.NewBoolVar("")
        model.AddBoolOr([has_colour.Not(), *holders[word]])
        for variable in holders[word]:
            model.AddImplication(variable, has_colour)
        holders[word.partition(":")[0]].append(has_colour)
    for item, (low, high) in problem.bounds().items():
        if high == 1:
            (model.AddExactlyOne if low else model.AddAtMostOne)(holders[item])
        else:
            model.AddLinearConstraint(cp_model.LinearExpr.Sum(holders[item]), low, high)


def main(path: Path, time_limit: float, seed: int) -> None:
    problem = read(path)
    model = cp_model.CpModel()
    chosen = [model.NewBoolVar("") for _ in problem.options]
    add_constraints(model, problem, chosen)
    solver = cp_model.CpSolver()
    solver.parameters.num_search_workers = 1
    solver.parameters.random_seed = seed

    signal.setitimer(signal.ITIMER_PROF, time_limit)
    start = time.process_time()
    status = solver.Solve(model)
    print(f"search seconds: {time.process_time() - start:.6f}", file=sys.stderr)
    signal.setitimer(signal.ITIMER_PROF, 0)

    if status == cp_model.INFEASIBLE:
        print("none")
    elif status == cp_model.OPTIMAL:
        for option, variable in zip(problem.options, chosen, strict=True):
            if solver.Value(variable):
                print(*option)
    else:
        sys.exit(solver.StatusName(status))


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]))
