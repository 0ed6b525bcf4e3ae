#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "dlx/tiling/tiling.hpp"
#include "geometry/board.hpp"
#include "geometry/family.hpp"

namespace dlx::tiling::detail {

/// The most points in the box around a board, and in all the pieces together.
inline constexpr std::size_t max_volume = 1'000'000;
inline constexpr std::size_t max_pieces = 10'000;
inline constexpr std::size_t max_groups = 16;
/// In bytes, for a piece, a group or a cell.
inline constexpr std::size_t max_name = 32;

/// The count of a piece that may be used any number of times.
inline constexpr Multiplicity any_number{0, std::numeric_limits<std::uint32_t>::max()};

struct Piece {
    std::string name;
    Shape shape;
    /// How many copies a tiling holds. The copies are alike, so swapping them makes no new tiling.
    Multiplicity count;
    Freedom freedom;
};

struct Placement {
    std::size_t piece;
    /// Ascending.
    std::vector<Cell> cells;
};

/// What a `Puzzle` holds.
struct Definition {
    Board board;
    std::vector<Piece> pieces;
    /// The pieces that are on the board already. They are among their pieces' counts.
    std::vector<Placement> given = {};
    Family family = {};
    std::vector<Warning> warnings = {};

    /// The most cells that a tiling covers.
    [[nodiscard]] std::size_t room() const { return board.cell_count() - family.groups.size(); }
};

/// The way into the public types.
struct Access {
    static const Definition& definition(const Puzzle& puzzle) { return *puzzle.definition_; }
    static Puzzle puzzle(Definition definition) { return Puzzle(std::make_shared<Definition>(std::move(definition))); }

    static const Layout& layout(const Tiling& tiling) { return *tiling.layout_; }
    static Tiling tiling(std::shared_ptr<const Layout> layout) { return Tiling(std::move(layout)); }

    static const Board& board(const Colouring& colouring) { return definition(colouring.puzzle_).board; }
    static const std::vector<int>& numbers(const Colouring& colouring) { return colouring.numbers_; }
    static Colouring colouring(const Puzzle& puzzle, std::vector<int> numbers) { return {puzzle, std::move(numbers)}; }
};

}  // namespace dlx::tiling::detail
