#pragma once

/// The tilings of a puzzle and the colourings of its board, as values, text and pictures.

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
///
/// Among hexagons a column is half a cell wide, and only places with an even `row + column` are cells. A triangle
/// points up if that sum is even.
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
    /// Whether the puzzle came with it on the board.
    bool given = false;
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

/// A number for each cell of a board. Like a tiling, it never changes and may outlive its puzzle.
class Colouring {
public:
    struct Entry {
        Position cell;
        int number = 0;
    };

    /// In reading order.
    [[nodiscard]] std::vector<Entry> entries() const;

private:
    friend struct detail::Access;
    Colouring(const Puzzle& puzzle, std::vector<int> numbers) : puzzle_(puzzle), numbers_(std::move(numbers)) {}

    Puzzle puzzle_;
    std::vector<int> numbers_;
};

struct TextStyle {
    /// Whether to paint the tiles, with a terminal's escape codes.
    bool colour = false;
};

/// A line for each row, with the layers side by side. A cell shows its piece, or else what the puzzle drew there.
/// Without colour, the text is also the drawing of a board with those pieces on it.
[[nodiscard]] std::string to_text(const Tiling& tiling, const TextStyle& style = {});
[[nodiscard]] std::string to_text(const Colouring& colouring, const TextStyle& style = {});

/// An SVG document of one or more tilings. A solid is shown whole, pulled apart and in layers. Throws `Error` if there
/// is none.
[[nodiscard]] std::string to_svg(std::span<const Tiling> tilings);
[[nodiscard]] inline std::string to_svg(const Tiling& tiling) { return to_svg({&tiling, 1}); }
[[nodiscard]] std::string to_svg(const Colouring& colouring);

}  // namespace dlx::tiling
