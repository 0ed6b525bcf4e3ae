// Each 5 has a 1 right above it or a 9 right below it.

#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

constexpr int tenant = 5, upstairs = 1, downstairs = 9;

bool flatmates_hold(const Rule& /*rule*/, const Board& board, const Grid& grid) {
    const auto is = [&](int row, int column, int digit) {
        return board.has(row, column) && grid.at(row, column) == digit;
    };
    for (Cell cell = 0; cell < board.shape.cell_count(); ++cell) {
        const int row = board.row(cell), column = board.column(cell);
        if (is(row, column, tenant) && !is(row - 1, column, upstairs) && !is(row + 1, column, downstairs)) return false;
    }
    return true;
}

/// A column has one 5, so it has one of the two pairs. A state is the digit that may start one, until it is found.
void encode_flatmates(const Rule& /*rule*/, const Board& board, GridModel& model) {
    constexpr int found = downstairs;
    const auto step = [&](int state, int /*place*/, int digit) -> std::optional<int> {
        if (state == tenant) return digit == downstairs ? std::optional(found) : std::nullopt;
        if (state == found) return digit == tenant ? std::nullopt : std::optional(found);
        if (digit == tenant) return state == upstairs ? found : tenant;
        return digit == upstairs ? upstairs : 0;
    };
    for (int column = 0; column < board.side(); ++column) model.accept(board.ray(column, {1, 0}), step, found);
}

}  // namespace

extern const Kind dutch_flatmates{
    "dutch-flatmates", "DutchFlatmates", "each 5 has a 1 right above it or a 9 right below it",
    Takes::nothing,    flatmates_hold,   encode_flatmates,
    Layer::caption,    nullptr,          require_one_to_nine};

}  // namespace dlx::sudoku::rules
