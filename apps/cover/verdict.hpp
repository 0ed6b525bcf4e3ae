#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/problem.hpp"

namespace dlx::app {

struct Verdict {
    /// Why this is not a solution, if it is not.
    std::optional<std::string> fault;
    Cost cost = 0;
};

/// Judges each solution in `answer`, which is laid out as `dlx solve` and `dlx best` print them.
std::vector<Verdict> judge(const Problem& problem, std::string_view answer);

}  // namespace dlx::app
