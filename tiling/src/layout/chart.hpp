#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "geometry/board.hpp"

namespace dlx::tiling::detail {

inline constexpr std::size_t colour_count = 12;

/// What is to be shown on a board, as text or in a picture.
struct Chart {
    /// Cells that share a word, a colour and an outline.
    struct Region {
        std::string word;
        /// Below `colour_count`.
        std::optional<std::size_t> colour = {};
    };

    const Board& board;
    std::vector<Region> regions;
    /// By cell.
    std::vector<std::size_t> region_of;

    /// Null off the board.
    [[nodiscard]] const Region* region_at(Point point) const {
        const auto cell = board.cell_at(point);
        return cell ? &regions[region_of[*cell]] : nullptr;
    }
};

}  // namespace dlx::tiling::detail
