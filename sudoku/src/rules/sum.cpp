// Sums in which digits may repeat: of some cells, each perhaps times a weight, or of each piece of a line or a loop.

#include <algorithm>
#include <cstdlib>
#include <map>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

/// As in ISS.
constexpr int heaviest_weight = 100;
constexpr int usual_piece = 10;
constexpr int largest_piece = 100;

/// They follow the total.
std::vector<Value> weights_of(const Rule& rule) {
    std::vector<Value> weights(rule.numbers.begin() + 1, rule.numbers.end());
    weights.resize(rule.cells.size(), 1);
    return weights;
}

bool sum_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<Value> weights = weights_of(rule);
    Value sum = 0;
    for (std::size_t at = 0; at < weights.size(); ++at) sum += weights[at] * digit_in(rule.cells[at], grid);
    return sum == rule.numbers.front();
}

void encode_sum(const Rule& rule, const Board& /*board*/, GridModel& model) {
    model.weigh(rule.cells, weights_of(rule), rule.numbers.front());
}

void draw_sum(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.cage(rule.cells, "Σ" + std::to_string(rule.numbers.front()), "#b45309");
    std::map<Cell, Value> times;
    for (std::size_t at = 0; const Value weight : weights_of(rule)) times[rule.cells[at++]] += weight;
    for (const auto& [cell, weight] : times) {
        if (weight != 1)
            canvas.label({canvas.centre(cell).x, canvas.centre(cell).y + 0.37}, 0.18, "×" + std::to_string(weight));
    }
}

void check_sum(const Rule& rule, const Board& /*board*/) {
    if (rule.numbers.size() != 1 && rule.numbers.size() != rule.cells.size() + 1)
        throw Error("sum takes its total, and a weight for each cell or for none");
    if (std::ranges::any_of(weights_of(rule), [](Value weight) { return std::abs(weight) > heaviest_weight; }))
        throw Error("the weights of a sum must lie within " + std::to_string(heaviest_weight) + " of 0");
}

bool falls_into_pieces(const std::vector<int>& digits, int total) {
    int piece = 0;
    for (const int digit : digits) piece = piece + digit == total ? 0 : piece + digit;
    return piece == 0;
}

bool sum_line_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    return falls_into_pieces(digits_in(rule.cells, grid), rule.numbers.front());
}

bool sum_loop_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    std::vector<int> digits = digits_in(rule.cells, grid);
    for (std::size_t turns = 0; turns < digits.size(); ++turns) {
        if (falls_into_pieces(digits, rule.numbers.front())) return true;
        std::rotate(digits.begin(), digits.begin() + 1, digits.end());
    }
    return false;
}

/// So much of the first piece lies at the end of the line. A state is the sum so far, less the whole pieces.
void cut_into_pieces(const Rule& rule, int carried, GridModel& model) {
    const int total = rule.numbers.front();
    const auto step = [&](int sum, int /*place*/, int digit) -> std::optional<int> {
        return (sum + carried) % total + digit > total ? std::nullopt : std::optional((sum + digit) % total);
    };
    model.accept(rule.cells, step, 0);
}

void encode_sum_line(const Rule& rule, const Board& /*board*/, GridModel& model) { cut_into_pieces(rule, 0, model); }

void encode_sum_loop(const Rule& rule, const Board& /*board*/, GridModel& model) {
    model.any_of(rule.numbers.front(),
                 [&](std::size_t carried) { cut_into_pieces(rule, static_cast<int>(carried), model); });
}

template <bool is_loop>
void draw_pieces(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    Cells cells = rule.cells;
    if (is_loop) cells.push_back(cells.front());
    canvas.band(cells, "#bef264", (is_loop ? "loop of " : "sums of ") + std::to_string(rule.numbers.front()));
}

void check_pieces(const Rule& rule, const Board& /*board*/) { require_range(rule, "sum", 1, largest_piece); }

}  // namespace

extern const Kind sum_rule{
    "sum",
    "Sum",
    "the digits within a brown border sum to the number after Σ, each times any weight under it; they may repeat",
    Takes::numbers_and_cells,
    sum_holds,
    encode_sum,
    Layer::marks,
    draw_sum,
    check_sum};
extern const Kind sum_line{"sum-line",
                           "SumLine",
                           "a lime line falls into pieces that each sum to #",
                           Takes::number_and_cells,
                           sum_line_holds,
                           encode_sum_line,
                           Layer::lines,
                           draw_pieces<false>,
                           check_pieces,
                           usual_piece};
extern const Kind sum_loop{"sum-loop",
                           "SumLine",
                           "a lime loop falls into pieces that each sum to #",
                           Takes::number_and_cells,
                           sum_loop_holds,
                           encode_sum_loop,
                           Layer::lines,
                           draw_pieces<true>,
                           check_pieces,
                           usual_piece};

}  // namespace dlx::sudoku::rules
