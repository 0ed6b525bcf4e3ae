#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "definition.hpp"
#include "dlx/tiling/solve.hpp"

namespace dlx::tiling::detail {

/// The most cells in all the positions of all the pieces within the box around the board.
inline constexpr std::size_t max_placed_cells = 20'000'000;

struct Placement {
    std::size_t piece;
    /// Ascending.
    std::vector<Cell> cells;
};

/// A puzzle as an exact-cover problem whose solutions are its tilings, one for one.
///
/// There is an item for each cell, and one for each piece whose count restricts anything. Option `i` is placement `i`.
/// Any options after those each leave one spare cell empty.
struct Encoding {
    std::vector<Placement> placements;
    Problem problem;

    /// The options of an ascending solution that place a piece.
    [[nodiscard]] std::span<const Option> placed(std::span<const Option> solution) const;
};

/// Throws `Error` past `max_placed_cells`.
Encoding encode(const Definition& puzzle, Budget& budget);

/// Whether every way to fill the board keeps to the piece's count.
bool count_is_idle(const Definition& puzzle, const Piece& piece);

/// Why there is no tiling, if that shows without a search. A search may take for ever to find out the same.
std::optional<Reason> obstacle(const Definition& puzzle, const Encoding& encoding);

}  // namespace dlx::tiling::detail
