// Each run of the line within one box or region has the same sum.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

std::vector<Cells> runs_of(const Rule& rule, const Board& board) {
    const bool has_boxes = board.shape.box_height() > 1 && board.shape.box_width() > 1;
    if (!has_boxes && board.regions.empty()) return {rule.cells};
    std::vector<Cells> runs;
    for (const Cell cell : rule.cells) {
        if (runs.empty() || board.region(cell) != board.region(runs.back().back())) runs.emplace_back();
        runs.back().push_back(cell);
    }
    return runs;
}

bool region_sum_line_holds(const Rule& rule, const Board& board, const Grid& grid) {
    const std::vector<Cells> runs = runs_of(rule, board);
    return std::ranges::all_of(runs, [&](const Cells& run) { return sum_in(run, grid) == sum_in(runs.front(), grid); });
}

void encode_region_sum_line(const Rule& rule, const Board& board, GridModel& model) {
    const std::vector<Cells> runs = runs_of(rule, board);
    const Cells shortest = std::ranges::min(runs, {}, &Cells::size);
    for (const Cells& run : runs) model.equate(run, shortest);
}

void draw_region_sum_line(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.band(rule.cells, "#93c5fd", "region sum");
}

}  // namespace

extern const Kind region_sum_line{
    "region-sum-line", "RegionSumLine",       "a blue line has the same sum in each box or region that it runs through",
    Takes::cells,      region_sum_line_holds, encode_region_sum_line,
    Layer::lines,      draw_region_sum_line};

}  // namespace dlx::sudoku::rules
