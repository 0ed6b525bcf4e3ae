#pragma once

#include <string>

#include "dlx/formats.hpp"
#include "support/arguments.hpp"

namespace dlx::app {

struct ProblemFile {
    std::string name;
    Problem problem;
    ZeroOneProgram program;
    bool could_be_covering = false;
    /// Whether it is a cover without costs, of which the best has the fewest options, so that each then costs 1.
    bool counts_options = false;

    /// For when there is no solution: says so if the file may have been meant as set covering.
    void suggest_covering() const;
};

/// Reads the first operand as `--format`, `--cost-column`, `--cover` and `--pack` say, and prints its warnings.
ProblemFile load_problem(const Arguments& arguments);

}  // namespace dlx::app
