#pragma once

#include <map>
#include <string_view>

#include "common/decimal.hpp"
#include "dlx/problem.hpp"

namespace dlx::app {

/// Reads lines of `item price`, or two such columns from a spreadsheet. Throws `ParseError`.
std::map<Item, Decimal> read_prices(std::string_view text, const Problem& problem);

}  // namespace dlx::app
