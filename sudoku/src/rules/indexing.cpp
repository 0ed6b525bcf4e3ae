// Digits that say where another digit is.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

/// The `pointer` says how far along a row or column the digit is, from 1.
struct Index {
    Cell pointer;
    Cells line;
    int digit;
};

std::vector<Index> rooms(const Rule& rule, const Board& /*board*/) {
    return {{rule.cells.front(), rule.cells, rule.numbers.front()}};
}

std::vector<Index> row_indices(const Rule& rule, const Board& board) {
    std::vector<Index> all;
    for (const Cell cell : rule.cells)
        all.push_back({cell, board.ray(board.column(cell), {1, 0}), board.row(cell) + 1});
    return all;
}

std::vector<Index> column_indices(const Rule& rule, const Board& board) {
    std::vector<Index> all;
    for (const Cell cell : rule.cells)
        all.push_back({cell, board.ray(board.cell(board.row(cell), 0), {0, 1}), board.column(cell) + 1});
    return all;
}

template <auto& indices_of>
bool indices_hold(const Rule& rule, const Board& board, const Grid& grid) {
    return std::ranges::all_of(indices_of(rule, board), [&](const Index& index) {
        const int place = digit_in(index.pointer, grid);
        return place > 0 && digit_in(index.line[place - 1], grid) == index.digit;
    });
}

/// The line has no repeat, so the digit is nowhere else.
template <auto& indices_of>
void encode_indices(const Rule& rule, const Board& board, GridModel& model) {
    for (const Index& index : indices_of(rule, board)) {
        for (int place = 1; place <= board.side(); ++place) {
            model.relate(index.pointer, index.line[place - 1], [&](int pointer, int digit) {
                return pointer > 0 && (pointer == place) == (digit == index.digit);
            });
        }
    }
}

void draw_room(const Rule& rule, const Board& board, Canvas& canvas) { canvas.clue(rule, board, "room"); }

/// A stripe that runs the way in which the digit counts.
template <int down>
void draw_indices(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    constexpr double reach = 0.3;
    for (const Cell cell : rule.cells) {
        const auto [x, y] = canvas.centre(cell);
        canvas.stroke({{x - reach * (1 - down), y - reach * down}, {x + reach * (1 - down), y + reach * down}},
                      {down == 1 ? "#bbf7d0" : "#fecaca", 0.3});
    }
}

void check_indices(const Rule& rule, const Board& board) {
    if (board.shape.is_overlapping()) throw Error(rule.name + " needs a single grid");
}

bool value_indexing_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<int> digits = digits_in(rule.cells, grid);
    return digits[1] > 0 && digits[1] + 1 < std::ssize(digits) && digits[digits[1] + 1] == digits[0];
}

/// A state is the first digit, and how far off it still is. It is 0 again once that is found.
void encode_value_indexing(const Rule& rule, const Board& board, GridModel& model) {
    const int base = board.shape.highest() + 1;
    const auto step = [&](int state, int place, int digit) -> std::optional<int> {
        if (place == 0) return digit;
        if (place == 1) return digit == 0 ? std::nullopt : std::optional(digit * base + state);
        if (state / base == 1) return digit == state % base ? std::optional(0) : std::nullopt;
        return state == 0 ? 0 : state - base;
    };
    model.accept(rule.cells, step, 0);
}

void draw_value_indexing(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.arrow(rule.cells, 0, {"#0891b2", 0.05, true});
    canvas.circle(canvas.centre(rule.cells.front()), 0.3, "#a5f3fc");
}

}  // namespace

extern const Kind numbered_room{"numbered-room",
                                "NumberedRoom",
                                "a clue is the digit in the Nth cell from there, where N is the first digit",
                                Takes::line_and_ends,
                                indices_hold<rooms>,
                                encode_indices<rooms>,
                                Layer::margin,
                                draw_room,
                                require_digits};
extern const Kind row_indexing{"row-indexing",
                               "Indexing",
                               "a digit marked green in row N is the row in which its column has N",
                               Takes::cells,
                               indices_hold<row_indices>,
                               encode_indices<row_indices>,
                               Layer::shading,
                               draw_indices<1>,
                               check_indices};
extern const Kind column_indexing{"column-indexing",
                                  "Indexing",
                                  "a digit marked red in column N is the column in which its row has N",
                                  Takes::cells,
                                  indices_hold<column_indices>,
                                  encode_indices<column_indices>,
                                  Layer::shading,
                                  draw_indices<0>,
                                  check_indices};
extern const Kind value_indexing{
    "value-indexing",
    "ValueIndexing",
    "the first digit of a dashed arrow comes again, as many cells after the second as that one says",
    Takes::cells,
    value_indexing_holds,
    encode_value_indexing,
    Layer::lines,
    draw_value_indexing,
    require_cells<3>};

}  // namespace dlx::sudoku::rules
