#pragma once

/// Problems in the languages of other solvers. Any thread may call these functions, and they throw no `Error`.
///
/// No name is written. The first variables are the options in order, so that an answer can be read back. The other
/// variables and the constraints may change from one release to the next.

#include <string>

#include "dlx/problem.hpp"

namespace dlx {

/// DIMACS CNF, without the costs. Variable 1 is the first option. There is exactly one model for each solution.
[[nodiscard]] std::string write_cnf(const Problem& problem);

/// A 0-1 program in the LP format of CPLEX, whose objective is the cost. Variable `x1` is the first option. It has
/// exactly one solution for each of the problem's.
[[nodiscard]] std::string write_lp(const Problem& problem, bool maximize = false);

}  // namespace dlx
