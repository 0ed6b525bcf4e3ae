#pragma once

#include <optional>
#include <span>
#include <string>

#include "dlx/problem.hpp"

namespace dlx {

/// Says in a sentence why `options`, in any order, are not a solution, or nothing if they are one.
///
/// It shares no code with the search. An unknown option is a reason, so it throws no `Error`. Any thread may
/// call it.
[[nodiscard]] std::optional<std::string> verify(const Problem& problem, std::span<const Option> options);

}  // namespace dlx
