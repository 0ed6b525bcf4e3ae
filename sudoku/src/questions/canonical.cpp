#include "dlx/sudoku/canonical.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "dlx/symmetry.hpp"
#include "grid/checks.hpp"

namespace dlx::sudoku {
namespace {

/// The rows in their bands, or the columns in their stacks, as items. Multiplicities only tell the kinds apart.
struct Direction {
    enum Kind : std::uint32_t { digit = 1, line, chute, direction, other_direction };

    Direction(Problem& problem, int side, int lines_per_chute, Kind kind) : whole(problem.add_primary({0, kind})) {
        for (int at = 0; at < side; ++at) {
            const bool begins_chute = at % lines_per_chute == 0;
            chutes.push_back(begins_chute ? problem.add_primary({0, chute}) : Item(chutes.back()));
            if (begins_chute) problem.add_option({whole, chutes.back()});
            problem.add_option({chutes.back(), lines.emplace_back(problem.add_primary({0, line}))});
        }
    }

    [[nodiscard]] std::vector<int> lines_by(const std::vector<std::size_t>& ranks) const {
        std::vector<int> order(lines.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {},
                          [&](int at) { return std::pair(ranks[index(chutes[at])], ranks[index(lines[at])]); });
        return order;
    }

    Item whole;
    std::vector<Item> chutes, lines;  // By line.
};

}  // namespace

std::optional<Grid> canonical(const Grid& puzzle, const Limits& limits) {
    check_digits(puzzle);
    const Shape shape = puzzle.shape();
    if (shape.is_overlapping()) throw Error("grids that overlap have no canonical form");
    const int side = shape.side();
    Problem problem;
    const Direction rows(problem, side, shape.box_height(), Direction::direction);
    const Direction columns(
        problem, side, shape.box_width(),
        shape.box_height() == shape.box_width() ? Direction::direction : Direction::other_direction);
    std::vector<Item> digits(side);
    for (Item& digit : digits) digit = problem.add_primary({0, Direction::digit});
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Digit given = puzzle.at(row, column);
            if (given != 0) problem.add_option({rows.lines[row], columns.lines[column], digits[given - 1]});
        }
    }
    const std::optional<std::vector<Item>> order = canonical_order(problem, limits);
    if (!order) return std::nullopt;
    std::vector<std::size_t> ranks(problem.item_count());
    for (std::size_t rank = 0; rank < order->size(); ++rank) ranks[index((*order)[rank])] = rank;

    const bool transposes =
        shape.box_height() == shape.box_width() && ranks[index(columns.whole)] < ranks[index(rows.whole)];
    const std::vector<int> row_order = rows.lines_by(ranks), column_order = columns.lines_by(ranks);
    Grid image(shape);
    std::vector<Digit> names(side + 1);
    Digit named = 0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Digit given =
                puzzle.at(row_order[transposes ? column : row], column_order[transposes ? row : column]);
            if (given != 0 && names[given] == 0) names[given] = ++named;
            image.at(row, column) = names[given];
        }
    }
    return image;
}

}  // namespace dlx::sudoku
