#pragma once

#include <string>
#include <string_view>

#include "dlx/sudoku/grid.hpp"
#include "grid/cells.hpp"

namespace dlx::sudoku::text {

/// What a setter would type for one of `rule_kinds` on these cells. Whether that is a valid rule is for a reader to
/// say.
std::string type_picked_rule(std::string_view name, std::string value, const Cells& cells, Shape shape);

}  // namespace dlx::sudoku::text
