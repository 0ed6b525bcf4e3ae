#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tile/encoding.hpp"

namespace dlx::tile {

/// A solution as it lies on the board, ready to be shown. The puzzle and the encoding must outlive it.
class Tiling {
public:
    static constexpr std::size_t colour_count = 12;

    struct Tile {
        const Placement* placement;
        /// The piece's name, and `:1`, `:2` and so on if it may have copies.
        std::string label;
        /// Below `colour_count`. A piece keeps its own where it can, but tiles that touch differ.
        std::size_t colour = 0;
    };

    /// `options` all place a piece.
    Tiling(const Puzzle& puzzle, const Encoding& encoding, std::span<const Option> options);

    [[nodiscard]] const Board& board() const { return *board_; }
    /// In the reading order of their first cells.
    [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
    /// Null where there is none.
    [[nodiscard]] const Tile* tile_at(Point point) const;

private:
    void choose_colour(Tile& tile);

    const Board* board_;
    std::vector<Tile> tiles_;
    std::vector<std::optional<std::size_t>> tile_on_;
};

/// A line for each row, with the layers side by side: a label for each covered cell, `?` for an empty one and `.` for
/// a hole. With `colour`, the tiles are painted by ANSI escapes.
std::string to_text(const Tiling& tiling, bool colour = false);

}  // namespace dlx::tile
