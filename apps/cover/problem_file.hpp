#pragma once

#include <string>

#include "dlx/problem.hpp"
#include "support/arguments.hpp"

namespace dlx::app {

struct ProblemFile {
    std::string name;
    Problem problem;
};

/// Reads the first operand as `--format` says, and prints its warnings.
ProblemFile load_problem(const Arguments& arguments);

}  // namespace dlx::app
