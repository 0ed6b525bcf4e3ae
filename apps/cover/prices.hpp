#pragma once

#include <map>
#include <string_view>

#include "dlx/problem.hpp"

namespace dlx::app {

/// Reads lines of `item price`, or two such columns from a spreadsheet. Throws `ParseError`.
std::map<Item, Cost> read_prices(std::string_view text, const Problem& problem);

}  // namespace dlx::app
