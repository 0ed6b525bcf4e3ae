#pragma once

#include <span>
#include <variant>

#include "dlx/settings.hpp"

/// Problems made from another. They have its items and colours, under the same numbers, but not its names or costs.
namespace dlx::arguments {

/// A forced option that cannot be chosen.
struct Clash {
    enum Cause { forbidden, no_primary_item, no_room };

    Cause cause;
    Option option;
    /// The item that has no room for it, beside the options that were forced before it.
    Item item = {};
};

/// What remains to be chosen beside the forced options, without the forbidden ones. Unlike a search, it draws no
/// further conclusions, which an argument would then depend on.
std::variant<Problem, Clash> narrowed(const Problem& problem, const Settings& settings);

/// Only the `required` items keep their lower bounds. Options that hold none of them could never help, and are dropped.
Problem relaxed(const Problem& problem, std::span<const Item> required);

}  // namespace dlx::arguments
