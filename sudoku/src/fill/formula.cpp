#include "fill/formula.hpp"

#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace dlx::sudoku::filling {
namespace {

/// A given that disagrees costs up to three repeats. With more of them, a hurried search does better.
constexpr std::size_t cells_per_misfit = 100;

/// `formula(row, column)` is a digit from 0.
template <class Formula>
std::optional<Grid> fit(const Grid& givens, Random& random, Formula formula) {
    const int side = givens.side();
    std::vector<Digit> names(side);
    std::vector<bool> is_taken(side + 1);
    std::size_t misfits = 0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Digit given = givens.at(row, column);
            if (given == 0) continue;
            Digit& name = names[formula(row, column)];
            if (name == 0 && !is_taken[given]) is_taken[name = given] = true;
            if (name != given && ++misfits > givens.cells().size() / cells_per_misfit) return {};
        }
    }
    std::vector<Digit> spare(side);
    std::iota(spare.begin(), spare.end(), 1);
    random.shuffle(spare);
    std::erase_if(spare, [&](Digit digit) { return is_taken[digit]; });
    for (int used = 0; Digit & name : names) name = name != 0 ? name : spare[used++];

    Grid grid = givens;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            if (grid.at(row, column) == 0) grid.at(row, column) = names[formula(row, column)];
        }
    }
    return grid;
}

}  // namespace

std::optional<Grid> fit_formula(const Grid& givens, Random& random) {
    const int side = givens.side();
    const int height = givens.shape().box_height();
    const int width = givens.shape().box_width();
    const auto shifted_rows = [&](int row, int column) {
        return (row % height * width + row / height + column) % side;
    };
    const auto shifted_columns = [&](int row, int column) {
        return (column % width * height + column / width + row) % side;
    };
    const auto product = [&](int row, int column) {
        return (row + column / width) % height * width + (row / height + column) % width;
    };
    std::optional<Grid> grid = fit(givens, random, shifted_rows);
    if (!grid) grid = fit(givens, random, shifted_columns);
    return grid ? std::move(grid) : fit(givens, random, product);
}

}  // namespace dlx::sudoku::filling
