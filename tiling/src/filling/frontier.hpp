#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "encoding/encoding.hpp"

namespace dlx::tiling::detail {

/// A free cell that can only be covered by the first cell of a piece.
struct Corner {
    Point point;
    /// The most that `Frontier::breadth` can be for that piece.
    int room = 0;
    /// The frontier's own name for the place.
    std::size_t index = 0;
};

/// The edge of the filled part of a board. Pieces go by the index of their pose, and are lifted last first.
/// The index after the last pose leaves a spare cell empty.
class Frontier {
public:
    virtual ~Frontier() = default;

    /// Where to go on, with so many copies left of each piece. Nothing at a dead end. There must be a free cell.
    virtual std::optional<Corner> choose(std::span<const std::uint32_t> copies) = 0;
    [[nodiscard]] virtual int breadth(std::size_t /*pose*/) const { return 0; }
    /// False, with nothing changed, if it does not fit.
    virtual bool place(const Corner& corner, std::size_t pose) = 0;
    virtual void lift(const Corner& corner, std::size_t pose) = 0;

    /// All that it has done so far.
    Ticks work = 0;
};

/// Whether a cell is there for the pieces that are left.
inline bool is_vacant(const Definition& puzzle, Cell cell) {
    return puzzle.board.role(cell) != Role::given && !puzzle.family.is_always_open(cell);
}

/// Whether rectangles are to fill a flat board that has no spare cell.
bool suits_skyline(const Definition& puzzle, std::span<const Pose> poses);

/// Fills the narrowest valley, for a puzzle that `suits_skyline`.
std::unique_ptr<Frontier> skyline(const Definition& puzzle, std::span<const Pose> poses);

/// Fills the first free cell in reading order, which suits any shapes on any grid.
std::unique_ptr<Frontier> scanline(const Definition& puzzle, std::span<const Pose> poses);

}  // namespace dlx::tiling::detail
