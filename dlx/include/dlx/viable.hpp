#pragma once

/// Which options the solutions hold, found without visiting every solution.
///
/// These are questions like those of `search.hpp`. They take no hooks, shard or checkpoints.

#include <span>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {

/// The answer of `viable` and `forced_options`.
struct OptionsResult {
    Status status = Status::no_solution;
    /// In ascending order. If stopped, those that are known to belong; with no solution, none.
    std::vector<Option> options;
    /// If stopped, the others that may yet belong, in ascending order.
    std::vector<Option> undecided;
    Statistics statistics;
};

/// Finds the options that lie in at least one solution.
[[nodiscard]] OptionsResult viable(const Problem& problem, const Settings& settings = {});

/// The same for only some of the options, which spares the searches for the rest. Throws `Error` for an unknown one.
[[nodiscard]] OptionsResult viable_among(const Problem& problem, std::span<const Option> options,
                                         const Settings& settings = {});

/// Finds the options that lie in every solution.
[[nodiscard]] OptionsResult forced_options(const Problem& problem, const Settings& settings = {});

}  // namespace dlx
