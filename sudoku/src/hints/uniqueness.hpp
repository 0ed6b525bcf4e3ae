#pragma once

/// Steps that hold only if the solution is unique, and the matrix's groups are all of the rules.
///
/// A *deadly pattern* is some cells that could be filled in two ways if at all, were it not for their other
/// candidates, the *guardians*. So one of those is true.

#include <cstddef>
#include <optional>

#include "hints/step.hpp"

namespace dlx::sudoku::hinting {

/// The pattern is two digits in `size` cells, of which each group has two or none.
std::optional<Step> find_unique_loop(const Matrix& matrix, std::size_t size);

/// The pattern is a bivalue universal grave: two options for every item that is not yet covered.
std::optional<Step> find_grave(const Matrix& matrix);

}  // namespace dlx::sudoku::hinting
