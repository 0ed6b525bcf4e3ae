#pragma once

#include <cstdint>
#include <vector>

namespace dlx::sudoku {

/// Numbered as by `Shape::cell`.
using Cell = std::uint32_t;
using Cells = std::vector<Cell>;

/// Bit D stands for the digit D.
using DigitSet = std::uint64_t;

constexpr DigitSet just(int digit) { return DigitSet{1} << digit; }
constexpr bool has_digit(DigitSet set, int digit) { return (set >> digit & 1) != 0; }
/// From `low` to `high`.
constexpr DigitSet digits_from(int low, int high) { return just(high + 1) - just(low); }

/// The sum of the digits from 1 to `digit`.
constexpr int triangle(int digit) { return digit * (digit + 1) / 2; }

}  // namespace dlx::sudoku
