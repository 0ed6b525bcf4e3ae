#pragma once

#include <cstddef>
#include <optional>

#include "hints/step.hpp"

namespace dlx::sudoku::hinting {

/// Finds a wing of `size` cells. One has just the digits X and Z, and the others are an almost locked set in which it
/// sees every X. So some Z among them all is true. No cell has more than `most_digits`.
std::optional<Step> find_wing(const Matrix& matrix, std::size_t size, int most_digits);

}  // namespace dlx::sudoku::hinting
