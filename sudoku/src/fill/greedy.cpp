#include "fill/greedy.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "fill/tally.hpp"

namespace dlx::sudoku::filling {
namespace {

/// What a box still has to bring together. There are at least as many digits as cells.
struct Vacancies {
    std::vector<Cell> cells;
    std::vector<Digit> digits;
};

Vacancies vacancies_of(const Grid& grid, int box) {
    const Shape shape = grid.shape();
    Vacancies vacancies;
    std::vector<std::uint8_t> held(grid.side() + 1);
    for (int row = top_of(shape, box), bottom = row + shape.box_height(); row < bottom; ++row) {
        for (int column = left_of(shape, box), right = column + shape.box_width(); column < right; ++column) {
            held[grid.at(row, column)] = 1;
            if (grid.at(row, column) == 0) vacancies.cells.push_back({row, column});
        }
    }
    for (Digit digit = 1; digit <= grid.side(); ++digit) {
        if (held[digit] == 0) vacancies.digits.push_back(digit);
    }
    return vacancies;
}

std::size_t least_clashing(const std::vector<Digit>& digits, Cell cell, const Tally& tally) {
    const auto houses = tally.houses(cell.row, cell.column);
    std::size_t best = 0;
    int fewest = 3;
    for (std::size_t i = 0; i < digits.size() && fewest > 0; ++i) {
        if (const int clashes = tally.clashes(houses, digits[i]); clashes < fewest) {
            fewest = clashes;
            best = i;
        }
    }
    return best;
}

}  // namespace

void fill_greedily(Grid& grid, const Budget& budget, Random& random) {
    std::optional<Tally> tally;
    if (!budget.is_spent()) tally.emplace(grid);
    for (int box = 0; box < grid.side(); ++box) {
        if (tally && budget.is_spent()) tally.reset();
        auto [cells, digits] = vacancies_of(grid, box);
        random.shuffle(digits);
        for (const Cell cell : cells) {
            const std::size_t chosen = tally ? least_clashing(digits, cell, *tally) : 0;
            if (tally) tally->add(cell.row, cell.column, digits[chosen]);
            grid.at(cell.row, cell.column) = digits[chosen];
            remove_at(digits, chosen);
        }
    }
}

}  // namespace dlx::sudoku::filling
