#pragma once

/// The inner loop of the swap search: what it would cost to swap one digit of a box with each of the others.

#include <array>
#include <cstdint>

namespace dlx::sudoku::filling {

/// Arrays over the digits are padded to a multiple of this, and a box has at most this many rows and columns.
inline constexpr int scan_width = 32;
inline constexpr int max_scan_digits = scan_width * scan_width;

/// The place of a digit that is in no empty cell of the box: it is given, or there are more digits than cells.
inline constexpr std::uint8_t nowhere = 0x80;
/// The drop gain of a digit that may not move, which makes a swap with it dearer than any other.
inline constexpr std::int8_t immovable = -128;
/// No cost or other gain is greater, so that sums of them fit a byte.
inline constexpr int max_cost = 31;

/// What a swap does to the rows of a box, or to its columns. A line's add cost for a digit is what one more would cost.
struct ScanLines {
    /// By digit: its line within the box, what taking it from there would save, and the add cost in the mover's line.
    const std::uint8_t* places;
    const std::int8_t* drop_gains;
    const std::int8_t* add_costs_here;
    /// By line within the box, `scan_width` of them: the add cost for the mover.
    const std::int8_t* add_costs_there;
};

struct Swap {
    int cost;
    /// Set only if the cost is negative.
    int partner;
};

/// Finds the cheapest swap for the digit `mover`. Among equals, `luck` decides. All versions agree on whether the
/// cost is negative and, if it is, on the swap.
using SwapScan = Swap (*)(const std::array<ScanLines, 2>& lines, int mover, int digits, std::uint32_t luck);

Swap scan_swaps_portably(const std::array<ScanLines, 2>& lines, int mover, int digits, std::uint32_t luck);

/// The fastest version on this machine, for boxes with at most this many rows and columns.
SwapScan fastest_swap_scan(int lines);

}  // namespace dlx::sudoku::filling
