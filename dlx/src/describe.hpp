#pragma once

#include <string>

#include "dlx/problem.hpp"

namespace dlx::detail {

/// An item as a message names it.
inline std::string describe(const Problem& problem, Item item) {
    const std::string& name = problem.name(item);
    return name.empty() ? "item number " + std::to_string(index(item)) : "item '" + name + "'";
}

}  // namespace dlx::detail
