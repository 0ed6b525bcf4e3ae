#pragma once

#include <cstdint>
#include <string>

#include "dlx/problem.hpp"

namespace dlx::detail {

/// An item as a message names it.
inline std::string describe(const Problem& problem, Item item) {
    const std::string& name = problem.name(item);
    return name.empty() ? "item number " + std::to_string(index(item)) : "item '" + name + "'";
}

/// As in "1 time" and "2 times".
inline std::string plural(std::uint64_t count, const std::string& noun) {
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace dlx::detail
