/// Perfect packing of rectangles. `x` runs along the board's shorter side, and the pieces pile up in `y`.

#include <algorithm>
#include <array>
#include <utility>

#include "filling/frontier.hpp"

namespace dlx::tiling::detail {
namespace {

/// The lengths that the pieces can make up along one axis, and the area that they can give to short runs of free cells.
class Lengths {
public:
    explicit Lengths(int longest) : rank_(longest + 1) {}

    /// Takes the poses of each piece one after another.
    void add(std::size_t piece, int length, int area) {
        if (pieces_.empty() || pieces_.back().piece != piece) pieces_.push_back({piece, length, length, area});
        pieces_.back().shorter = std::min(pieces_.back().shorter, length);
        pieces_.back().longer = std::max(pieces_.back().longer, length);
    }
    void finish() {
        std::ranges::stable_sort(pieces_, {}, &Sides::shorter);
        for (int length = 0; length < std::ssize(rank_); ++length)
            rank_[length] = std::ranges::upper_bound(pieces_, length, {}, &Sides::shorter) - pieces_.begin();
        demand_.resize(pieces_.size() + 1);
    }

    /// Notes `area` free cells in runs of at most `length`, and that some pieces must add up to `sum`.
    void demand(int length, int area, int sum) {
        demand_[rank_[length]] += area;
        if (sum < word_bits) wanted_ |= std::uint64_t{1} << sum;
    }

    /// Whether the copies might meet the demands, which it then forgets.
    bool can_meet(std::span<const std::uint32_t> copies) {
        const std::uint64_t wanted = std::exchange(wanted_, 0);
        std::int64_t surplus = -std::exchange(demand_[0], 0);
        bool is_short = surplus < 0;
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            surplus += std::int64_t{copies[pieces_[i].piece]} * pieces_[i].area - std::exchange(demand_[i + 1], 0);
            is_short |= surplus < 0;
        }
        if (is_short) return false;
        std::uint64_t sums = 1;
        for (const auto& [piece, shorter, longer, area] : pieces_) {
            if (shorter >= word_bits || (wanted & ~sums) == 0) break;
            const int other = longer < word_bits ? longer : shorter;
            for (auto left = std::min<std::uint32_t>(copies[piece], word_bits); left > 0; --left)
                sums |= sums << shorter | sums << other;
        }
        return (wanted & ~sums) == 0;
    }

private:
    /// Longer sums are taken on trust, as few of them are out of reach.
    static constexpr int word_bits = 64;

    struct Sides {
        std::size_t piece;
        int shorter;
        int longer;
        int area;
    };

    std::vector<Sides> pieces_;
    /// For each length, how many of the pieces fit in it. `demand_` goes by that.
    std::vector<std::uint32_t> rank_;
    std::vector<int> demand_;
    std::uint64_t wanted_ = 0;
};

class Skyline final : public Frontier {
public:
    Skyline(const Definition& puzzle, std::span<const Pose> poses)
        : across_(puzzle.board.size()[column] <= puzzle.board.size()[row] ? column : row),
          along_(across_ == column ? row : column),
          width_(puzzle.board.size()[across_]),
          height_(puzzle.board.size()[along_]),
          widths_(width_),
          heights_(height_),
          vacant_below_(at(0, height_ + 1)) {
        for (const auto& [piece, shape] : poses) {
            const Point size = extent(shape);
            sizes_.push_back({size[across_], size[along_]});
            widths_.add(piece, size[across_], size[across_] * size[along_]);
            heights_.add(piece, size[along_], size[across_] * size[along_]);
        }
        widths_.finish();
        heights_.finish();
        for (Cell cell = 0; cell < puzzle.board.cell_count(); ++cell) {
            const Point point = puzzle.board.points()[cell];
            if (is_vacant(puzzle, cell)) vacant_below_[at(point[across_] + 1, point[along_] + 1)] = 1;
        }
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) {
                vacant_below_[at(x + 1, y + 1)] +=
                    vacant_below_[at(x, y + 1)] + vacant_below_[at(x + 1, y)] - vacant_below_[at(x, y)];
            }
        }
        has_holes_ = vacant_below_.back() < width_ * height_;
        fresh_ = {{0, height_ + 1}};
        add_top(0, 0, width_);
        fresh_.push_back({width_, height_ + 1});
        steps_ = fresh_;
        floors_.resize(width_ + 2);
    }

    std::optional<Corner> choose(std::span<const std::uint32_t> copies) override {
        work += 50 + 12 * steps_.size() + 4 * copies.size();
        if (!rows_can_fill(copies) || !columns_can_fill(copies)) return std::nullopt;
        Corner corner{.point = {}, .room = width_ + 1};
        for (std::size_t i = 1; i + 1 < steps_.size(); ++i) {
            const auto [x, y] = steps_[i];
            const int room = steps_[i + 1].x - x;
            const bool is_valley = y < std::min({steps_[i - 1].y, steps_[i + 1].y, height_});
            if (!is_valley || std::pair(room, y) >= std::pair(corner.room, corner.point[along_])) continue;
            corner = {.point = {}, .room = room, .index = i};
            corner.point[across_] = x;
            corner.point[along_] = y;
        }
        return corner;
    }

    [[nodiscard]] int breadth(std::size_t pose) const override { return sizes_[pose].width; }

    bool place(const Corner& corner, std::size_t pose) override {
        const auto [width, height] = sizes_[pose];
        const std::size_t valley = corner.index;
        const auto [x, y] = steps_[valley];
        if (y + height > height_ || vacant(x, y, width, height) < width * height) return false;
        const std::array<Step, 3> old{steps_[valley - 1], steps_[valley], steps_[valley + 1]};
        fresh_.assign(1, old.front());
        add_top(x, y + height, width);
        if (width < corner.room) add({x + width, y});
        add(old.back());
        changes_.push_back({old, fresh_.size()});
        replace(valley - 1, old.size(), fresh_);
        return true;
    }

    void lift(const Corner& corner, std::size_t /*pose*/) override {
        replace(corner.index - 1, changes_.back().new_steps, changes_.back().old);
        changes_.pop_back();
    }

