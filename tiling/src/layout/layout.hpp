#pragma once

#include <span>
#include <vector>

#include "encoding/encoding.hpp"
#include "layout/chart.hpp"

namespace dlx::tiling::detail {

/// What a `Tiling` holds: pieces as they lie on the board.
class Layout {
public:
    /// `options` all place a piece.
    Layout(const Puzzle& puzzle, const Encoding& encoding, std::span<const Option> options);

    [[nodiscard]] const Definition& puzzle() const { return Access::definition(puzzle_); }
    /// In the reading order of their first cells.
    [[nodiscard]] const std::vector<Placement>& tiles() const { return tiles_; }

private:
    Puzzle puzzle_;
    std::vector<Placement> tiles_;
};

/// Only tiles have a colour. A piece keeps its own where it can, but tiles that touch differ.
Chart chart_of(const Tiling& tiling);
/// Each number but 0 has a colour.
Chart chart_of(const Colouring& colouring);

}  // namespace dlx::tiling::detail
