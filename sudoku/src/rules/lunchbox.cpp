// A sandwich along any cells: no repeat, and the digits between the lowest and the highest have a sum.

#include <algorithm>
#include <functional>
#include <numeric>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

/// With more digits the ways to pack a lunchbox are too many to list.
constexpr int most_digits_by_sets = 12;

bool lunchbox_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<int> digits = digits_in(rule.cells, grid);
    const auto [low, high] = std::minmax_element(digits.begin(), digits.end());
    return !has_repeat(rule.cells, grid) &&
           std::accumulate(std::min(low, high) + 1, std::max(low, high), 0) == rule.numbers.front();
}

/// A cell's mark is its digit, plus the number of digits times its part.
enum Layering { filling, outside, crust };

/// The sets of marks with the right filling, whose lowest and highest digits are crusts.
struct Packings {
    void extend(int first, int sum) {
        const int count = shape.digit_count();
        const bool is_last = marks.size() + 1 == size;
        for (int digit = first; digit <= count && sum >= 0; ++digit) {
            for (const Layering part : {filling, outside, crust}) {
                if ((part == crust) != (marks.empty() || is_last)) continue;
                marks.push_back(digit + part * count);
                if (is_last && sum == 0) sets.push_back(marks);
                if (!is_last) extend(digit + 1, part == filling ? sum - shape.value(digit) : sum);
                marks.pop_back();
            }
        }
    }

    Shape shape;
    std::size_t size;
    std::vector<Value> marks = {};
    std::vector<std::vector<Value>> sets = {};
};

void pack_by_sets(const Rule& rule, GridModel& grid) {
    Model& model = grid.model();
    const Value count = grid.shape().digit_count();
    Packings packings{grid.shape(), rule.cells.size()};
    packings.extend(1, rule.numbers.front());
    if (packings.sets.empty()) return grid.one_set_of(rule.cells, {});
    Variables marks;
    for (const Cell cell : rule.cells) {
        marks.push_back(model.variable(1, 3 * count));
        model.relate({grid.digit_in(cell), marks.back()},
                     [&](std::span<const Value> row) { return (row[1] - row[0]) % count == 0; });
    }
    model.one_set_of(marks, packings.sets);
    // A state is how many crusts have been passed.
    std::vector<Transition> order;
    for (Value digit = 1; digit <= count; ++digit) {
        const Value in = digit + filling * count, out = digit + outside * count, edge = digit + crust * count;
        order.insert(order.end(), {{0, out, 0}, {0, edge, 1}, {1, in, 1}, {1, edge, 2}, {2, out, 2}});
    }
    model.automaton(marks, 0, std::move(order), {2});
}

/// There is an alternative for each place of the lowest digit with each other place of the highest.
void pack_by_places(const Rule& rule, GridModel& model) {
    const Cells& cells = rule.cells;
    const std::size_t others = cells.size() - 1;
    model.any_of(cells.size() * others, [&](std::size_t choice) {
        const auto low = cells.begin() + static_cast<std::ptrdiff_t>(choice / others);
        const auto high =
            cells.begin() + static_cast<std::ptrdiff_t>((choice / others + 1 + choice % others) % cells.size());
        model.equate({std::min(low, high) + 1, std::max(low, high)}, {}, rule.numbers.front());
        for (const Cell cell : cells) {
            if (cell != *low) model.relate(*low, cell, std::less());
            if (cell != *low && cell != *high) model.relate(cell, *high, std::less());
        }
    });
}

void encode_lunchbox(const Rule& rule, const Board& board, GridModel& model) {
    model.all_different(rule.cells);
    const bool is_listed = board.shape.digit_count() <= most_digits_by_sets && !model.is_conditional();
    is_listed ? pack_by_sets(rule, model) : pack_by_places(rule, model);
}

void draw_lunchbox(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.line(rule.cells, {"#e7c9a0", 0.2});
    canvas.cage(rule.cells, std::to_string(rule.numbers.front()), "#a16207");
}

void check_lunchbox(const Rule& rule, const Board& board) {
    require_cells<2>(rule, board);
    require_distinct_cells(rule, board);
    if (std::ssize(rule.cells) > board.shape.digit_count())
        throw Error("lunchbox has more cells than there are digits");
    require_range(rule, "sum", 0, triangle(max_side_with_rules));
}

}  // namespace

extern const Kind lunchbox{
    "lunchbox",
    "Lunchbox",
    "no digit repeats on a tan line, and its number is the sum of those between its lowest and its highest",
    Takes::number_and_cells,
    lunchbox_holds,
    encode_lunchbox,
    Layer::lines,
    draw_lunchbox,
    check_lunchbox};

}  // namespace dlx::sudoku::rules
