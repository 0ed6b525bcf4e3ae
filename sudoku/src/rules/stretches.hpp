#pragma once

/// What the rules share that sum a stretch of a row or column, where the digits themselves say which stretch.

#include <functional>

#include "rules/grid_model.hpp"

namespace dlx::sudoku::rules {

/// How a line is read, one digit after another. It begins in phase 0, and must end in `past_stretch`.
struct Reading {
    /// From 0 to the side, or `past_stretch`.
    int next_phase;
    bool is_summed;
};

inline constexpr int past_stretch = -1;

/// `read` is not asked about the digits past the stretch.
void sum_stretch(const Cells& line, const std::function<Reading(int phase, int digit)>& read, int total,
                 GridModel& grid);

}  // namespace dlx::sudoku::rules
