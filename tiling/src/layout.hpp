#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "encoding.hpp"

namespace dlx::tiling::detail {

/// What a `Tiling` holds: a solution as it lies on the board, ready to be shown.
class Layout {
public:
    static constexpr std::size_t colour_count = 12;

    struct Tile : Placement {
        /// The piece's name, and `:1`, `:2` and so on if it may have copies.
        std::string label = {};
        /// Below `colour_count`. A piece keeps its own where it can, but tiles that touch differ.
        std::size_t colour = 0;
    };

    /// `options` all place a piece.
    Layout(const Puzzle& puzzle, const Encoding& encoding, std::span<const Option> options);

    [[nodiscard]] const Board& board() const { return Access::definition(puzzle_).board; }
    [[nodiscard]] const Piece& piece(const Tile& tile) const { return Access::definition(puzzle_).pieces[tile.piece]; }
    /// In the reading order of their first cells.
    [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
    /// Null where there is none.
    [[nodiscard]] const Tile* tile_at(Point point) const;

private:
    void choose_colour(Tile& tile);

    Puzzle puzzle_;
    std::vector<Tile> tiles_;
    std::vector<std::optional<std::size_t>> tile_on_;
};

}  // namespace dlx::tiling::detail
