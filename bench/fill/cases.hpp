#pragma once

/// Random cases of relaxed Sudoku, and a judge of answers that shares no code with the library.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "dlx/sudoku/grid.hpp"

namespace dlx::bench {

enum class Family {
    planted,   ///< Cells of a perfect grid, so that penalty 0 is possible.
    legal,     ///< Givens that do not clash, but may have no perfect completion.
    noisy,     ///< Any digits, which clash.
    formula,   ///< Cells of the perfect grid whose rows are shifts of each other, with its digits renamed.
    shuffled,  ///< Likewise, with its bands, stacks, rows and columns in another order.
};

/// The same arguments give the same case. A dense legal one may have fewer givens than asked for.
sudoku::Grid make_case(Family family, sudoku::Shape shape, int percent_given, std::uint64_t seed);

/// Keeps those givens that lie in a pattern, which takes at most about half of the cells: one of checker, thirds,
/// right, bottom, triangle, ramp, stripes, blocks, tiles, diagonals, disc, ring and digits. Throws `std::out_of_range`
/// for any other name.
sudoku::Grid cut_to_pattern(sudoku::Grid givens, const std::string& pattern, std::uint64_t seed);

/// The pairs of a house and a digit that it holds again. For a full grid that is the penalty, and for givens a floor.
std::size_t repeats(const sudoku::Grid& grid);

/// The penalty of an answer, or nothing unless it is full and keeps the givens.
std::optional<std::size_t> judge(const sudoku::Grid& givens, const sudoku::Grid& answer);

}  // namespace dlx::bench
