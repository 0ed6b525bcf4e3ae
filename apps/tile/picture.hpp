#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "tile/tiling.hpp"

namespace dlx::tile {

/// How many tilings of this board make a picture that a viewer can still open.
std::size_t picture_capacity(const Board& board);

/// A sheet of one or more tilings of one board, each with its layers side by side.
std::string to_svg(std::span<const Tiling> tilings);

}  // namespace dlx::tile
