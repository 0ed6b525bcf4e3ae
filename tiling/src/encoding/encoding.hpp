#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "encoding/definition.hpp"

namespace dlx::tiling::detail {

/// The most cells in all the positions of all the pieces within the box around the board.
inline constexpr std::size_t max_placed_cells = 20'000'000;

/// One way in which a piece can lie.
struct Pose {
    std::size_t piece;
    Shape shape;
};

/// Those that fit the box around the board, piece by piece, for the pieces that have a copy left.
std::vector<Pose> orient_pieces(const Definition& puzzle, Budget& budget);

/// What `max_placed_cells` limits.
std::uint64_t placed_cells(const Board& board, std::span<const Pose> poses);

/// The cells that the pieces can cover between them: `least`, and from there in multiples of `step` up to `most`.
struct Area {
    std::uint64_t least = 0;
    std::uint64_t most = 0;
    std::uint64_t step = 0;
};

Area area_of(const std::vector<Piece>& pieces);

/// A puzzle as an exact-cover problem whose solutions are its tilings, one for one.
///
/// Item `i` is cell `i`, and option `i` is placement `i`. Any further options each leave one cell empty.
struct Encoding {
    std::vector<Placement> placements;
    Problem problem = {};
    /// A piece has an item if its count restricts anything, and the empty spare cells if their number is limited.
    std::vector<std::optional<Item>> piece_items = {};
    std::optional<Item> gap_item = {};
    std::vector<Item> group_items = {};

    /// The options of an ascending solution that place a piece.
    [[nodiscard]] std::span<const Option> placed(std::span<const Option> solution) const;
    /// The cell that an ascending solution leaves open in each group.
    [[nodiscard]] std::vector<Cell> open_cells(std::span<const Option> solution) const;
};

/// Throws `Error` past `max_placed_cells`.
Encoding encode(const Definition& puzzle, Budget& budget);

/// Whether every way to fill the board keeps to the piece's count.
bool count_is_idle(const Definition& puzzle, const Piece& piece);

/// ROW,COLUMN or ROW,COLUMN,LAYER, counted from 1.
std::string cell_name(const Board& board, Cell cell);

}  // namespace dlx::tiling::detail
