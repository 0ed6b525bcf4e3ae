#pragma once

#include <cstddef>
#include <optional>

#include "hints/step.hpp"

namespace dlx::sudoku::hinting {

/// Finds `size` houses in which a digit's places, but for those that see some candidate, lie within fewer others. That
/// candidate is false. Up to size 2 the houses may be of any kinds, and above it they are rows or columns.
std::optional<Step> find_finned_fish(const Matrix& matrix, std::size_t size);

}  // namespace dlx::sudoku::hinting
