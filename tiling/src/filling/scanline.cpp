#include <algorithm>

#include "filling/frontier.hpp"

namespace dlx::tiling::detail {
namespace {

class Scanline final : public Frontier {
public:
    Scanline(const Definition& puzzle, std::span<const Pose> poses)
        : board_(puzzle.board), is_free_(offset({board_.size()[layer], 0, 0})) {
        for (Cell cell = 0; cell < board_.cell_count(); ++cell)
            is_free_[offset(board_.points()[cell])] = is_vacant(puzzle, cell) ? 1 : 0;
        for (const auto& [piece, shape] : poses) {
            Stamp& stamp = stamps_.emplace_back(Stamp{shape.front(), least_corner(shape), extent(shape), {}});
            for (const Point& point : shape) stamp.offsets.push_back(offset(point) - offset(shape.front()));
        }
    }

    std::optional<Corner> choose(std::span<const std::uint32_t> /*copies*/) override {
        for (; is_free_[offset(board_.points()[first_])] == 0; ++first_) work += 2;
        return Corner{.point = board_.points()[first_], .index = first_};
    }

    bool place(const Corner& corner, std::size_t pose) override {
        work += 10;
        if (pose == stamps_.size()) {
            if (!board_.is_spare(corner.index)) return false;
            is_free_[offset(corner.point)] = 0;
            return true;
        }
        const Stamp& stamp = stamps_[pose];
        for (const Axis axis : {layer, row, column}) {
            const int shift = corner.point[axis] - stamp.first[axis];
            if (stamp.least[axis] + shift < 0 || stamp.end[axis] + shift > board_.size()[axis]) return false;
        }
        if (board_.lattice().keeps_parity && !is_even(corner.point + stamp.first)) return false;
        const std::uint8_t* const is_free = &is_free_[offset(corner.point)];
        const auto clash = std::ranges::find(stamp.offsets, 0, [&](int cell) { return is_free[cell]; });
        work += clash - stamp.offsets.begin();
        if (clash != stamp.offsets.end()) return false;
        mark(corner, stamp, 0);
        return true;
    }

    void lift(const Corner& corner, std::size_t pose) override {
        if (pose < stamps_.size()) mark(corner, stamps_[pose], 1);
        is_free_[offset(corner.point)] = 1;
        first_ = corner.index;
    }

private:
    /// A pose: its first point, the box around it, and how far each point lies from the first in `is_free_`.
    struct Stamp {
        Point first;
        Point least;
        Point end;
        std::vector<int> offsets;
    };

    [[nodiscard]] int offset(Point point) const {
        return (point[layer] * board_.size()[row] + point[row]) * board_.size()[column] + point[column];
    }

    void mark(const Corner& corner, const Stamp& stamp, std::uint8_t value) {
        std::uint8_t* const is_free = &is_free_[offset(corner.point)];
        for (const int cell : stamp.offsets) is_free[cell] = value;
        work += stamp.offsets.size();
    }

    const Board& board_;
    std::vector<std::uint8_t> is_free_;
    std::vector<Stamp> stamps_;
    /// No cell before it is free.
    std::size_t first_ = 0;
};

}  // namespace

std::unique_ptr<Frontier> scanline(const Definition& puzzle, std::span<const Pose> poses) {
    return std::make_unique<Scanline>(puzzle, poses);
}

}  // namespace dlx::tiling::detail
