#pragma once

#include <string>

#include "dlx/problem.hpp"
#include "support/command.hpp"

namespace dlx::app {

struct ProblemFile {
    std::string name;
    Problem problem;
};

/// Reads the first operand as `--format` says, and prints its warnings.
ProblemFile load_problem(const Arguments& arguments);

bool has_costs(const Problem& problem);

/// A copy in which every option costs 0.
Problem without_costs(const Problem& problem);

}  // namespace dlx::app