private:
    struct Size {
        int width;
        int height;
    };
    /// From `x` to the next step, the lowest free cell of each column is at `y`.
    struct Step {
        int x;
        int y;
    };
    struct Change {
        std::array<Step, 3> old;
        std::size_t new_steps;
    };

    [[nodiscard]] int at(int x, int y) const { return y * (width_ + 1) + x; }

    /// The cells in a rectangle that were free at the start.
    [[nodiscard]] int vacant(int x, int y, int width, int height) const {
        if (!has_holes_) return width * height;
        return vacant_below_[at(x + width, y + height)] - vacant_below_[at(x, y + height)] -
               vacant_below_[at(x + width, y)] + vacant_below_[at(x, y)];
    }

    /// Cuts the free space into bands of equal rows. `floors_` descends, and holds the bands whose end is yet to come.
    bool rows_can_fill(std::span<const std::uint32_t> copies) {
        std::size_t last = 0;
        floors_[0] = steps_[0];
        for (Step step : std::span(steps_).subspan(1)) {
            for (const int end = step.x; last > 0 && floors_[last].y <= step.y; --last) {
                const auto [x, y] = floors_[last];
                const int depth = std::min({floors_[last - 1].y, step.y, height_}) - y;
                if (depth > 0) widths_.demand(end - x, vacant(x, y, end - x, depth), vacant(x, y, end - x, 1));
                step.x = x;
            }
            floors_[++last] = step;
        }
        return widths_.can_meet(copies);
    }

    bool columns_can_fill(std::span<const std::uint32_t> copies) {
        for (std::size_t i = 1; i + 1 < steps_.size(); ++i) {
            const auto [x, y] = steps_[i];
            heights_.demand(height_ - y, vacant(x, y, steps_[i + 1].x - x, height_ - y), vacant(x, y, 1, height_ - y));
        }
        return heights_.can_meet(copies);
    }

    void add(Step step) {
        if (step.y != fresh_.back().y) fresh_.push_back(step);
    }

    /// Adds the steps of columns that are filled up to `y`. They rise past any holes there.
    void add_top(int x, int y, int width) {
        if (y == height_ || vacant(x, y, width, 1) == width) return add({x, y});
        for (const int end = x + width; x < end; ++x) {
            int top = y;
            while (top < height_ && vacant(x, top, 1, 1) == 0) ++top;
            work += 3 * (1 + top - y);
            add({x, top});
        }
    }

    void replace(std::size_t first, std::size_t count, std::span<const Step> steps) {
        const auto from = steps_.begin() + first;
        if (steps.size() < count) steps_.erase(from, from + (count - steps.size()));
        if (steps.size() > count) steps_.insert(from, steps.size() - count, {});
        std::ranges::copy(steps, steps_.begin() + first);
    }

    Axis across_;
    Axis along_;
    int width_;
    int height_;
    std::vector<Size> sizes_;
    Lengths widths_;
    Lengths heights_;
    /// A summed-area table.
    std::vector<int> vacant_below_;
    bool has_holes_ = false;
    /// Neighbours differ in height. The first and last are walls, of no width and higher than the board.
    std::vector<Step> steps_;
    std::vector<Change> changes_;
    // Scratch space.
    std::vector<Step> fresh_;
    std::vector<Step> floors_;
};

}  // namespace

bool suits_skyline(const Definition& puzzle, std::span<const Pose> poses) {
    const auto is_rectangle = [](const Pose& pose) {
        const Point size = extent(pose.shape);
        return std::ssize(pose.shape) == std::int64_t{size[row]} * size[column];
    };
    return &puzzle.board.lattice() == &square_lattice() && puzzle.board.spare_count() == 0 &&
           std::ranges::all_of(poses, is_rectangle);
}

std::unique_ptr<Frontier> skyline(const Definition& puzzle, std::span<const Pose> poses) {
    return std::make_unique<Skyline>(puzzle, poses);
}

}  // namespace dlx::tiling::detail
