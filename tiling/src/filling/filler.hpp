#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "dlx/technique.hpp"
#include "filling/frontier.hpp"

namespace dlx::tiling::detail {

/// A complete search for tilings that makes each placement when it tries it, so large pieces need not be written out.
class Filler {
public:
    /// The arguments must outlive it. The puzzle's family must be a single board.
    Filler(const Definition& puzzle, std::span<const Pose> poses);

    /// Goes on for about so long. The outcome is `solved` once for each tiling, and holds no options.
    Outcome advance(Ticks ticks);
    /// The tiling just found, checked against the puzzle. The given tiles come first.
    [[nodiscard]] std::vector<Placement> tiles() const;
    /// As in `Progress`.
    [[nodiscard]] double fraction() const;

private:
    /// A pose, or the gap that leaves a spare cell empty. They are tried in order, the largest first.
    struct Move {
        std::size_t pose;
        std::size_t piece;
        std::int64_t area;
        int breadth;
        /// Moves with the same number differ only in the piece's name.
        std::size_t twins;
    };
    struct Level {
        Corner corner;
        /// The move before this one is on the board.
        std::size_t next = 0;
        /// The tilings that had been found when it was made.
        std::uint64_t found = 0;
    };

    void list_moves();
    bool make_next_move();
    void take_back();

    const Definition& puzzle_;
    std::span<const Pose> poses_;
    std::unique_ptr<Frontier> frontier_;
    std::vector<Move> moves_;
    /// By piece, and last for gaps: the copies that are left, and how many of them a tiling may do without.
    std::vector<std::uint32_t> copies_;
    std::vector<std::uint32_t> optional_;
    std::int64_t free_cells_ = 0;
    /// The free cells that the copies still needed leave over.
    std::int64_t slack_ = 0;
    std::vector<Level> levels_;
    bool has_moved_ = true;
    std::uint64_t found_ = 0;
};

}  // namespace dlx::tiling::detail
