// Pairs that are equally far from the middle of the line have one sum, which a middle cell holds.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

/// From the ends inwards, so that a middle cell comes last.
std::vector<Cells> teeth_of(const Cells& line) {
    std::vector<Cells> teeth;
    for (std::size_t at = 0; at < line.size() / 2; ++at) teeth.push_back({line[at], line[line.size() - 1 - at]});
    if (line.size() % 2 == 1) teeth.push_back({line[line.size() / 2]});
    return teeth;
}

bool zipper_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<Cells> teeth = teeth_of(rule.cells);
    return std::ranges::all_of(teeth,
                               [&](const Cells& pair) { return sum_in(pair, grid) == sum_in(teeth.back(), grid); });
}

void encode_zipper(const Rule& rule, const Board& /*board*/, GridModel& model) {
    const std::vector<Cells> teeth = teeth_of(rule.cells);
    for (const Cells& pair : teeth) model.equate(pair, teeth.back());
}

void draw_zipper(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    constexpr std::string_view violet = "#c4b5fd";
    const Cells& line = rule.cells;
    canvas.line(line, {violet, 0.16});
    canvas.circle(canvas.between(line[(line.size() - 1) / 2], line[line.size() / 2]), 0.22, violet);
}

}  // namespace

extern const Kind zipper{"zipper",
                         "Zipper",
                         "cells equally far from the middle of a violet line have one sum, which a middle cell holds",
                         Takes::cells,
                         zipper_holds,
                         encode_zipper,
                         Layer::lines,
                         draw_zipper};

}  // namespace dlx::sudoku::rules
