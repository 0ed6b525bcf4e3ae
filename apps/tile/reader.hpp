#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dlx/formats.hpp"
#include "tile/puzzle.hpp"

namespace dlx::tile {

struct Reading {
    Puzzle puzzle;
    std::vector<Warning> warnings;
};

/// Reads the format of docs/tiling.md. Throws `ParseError`.
///
/// `amendments` are further lines, such as "flip off", which may overrule the text's board and settings.
/// Their errors have line 0.
Reading read_puzzle(std::string_view text, const std::vector<std::string>& amendments = {});

}  // namespace dlx::tile
