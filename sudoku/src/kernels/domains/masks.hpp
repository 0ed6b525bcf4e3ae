#pragma once

/// Sets of digits up to 9, as bits.

#include <array>
#include <cstdint>

namespace dlx::sudoku::domains {

inline constexpr int largest_side = 9;
inline constexpr int most_cells = largest_side * largest_side;

/// Bit D stands for the digit D.
using Mask = std::uint16_t;
inline constexpr unsigned every_digit = (2U << largest_side) - 2;

/// Each cell's candidates.
using Domains = std::array<Mask, most_cells>;

constexpr unsigned lowest_of(unsigned digits) { return digits & -digits; }
constexpr bool is_single(unsigned digits) { return (digits & (digits - 1)) == 0; }

struct alignas(8) MaskFacts {
    Mask mirrored;  ///< With 10 - D for each D.
    Mask unless_single;
    std::uint8_t size;
    std::uint8_t sum;
};

inline constexpr auto facts = [] {
    std::array<MaskFacts, every_digit + 2> all{};
    for (unsigned digits = 0; digits < all.size(); ++digits) {
        all[digits].unless_single = is_single(digits) ? 0 : digits;
        for (int digit = 1; digit <= largest_side; ++digit) {
            if ((digits >> digit & 1) == 0) continue;
            all[digits].mirrored |= 1U << (largest_side + 1 - digit);
            all[digits].size += 1;
            all[digits].sum += digit;
        }
    }
    return all;
}();

}  // namespace dlx::sudoku::domains
