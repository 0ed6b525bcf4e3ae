#include "filling/filler.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace dlx::tiling::detail {
namespace {

/// Turning a tiling into cells, and checking it.
constexpr Ticks ticks_per_cell = 10;

void verify_tiles(const Definition& puzzle, const std::vector<Placement>& tiles) {
    std::vector<std::uint32_t> covers(puzzle.board.cell_count());
    std::vector<std::uint32_t> copies(puzzle.pieces.size());
    for (const Placement& tile : tiles) {
        ++copies[tile.piece];
        for (const Cell cell : tile.cells) ++covers[cell];
    }
    bool holds = std::ranges::equal(copies, puzzle.pieces, [](std::uint32_t used, const Piece& piece) {
        return piece.count.low <= used && used <= piece.count.high;
    });
    for (const Group& group : puzzle.family.groups) ++covers[group.cells.front()];
    for (Cell cell = 0; cell < covers.size(); ++cell)
        holds = holds && (covers[cell] == 1 || (covers[cell] == 0 && puzzle.board.is_spare(cell)));
    if (!holds) throw Error("placing pieces on demand gave a false tiling");
}

}  // namespace

Filler::Filler(const Definition& puzzle, std::span<const Pose> poses) : puzzle_(puzzle), poses_(poses) {
    for (const Piece& piece : puzzle.pieces) {
        copies_.push_back(piece.count.high);
        optional_.push_back(piece.count.high - piece.count.low);
    }
    for (const Placement& tile : puzzle.given) --copies_[tile.piece];
    for (Cell cell = 0; cell < puzzle.board.cell_count(); ++cell) free_cells_ += is_vacant(puzzle, cell) ? 1 : 0;
    slack_ = free_cells_;
    for (std::size_t piece = 0; piece < copies_.size(); ++piece) {
        if (copies_[piece] > optional_[piece])
            slack_ -= std::ssize(puzzle.pieces[piece].shape) * std::int64_t{copies_[piece] - optional_[piece]};
    }
    frontier_ = suits_skyline(puzzle, poses) ? skyline(puzzle, poses) : scanline(puzzle, poses);
    list_moves();
}

void Filler::list_moves() {
    // Pieces are twins if they lie in the same ways, and all their copies are needed.
    const auto by_shape = [](const Shape* one, const Shape* other) { return *one < *other; };
    std::map<const Shape*, std::size_t, decltype(by_shape)> shapes(by_shape);
    std::vector<std::set<std::size_t>> shapes_of(copies_.size());
    for (const auto& [piece, shape] : poses_)
        shapes_of[piece].insert(shapes.emplace(&shape, shapes.size()).first->second);
    std::map<std::tuple<std::size_t, std::set<std::size_t>, std::size_t>, std::size_t> twins;
    for (std::size_t pose = 0; pose < poses_.size(); ++pose) {
        const auto& [piece, shape] = poses_[pose];
        const std::tuple key{shapes.at(&shape), shapes_of[piece], optional_[piece] > 0 ? piece + 1 : 0};
        moves_.push_back(
            {pose, piece, std::ssize(shape), frontier_->breadth(pose), twins.emplace(key, pose).first->second});
    }
    std::ranges::stable_sort(moves_, {},
                             [](const Move& move) { return std::tuple(-move.area, -move.breadth, move.twins); });
    if (puzzle_.board.spare_count() == 0) return;
    moves_.push_back({poses_.size(), copies_.size(), 1, 0, poses_.size()});
    copies_.push_back(any_number.high);
    optional_.push_back(any_number.high);
}

Outcome Filler::advance(Ticks ticks) {
    const Ticks start = frontier_->work;
    const auto outcome = [&](Outcome::Kind kind) { return Outcome{.kind = kind, .spent = frontier_->work - start}; };
    while (slack_ >= 0 && frontier_->work - start < ticks) {
        if (std::exchange(has_moved_, false)) {
            if (free_cells_ == 0) {
                ++found_;
                frontier_->work += ticks_per_cell * puzzle_.board.cell_count();
                return outcome(Outcome::solved);
            }
            if (const auto corner = frontier_->choose(copies_)) {
                levels_.push_back({*corner});
                has_moved_ = make_next_move();
            }
        } else if (levels_.empty()) {
            return outcome(Outcome::refuted);
        } else {
            take_back();
            has_moved_ = make_next_move();
        }
    }
    return outcome(slack_ < 0 ? Outcome::refuted : Outcome::not_yet);
}

/// Leaves the level if it has no move left.
bool Filler::make_next_move() {
    Level& level = levels_.back();
    std::size_t next = level.next;
    // Where a piece led to no tiling, neither will its twins.
    if (next > 0 && level.found == found_) {
        while (next < moves_.size() && moves_[next].twins == moves_[level.next - 1].twins) ++next;
    }
    for (; next < moves_.size(); ++next) {
        const Move& move = moves_[next];
        frontier_->work += 2;
        if (move.breadth > level.corner.room || copies_[move.piece] == 0) continue;
        const std::int64_t extra = copies_[move.piece] <= optional_[move.piece] ? move.area : 0;
        if (extra > slack_ || !frontier_->place(level.corner, move.pose)) continue;
        --copies_[move.piece];
        slack_ -= extra;
        free_cells_ -= move.area;
        level.next = next + 1;
        level.found = found_;
        return true;
    }
    levels_.pop_back();
    return false;
}

void Filler::take_back() {
    const Move& move = moves_[levels_.back().next - 1];
    frontier_->lift(levels_.back().corner, move.pose);
    if (++copies_[move.piece] <= optional_[move.piece]) slack_ += move.area;
    free_cells_ += move.area;
}

std::vector<Placement> Filler::tiles() const {
    std::vector<Placement> tiles = puzzle_.given;
    for (const Level& level : levels_) {
        const Move& move = moves_[level.next - 1];
        if (move.pose == poses_.size()) continue;
        const Shape& shape = poses_[move.pose].shape;
        Point shift = level.corner.point;
        for (const Axis axis : {layer, row, column}) shift[axis] -= shape.front()[axis];
        std::vector<Cell>& cells = tiles.emplace_back(Placement{move.piece, {}}).cells;
        for (const Point& point : shape) cells.push_back(puzzle_.board.cell_at(point + shift).value());
    }
    verify_tiles(puzzle_, tiles);
    return tiles;
}

double Filler::fraction() const {
    double done = 0;
    for (auto level = levels_.rbegin(); level != levels_.rend(); ++level)
        done = (done + static_cast<double>(level->next - 1)) / static_cast<double>(moves_.size());
    return done;
}

}  // namespace dlx::tiling::detail
