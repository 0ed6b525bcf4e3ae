#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fill/stack.hpp"

namespace dlx::sudoku::filling {

/// A digit that may stand in a row of a stack, in any column where it does not clash.
struct Candidate {
    std::uint16_t row;
    std::uint16_t digit;
    std::uint8_t band;
    std::uint8_t preference;
};

/// The candidates of a stack, found by row, by digit or by digit and box. Immutable, so threads may share them.
class Candidates {
public:
    Candidates(const Stack& stack, std::span<const Candidate> candidates);

    [[nodiscard]] std::span<const Candidate> of_row(int row) const {
        return {by_row_.data() + row_starts_[row], by_row_.data() + row_starts_[row + 1]};
    }
    [[nodiscard]] std::span<const Candidate> of_digit(int digit, int first_band, int bands) const {
        const std::uint32_t* starts = &box_starts_[digit * bands_ + first_band];
        return {by_digit_.data() + starts[0], by_digit_.data() + starts[bands]};
    }

private:
    int bands_;
    std::vector<std::uint32_t> box_starts_;
    std::vector<std::uint32_t> row_starts_;
    std::vector<Candidate> by_digit_;
    std::vector<Candidate> by_row_;
};

}  // namespace dlx::sudoku::filling
