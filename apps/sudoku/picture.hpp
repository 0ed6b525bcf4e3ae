#pragma once

#include <span>
#include <string>

#include "dlx/problem.hpp"
#include "dlx/sudoku/rules.hpp"
#include "dlx/sudoku/text.hpp"

namespace dlx::app {

struct GridPicture {
    const sudoku::Grid& grid;
    /// Its filled cells are set apart as givens.
    const sudoku::Grid& puzzle;
    const sudoku::Variant& variant;
    /// Digits are written in its alphabet.
    const sudoku::Layout& layout;
    /// If there are any, heavier cells are shaded more deeply.
    std::span<const Cost> weights = {};
    std::string caption = {};
};

/// Throws `Error` for a grid too large for its digits to be read.
std::string to_svg(const GridPicture& picture);

}  // namespace dlx::app
