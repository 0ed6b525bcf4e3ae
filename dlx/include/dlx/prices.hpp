#pragma once

/// The prices of a partial cover as text. Any thread may call this function.

#include <string_view>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {

/// Reads lines of an item and its price, or a table with a column headed "price", as a waiver for each. The problem's
/// costs are given as many decimals as the prices need. Throws `ParseError`, and `Error` if those overflow its costs.
[[nodiscard]] std::vector<Waiver> read_prices(std::string_view text, Problem& problem);

}  // namespace dlx
