#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "rules/houses.hpp"

namespace dlx::sudoku {

/// Which digits a grid's filled cells put in which houses. The grid and the houses must outlive it.
class HouseDigits {
public:
    HouseDigits(const Grid& grid, const Houses& houses);

    [[nodiscard]] bool holds(int house, Digit digit) const {
        return (bits_[house * words_ + digit / 64] >> (digit % 64) & 1) != 0;
    }

    /// How many digits could go in the empty cells without a clash, or some number above `enough` if there are more.
    [[nodiscard]] std::size_t candidate_count(std::size_t enough) const;

private:
    const Grid& grid_;
    const Houses& houses_;
    std::size_t words_;  // For each house.
    std::vector<std::uint64_t> bits_;
};

}  // namespace dlx::sudoku
