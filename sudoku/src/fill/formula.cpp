#include "fill/formula.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

namespace dlx::sudoku::filling {
namespace {

/// A given that disagrees costs up to three repeats. With more of them, a hurried search does better.
constexpr std::size_t cells_per_misfit = 100;

template <class Formula>
Grid completed_by(Grid grid, Formula digit_at) {
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < grid.side(); ++column) {
            if (grid.at(row, column) == 0) grid.at(row, column) = digit_at(row, column);
        }
    }
    return grid;
}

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
    return completed_by(givens, [&](int row, int column) { return names[formula(row, column)]; });
}

/// By digit, from 1.
using DigitMap = std::vector<Digit>;

/// In a group's table, two columns differ by the same element in every row. So if one row has `from` and `to` in
/// them, the others tell what adding `to - from` does to further digits, and those lead on to further columns.
/// Returns nothing unless that settles every digit. `columns` has that of each digit in each row, from 1.
std::optional<DigitMap> translation(const Grid& givens, const Grid& columns, Digit from, Digit to) {
    const int side = givens.side();
    DigitMap sums(side + 1);
    sums[from] = to;
    std::vector<Digit> known{from};
    std::vector<bool> is_read(side + 1);
    for (int next = 0; next < std::ssize(known); ++next) {
        for (int row = 0; row < side; ++row) {
            const int one = columns.at(row, known[next] - 1);
            const int other = columns.at(row, sums[known[next]] - 1);
            if (one == 0 || other == 0 || is_read[one]) continue;
            is_read[one] = true;
            for (int at = 0; at < side; ++at) {
                const Digit digit = givens.at(at, one - 1);
                const Digit sum = givens.at(at, other - 1);
                if (digit == 0 || sum == 0 || sums[digit] == sum) continue;
                if (std::exchange(sums[digit], sum) != 0) return {};
                known.push_back(digit);
            }
            if (std::ssize(known) == side) return sums;
        }
    }
    return {};
}

/// For each digit, what adding it does, if 1 is the group's zero. It is empty if the givens show no group.
std::vector<DigitMap> addition_table(const Grid& givens) {
    // Sparse givens may not show one translation, and yet show the next.
    constexpr int most_failures = 8;
    const int side = givens.side();
    Grid columns(givens.shape());
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            if (const Digit digit = givens.at(row, column); digit != 0) columns.at(row, digit - 1) = column + 1;
        }
    }
    std::vector<DigitMap> table(side + 1);
    table[1].resize(side + 1);
    std::iota(table[1].begin(), table[1].end(), 0);
    std::vector<Digit> generated{1};
    for (int digit = 2, failures = 0; digit <= side && failures < most_failures; ++digit) {
        if (!table[digit].empty()) continue;
        const std::optional<DigitMap> generator = translation(givens, columns, 1, digit);
        failures += !generator;
        for (std::size_t next = 0; generator && next < generated.size(); ++next) {
            DigitMap& sums = table[(*generator)[generated[next]]];
            if (!sums.empty()) continue;
            for (const Digit sum : table[generated[next]]) sums.push_back((*generator)[sum]);
            generated.push_back(sums[1]);
        }
    }
    if (std::ssize(generated) < side) table.clear();
    return table;
}

/// A line that the givens tie to an earlier one: their elements add up to the digit where they cross. The lines are
/// the rows and then the columns.
struct Tie {
    int line;
    int earlier = 0;
    Digit sum = 0;
};

/// A spanning tree of each set of lines that the givens tie together, the largest first.
std::vector<std::vector<Tie>> tied_lines(const Grid& givens) {
    const int side = givens.side();
    std::vector<std::vector<Tie>> trees;
    std::vector<bool> is_tied(2 * side);
    for (int root = 0; root < 2 * side; ++root) {
        if (is_tied[root]) continue;
        is_tied[root] = true;
        std::vector<Tie>& tree = trees.emplace_back(1, Tie{root});
        for (std::size_t next = 0; next < tree.size(); ++next) {
            const int line = tree[next].line;
            for (int at = 0, crossing = line < side ? side : 0; at < side; ++at, ++crossing) {
                if (is_tied[crossing]) continue;
                const Digit sum = line < side ? givens.at(line, at) : givens.at(at, line - side);
                is_tied[crossing] = sum != 0;
                if (sum != 0) tree.push_back({crossing, line, sum});
            }
        }
    }
    std::ranges::stable_sort(trees, std::greater(), [](const std::vector<Tie>& tree) { return tree.size(); });
    return trees;
}

/// The element of each line. That of a tree's root is the first with which no two rows or columns have the same.
std::optional<std::vector<Digit>> elements_of_lines(const Grid& givens, const std::vector<DigitMap>& table) {
    const int side = givens.side();
    std::vector<DigitMap> differences(side + 1, DigitMap(side + 1));
    for (int one = 1; one <= side; ++one) {
        for (int other = 1; other <= side; ++other) differences[one][table[one][other]] = other;
    }
    std::vector<Digit> elements(2 * side);
    std::vector<bool> is_taken(2 * (side + 1));
    const auto slot = [&](const Tie& tie) { return 2 * elements[tie.line] + (tie.line < side); };
    for (const std::vector<Tie>& tree : tied_lines(givens)) {
        const auto fits_from = [&](Digit root) {
            for (const Tie& tie : tree) {
                elements[tie.line] = tie.sum == 0 ? root : differences[elements[tie.earlier]][tie.sum];
                if (elements[tie.line] == 0 || is_taken[slot(tie)]) return false;
            }
            return true;
        };
        if (std::none_of(table[1].begin() + 1, table[1].end(), fits_from)) return {};
        for (const Tie& tie : tree) is_taken[slot(tie)] = true;
    }
    return elements;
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

std::optional<Grid> fit_group_table(const Grid& givens) {
    const std::vector<DigitMap> table = addition_table(givens);
    const std::optional<std::vector<Digit>> elements = table.empty() ? std::nullopt : elements_of_lines(givens, table);
    if (!elements) return {};
    return completed_by(
        givens, [&](int row, int column) { return table[(*elements)[row]][(*elements)[givens.side() + column]]; });
}

}  // namespace dlx::sudoku::filling
