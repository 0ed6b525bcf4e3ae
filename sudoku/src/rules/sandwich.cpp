// The sum of the digits between the lowest and the highest of a row or column.

#include <algorithm>
#include <bit>
#include <numeric>

#include "model/digit_sets.hpp"
#include "model/sums.hpp"
#include "rules/canvas.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

bool sandwich_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<int> digits = digits_in(rule.cells, grid);
    const auto low = std::ranges::min_element(digits);
    const auto high = std::ranges::max_element(digits);
    return (low == high ? 0 : std::accumulate(std::min(low, high) + 1, std::max(low, high), 0)) == rule.numbers.front();
}

/// The crusts' places flag the cells between them, and those cells' digits are one of the sets with the sum.
void encode_sandwich(const Rule& rule, const Board& board, Model& model) {
    const int side = board.side();
    if (side < 3) return;
    std::vector<Variable> places;
    std::vector<Variable> inside;
    for (int digit = 1; digit <= side; ++digit) {
        places.push_back(model.place_in(rule.cells, digit));
        inside.push_back(model.add_variable(0, 1));
    }
    const Variable length = model.add_variable(0, side - 2);
    model.begin_choice();
    for (const int low : model.values(places.front())) {
        for (const int high : model.values(places.back())) {
            std::vector<Assignment> row{
                {places.front(), low}, {places.back(), high}, {length, std::abs(high - low) - 1}};
            for (int at = 0; at < side; ++at)
                row.push_back({inside[at], std::min(low, high) < at && at < std::max(low, high) ? 1 : 0});
            model.allow(row);
        }
    }

    const std::vector<Variable> shares = shares_of_flagged(places, inside, model);
    const auto sets = sets_with_sum(digits_from(2, side - 1), rule.numbers.front());
    if (!sets) return add_up(shares, rule.numbers.front(), model);
    model.begin_choice();
    for (const DigitSet set : *sets) {
        std::vector<Assignment> row = shares_of(set, shares);
        row.push_back({length, std::popcount(set)});
        model.allow(row);
    }
}

void draw_sandwich(const Rule& rule, const Board& board, Canvas& canvas) { canvas.clue(rule, board, "sandwich"); }

void check_sandwich(const Rule& rule, const Board& board) {
    require_range(rule, "sum", 0, std::max(0, triangle(board.side() - 1) - 1));
}

}  // namespace

extern const Kind sandwich{"sandwich",      "Sandwich",    Takes::number_and_line, sandwich_holds,
                           encode_sandwich, Layer::margin, draw_sandwich,          check_sandwich};

}  // namespace dlx::sudoku::rules
