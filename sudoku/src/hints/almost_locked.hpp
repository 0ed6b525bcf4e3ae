#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include "hints/matrix.hpp"

namespace dlx::sudoku::hinting {

/// Cells of one group that have one candidate digit more than they are cells. To lose any digit is to take all others.
struct AlmostLockedSet {
    Cells cells = {};
    DigitSet digits = 0;

    [[nodiscard]] std::vector<Option> places_of(int digit, const Matrix& matrix) const {
        std::vector<Option> places;
        for (const Cell cell : cells) {
            const Option option = matrix.option_of({cell, static_cast<Digit>(digit)});
            if (matrix.is_live(option)) places.push_back(option);
        }
        return places;
    }
};

/// Visits each set of `size` cells that `set` can grow to among `cells`, until `visit` returns true. `digits` is
/// `Matrix::open_digits`.
template <class Visit>
bool any_almost_locked_set(std::span<const Cell> cells, std::span<const DigitSet> digits, std::size_t size,
                           AlmostLockedSet& set, const Visit& visit) {
    const auto count = static_cast<std::size_t>(std::popcount(set.digits));
    if (set.cells.size() == size) return count == size + 1 && visit(set);
    const DigitSet before = set.digits;
    for (std::size_t at = 0; at + size - set.cells.size() <= cells.size(); ++at) {
        const DigitSet own = digits[cells[at]];
        if (own == 0 || static_cast<std::size_t>(std::popcount(before | own)) > size + 1) continue;
        set.cells.push_back(cells[at]);
        set.digits = before | own;
        if (any_almost_locked_set(cells.subspan(at + 1), digits, size, set, visit)) return true;
        set.cells.pop_back();
        set.digits = before;
    }
    return false;
}

}  // namespace dlx::sudoku::hinting
