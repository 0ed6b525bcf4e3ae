#pragma once

#include "dlx/tiling/puzzle.hpp"
#include "support/arguments.hpp"

namespace dlx::app {

/// Asks of the puzzle what the flags say, and prints the answer.
Exit ask_tiling(const Arguments& arguments, const tiling::Puzzle& puzzle);

}  // namespace dlx::app
