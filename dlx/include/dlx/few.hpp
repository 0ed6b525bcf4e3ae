#pragma once

/// The first few solutions of a problem, or the proof that there are no more.

#include <cstddef>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {

/// The answer of `few`.
struct FewResult {
    /// If solved, there are `most` solutions here, or all that there are.
    Status status = Status::no_solution;
    /// In the order in which they were found.
    std::vector<Solution> solutions;
    Statistics statistics;
};

/// Collects up to `most` solutions from `for_each`: 2 tells whether one is unique. Also throws `Error` if `most` is 0.
[[nodiscard]] FewResult few(const Problem& problem, std::size_t most, const Settings& settings = {});

}  // namespace dlx
