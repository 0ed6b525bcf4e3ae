#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "dlx/tiling/tiling.hpp"
#include "shape.hpp"

namespace dlx::tiling::detail {

/// The most points in the box around a board, and in all the pieces together.
inline constexpr std::size_t max_volume = 1'000'000;
inline constexpr std::size_t max_pieces = 1'000;
inline constexpr std::size_t max_piece_name = 32;

/// The count of a piece that may be used any number of times.
inline constexpr Multiplicity any_number{0, std::numeric_limits<std::uint32_t>::max()};

/// A board's cells are numbered from 0 in reading order.
using Cell = std::uint32_t;

class Board {
public:
    /// `spare` says for each point whether it may stay empty.
    Board(Shape points, std::vector<bool> spare);

    [[nodiscard]] std::size_t cell_count() const { return points_.size(); }
    [[nodiscard]] std::size_t spare_count() const;
    [[nodiscard]] bool is_spare(Cell cell) const { return spare_[cell]; }
    /// By cell, slid to the origin.
    [[nodiscard]] const Shape& points() const { return points_; }
    [[nodiscard]] Point size() const { return size_; }
    [[nodiscard]] bool is_flat() const { return size_[layer] == 1; }
    /// Nothing for a hole or a point outside.
    [[nodiscard]] std::optional<Cell> cell_at(Point point) const;

private:
    [[nodiscard]] std::size_t offset(Point point) const;

    Shape points_;
    std::vector<bool> spare_;
    Point size_{};
    std::vector<std::optional<Cell>> cell_at_;
};

struct Piece {
    std::string name;
    Shape shape;
    /// How many copies a tiling holds. The copies are alike, so swapping them makes no new tiling.
    Multiplicity count;
    Freedom freedom;
};

/// What a `Puzzle` holds.
struct Definition {
    Board board;
    std::vector<Piece> pieces;
    std::vector<Warning> warnings;
};

/// The way into the public types.
struct Access {
    static const Definition& definition(const Puzzle& puzzle) { return *puzzle.definition_; }
    static const Layout& layout(const Tiling& tiling) { return *tiling.layout_; }
    static Tiling tiling(std::shared_ptr<const Layout> layout) { return Tiling(std::move(layout)); }
};

}  // namespace dlx::tiling::detail
