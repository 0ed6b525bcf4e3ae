#pragma once

#include <optional>
#include <span>

#include "dlx/settings.hpp"

/// Problems made from another. They have its items and colours, under the same numbers, but not its names or costs.
namespace dlx::arguments {

/// What remains to be chosen beside the forced options, without the forbidden ones. Nothing if those clash. Unlike a
/// search, it draws no further conclusions, which an argument would then depend on.
std::optional<Problem> narrowed(const Problem& problem, const Settings& settings);

/// Only the `required` items keep their lower bounds. Options that hold none of them could never help, and are dropped.
Problem relaxed(const Problem& problem, std::span<const Item> required);

}  // namespace dlx::arguments
