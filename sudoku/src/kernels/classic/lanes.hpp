#pragma once

/// 9×9 boards side by side, and the deductions that are made on all of them at once.
///
/// One vector holds the same cell of every board. A rule therefore reads as it would for one board, and needs no
/// branch and no shuffle.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "kernels/classic/kernel.hpp"

namespace dlx::sudoku::classic {

inline constexpr std::size_t lane_count = 32;
/// A few puzzles get only the first so many lanes. More would mostly try branches that turn out not to matter.
inline constexpr std::size_t lanes_for_few = 16;

/// Bit d − 1 stands for digit d. It is signed because x86 compares only signed lanes.
using DigitSet = std::int16_t;
inline constexpr DigitSet all_digits = 0x1FF;

/// Bit i stands for lane i.
using LaneSet = std::uint32_t;

/// The candidates, by cell and then by lane.
struct alignas(64) Boards {
    std::array<std::array<DigitSet, lane_count>, cell_count> cells;
};

/// Where a round of deductions left each board. One that is in none of the sets needs another round.
struct Verdicts {
    LaneSet failed = 0;
    LaneSet solved = 0;
    LaneSet stuck = 0;
    /// For a stuck board, the cell to branch on.
    std::array<std::uint8_t, lane_count> branch_cell{};
};

/// The deductions, compiled for one instruction set. All forms give the same results.
struct Form {
    std::string_view name;
    /// Makes one round of deductions, and judges the `busy` lanes. What happens to a board does not depend on the
    /// others.
    Verdicts (*deduce)(Boards&, LaneSet busy);
};

/// The forms that this processor can run, fastest first.
[[nodiscard]] std::span<const Form> available_forms();

/// As `search` for a batch, in the given form.
void search(const Form& form, std::span<const Digits> puzzles, std::span<Outcome> outcomes, const Cutoff& cutoff);

}  // namespace dlx::sudoku::classic
