#pragma once

/// The solutions of a puzzle, as values, text and pictures.

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "dlx/tiling/puzzle.hpp"

namespace dlx::tiling {
namespace detail {
class Layout;
}

/// A cell's place in the box around the board, counted from 0.
struct Position {
    int row = 0;
    int column = 0;
    int layer = 0;

    friend bool operator==(const Position&, const Position&) = default;
};

/// One piece on the board: its name, and its `cells` in reading order.
struct Tile {
    std::string piece;
    std::vector<Position> cells;
};

/// A tiling never changes, is cheap to copy, and may outlive its search and its puzzle.
class Tiling {
public:
    // Moving copies too, so that no tiling is ever empty.
    Tiling(const Tiling&) = default;
    Tiling& operator=(const Tiling&) = default;

    /// In the reading order of their first cells.
    [[nodiscard]] std::vector<Tile> tiles() const;

private:
    friend struct detail::Access;
    explicit Tiling(std::shared_ptr<const detail::Layout> layout) : layout_(std::move(layout)) {}

    std::shared_ptr<const detail::Layout> layout_;
};

struct TextStyle {
    /// Whether to paint the tiles, with a terminal's escape codes.
    bool colour = false;
};

/// A line for each row, with the layers side by side. A cell shows its piece, `?` if it is empty, or `.` for a hole.
[[nodiscard]] std::string to_text(const Tiling& tiling, const TextStyle& style = {});

/// An SVG document of one or more tilings. Throws `Error` if there is none.
[[nodiscard]] std::string to_svg(std::span<const Tiling> tilings);
[[nodiscard]] inline std::string to_svg(const Tiling& tiling) { return to_svg({&tiling, 1}); }

}  // namespace dlx::tiling
