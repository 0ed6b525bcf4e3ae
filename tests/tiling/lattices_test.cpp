#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <complex>
#include <map>
#include <numbers>
#include <random>
#include <set>

#include "common/text.hpp"
#include "dlx/tiling/solve.hpp"
#include "support/scale.hpp"

namespace dlx::tiling {
namespace {

using Centre = std::complex<double>;
/// A set of a board's cells.
using Mask = std::uint32_t;
/// Its tiles. Pieces differ in shape, so their cells tell them apart.
using Masks = std::set<Mask>;

/// A grid as plane geometry, which owes nothing to the library's integer coordinates.
struct Geometry {
    std::string name;
    int turns;
    /// Between the centres of neighbours.
    double distance;

    [[nodiscard]] bool has(int row, int column) const { return name != "hex" || (row + column) % 2 == 0; }
    [[nodiscard]] Centre centre(int row, int column) const {
        if (name == "square") return {1.0 * column, 1.0 * row};
        const double within = name == "hex" ? 0 : (row + column) % 2 == 0 ? 2.0 / 3 : 1.0 / 3;
        return {column / 2.0, (row + within) * std::numbers::sqrt3 / 2};
    }
    [[nodiscard]] Centre moved(Centre point, int turn, bool mirror) const {
        return (mirror ? -std::conj(point) : point) * std::polar(1.0, 2 * std::numbers::pi * turn / turns);
    }
};

/// Words at places on a grid.
using Drawing = std::map<std::pair<int, int>, std::string>;

std::string typed(const Geometry& grid, const Drawing& drawing) {
    const std::size_t pitch = grid.name == "hex" ? 3 : 5;
    std::vector<std::string> rows(drawing.rbegin()->first.first + 1, std::string(80, ' '));
    for (const auto& [place, word] : drawing) {
        const char wall = grid.name != "triangle" ? ' ' : (place.first + place.second) % 2 == 0 ? '/' : '\\';
        rows[place.first].replace(pitch * place.second, word.size() + 1, wall + word);
    }
    std::string text;
    for (const std::string& row : rows) text += trim(row).empty() ? "" : row + "\n";
    return text;
}

/// A random puzzle, and its tilings by brute force.
class RandomCase {
public:
    RandomCase(const Geometry& grid, std::mt19937& random) : grid_(grid), random_(random) {
        const std::vector<int> sizes =
            std::vector<std::vector<int>>{{2}, {1, 3}, {2, 3}, {1, 4}, {2, 4}, {3, 4}}[random() % 6];
        choose_board();
        for (const int size : sizes) add_piece(size);
        const unsigned twist = random() % 4;
        if (twist == 1) mark_at_random("?", 3);
        if (twist == 2) mark_at_random("c", 2 + random() % 3);
        fill(0, {}, false);
        if (twist == 3 && !tilings.empty()) give_a_tile();
    }

    [[nodiscard]] std::string text() const {
        return "grid " + grid_.name + "\nboard\n" + typed(grid_, board_) + rules_;
    }

    [[nodiscard]] std::size_t classes() const {
        std::set<Masks> least;
        const std::vector<std::vector<int>> all = symmetries();
        for (const Masks& tiling : tilings) {
            Masks best = tiling;
            for (const std::vector<int>& image : all) {
                Masks other;
                for (const Mask tile : tiling) other.insert(mapped(tile, image));
                best = std::min(best, other);
            }
            least.insert(best);
        }
        return least.size();
    }

    std::vector<Masks> tilings;

private:
    struct Kind {
        std::string name;
        Masks places;
        unsigned low;
        unsigned high;
        unsigned used = 0;
    };

    /// The cells around a centre, a corner or the middle of a side, less a few.
    void choose_board() {
        const std::vector<Centre> middles{grid_.centre(4, 8), (grid_.centre(4, 8) + grid_.centre(5, 9)) / 2.0,
                                          (grid_.centre(4, 8) + grid_.centre(5, 9) + grid_.centre(5, 7)) / 3.0};
        const Centre middle = middles[random_() % 3];
        std::multimap<double, std::pair<int, int>> nearest;
        for (int row = 0; row < 9; ++row) {
            for (int column = 2; column < 15; ++column) {
                if (grid_.has(row, column))
                    nearest.emplace(std::abs(grid_.centre(row, column) - middle), std::pair(row, column));
            }
        }
        const double radius = std::next(nearest.begin(), 7 + random_() % 7)->first - 1e-6;
        for (const auto& [distance, place] : nearest) {
            if (distance < radius) board_[place] = "#";
        }
        if (random_() % 3 == 0) board_.erase(random_() % 2 == 0 ? board_.begin() : std::prev(board_.end()));
        for (const auto& [place, word] : board_) centres_.push_back(grid_.centre(place.first, place.second));
    }

    [[nodiscard]] int cell_at(Centre point) const {
        const auto found = std::ranges::find_if(centres_, [&](Centre each) { return std::norm(each - point) < 1e-9; });
        return found == centres_.end() ? -1 : static_cast<int>(found - centres_.begin());
    }

    Drawing grow_shape(std::size_t size) {
        Drawing shape{{{4, 8}, "#"}};
        while (shape.size() < size) {
            const auto [row, column] = std::next(shape.begin(), random_() % shape.size())->first;
            const int y = row + static_cast<int>(random_() % 3) - 1;
            const int x = column + static_cast<int>(random_() % 5) - 2;
            const double apart = std::abs(grid_.centre(y, x) - grid_.centre(row, column));
            if (grid_.has(y, x) && std::abs(apart - grid_.distance) < 1e-6) shape[{y, x}] = "#";
        }
        return shape;
    }

    void add_places(Kind& kind, const std::vector<Centre>& shape) const {
        for (const Centre& anchor : centres_) {
            Mask mask = 0;
            for (const Centre& point : shape) {
                if (const int cell = cell_at(point - shape[0] + anchor); cell >= 0) mask |= 1U << cell;
            }
            if (static_cast<std::size_t>(std::popcount(mask)) == shape.size()) kind.places.insert(mask);
        }
    }

    void add_piece(std::size_t size) {
        const Drawing shape = grow_shape(size);
        const bool turn = size == 1 || random_() % 5 > 0;
        const bool flip = random_() % 2 == 0;
        const auto [low, high] =
            std::vector<std::pair<unsigned, unsigned>>{{0, 20}, {0, 20}, {1, 1}, {1, 3}}[random_() % 4];
        Kind kind{"P" + std::to_string(size), {}, low, high};
        for (int motion = 0; motion < (turn ? 2 * grid_.turns : 2); motion += flip ? 1 : 2) {
            std::vector<Centre> points;
            for (const auto& [place, word] : shape) {
                points.push_back(grid_.moved(grid_.centre(place.first, place.second), motion / 2, motion % 2 == 1));
            }
            add_places(kind, points);
        }
        rules_ += "piece " + kind.name + " " + std::to_string(low) + ":" + std::to_string(high) +
                  (turn ? "" : " turn off") + (flip ? "\n" : " flip off\n") + typed(grid_, shape);
        kinds_.push_back(kind);
    }

    std::string& word(int cell) { return std::next(board_.begin(), cell)->second; }

    /// With "c", the cells make a group.
    void mark_at_random(const std::string& sign, unsigned tries) {
        const bool is_group = sign == "c";
        if (is_group) rules_ += "group g =";
        for (; tries > 0; --tries) {
            const int cell = static_cast<int>(random_() % board_.size());
            if (word(cell) != "#") continue;
            word(cell) = is_group ? sign + std::to_string(cell) : sign;
            (is_group ? group_ : spare_) |= 1U << cell;
            if (is_group) rules_ += " " + word(cell);
        }
    }

    void give_a_tile() {
        const Masks& tiling = tilings[random_() % tilings.size()];
        given_ = *std::next(tiling.begin(), random_() % tiling.size());
        for (int cell = 0; cell < static_cast<int>(board_.size()); ++cell) {
            if ((given_ >> cell & 1) != 0) word(cell) = "P" + std::to_string(std::popcount(given_));
        }
        std::erase_if(tilings, [&](const Masks& each) { return !each.contains(given_); });
    }

    void fill(Mask done, const Masks& tiles, bool has_opened) {
        const int cell = std::countr_one(done);
        if (cell == static_cast<int>(board_.size())) {
            const auto has_enough = [](const Kind& kind) { return kind.used >= kind.low; };
            if (std::ranges::all_of(kinds_, has_enough) && has_opened == (group_ != 0)) tilings.push_back(tiles);
            return;
        }
        const Mask next = 1U << cell;
        if ((spare_ & next) != 0) fill(done | next, tiles, has_opened);
        if ((group_ & next) != 0 && !has_opened) fill(done | next, tiles, true);
        for (Kind& kind : kinds_) {
            for (const Mask place : kind.places) {
                if ((place & next) == 0 || (place & done) != 0 || kind.used == kind.high) continue;
                Masks more = tiles;
                more.insert(place);
                ++kind.used;
                fill(done | place, more, has_opened);
                --kind.used;
            }
        }
    }

    static Mask mapped(Mask mask, const std::vector<int>& image) {
        Mask result = 0;
        for (std::size_t cell = 0; cell < image.size(); ++cell) result |= (mask >> cell & 1) << image[cell];
        return result;
    }

    [[nodiscard]] std::vector<std::vector<int>> symmetries() const {
        Centre middle;
        for (const Centre& each : centres_) middle += each / static_cast<double>(centres_.size());
        std::vector<std::vector<int>> found;
        for (int motion = 0; motion < 2 * grid_.turns; ++motion) {
            std::vector<int> image;
            image.reserve(centres_.size());
            for (const Centre& each : centres_)
                image.push_back(cell_at(grid_.moved(each - middle, motion / 2, motion % 2 == 1) + middle));
            const auto is_kept = [&](Mask mask) { return mapped(mask, image) == mask; };
            if (std::ranges::count(image, -1) == 0 && is_kept(spare_) && is_kept(group_) && is_kept(given_))
                found.push_back(image);
        }
        return found;
    }

    const Geometry& grid_;
    std::mt19937& random_;
    Drawing board_;
    std::vector<Centre> centres_;
    std::vector<Kind> kinds_;
    std::string rules_;
    Mask spare_ = 0;
    Mask group_ = 0;
    Mask given_ = 0;
};

Count count_in_shards(const Puzzle& puzzle, const Goal& goal) {
    return count(puzzle, goal, {.shard = {1, 2}}).count + count(puzzle, goal, {.shard = {2, 2}}).count;
}

/// The cubic lattice has its own oracle, in tiling_test.cpp.
TEST(Lattices, AgreeWithBruteForce) {
    for (const Geometry& grid : {Geometry{"square", 4, 1}, {"hex", 6, 1}, {"triangle", 6, 1 / std::numbers::sqrt3}}) {
        std::mt19937 random(1);
        int with_symmetry = 0;
        for (int round = 0; round < 150; ++round) {
            const RandomCase expected(grid, random);
            if (expected.tilings.size() > 300) continue;
            SCOPED_TRACE(expected.text());
            const Puzzle puzzle(expected.text());
            const std::size_t classes = expected.classes();
            ASSERT_EQ(count(puzzle).count, expected.tilings.size());
            ASSERT_EQ(count(puzzle, {.distinct = true}).count, classes);
            ASSERT_EQ(count_in_shards(puzzle, {}), expected.tilings.size());
            ASSERT_EQ(count_in_shards(puzzle, {.distinct = true}), classes);
            with_symmetry += classes < expected.tilings.size() ? 1 : 0;
        }
        EXPECT_GT(with_symmetry, 15) << grid.name;
    }
}

TEST(Lattices, NameTheirBoards) {
    const auto cells = [](const std::string& grid, const std::string& board) {
        return Puzzle("piece A 1x1", {.board = board, .grid = grid}).cell_count();
    };
    EXPECT_EQ(cells("square", "3×4×5"), 60);
    EXPECT_EQ(cells("hex", "3x5"), 15);
    EXPECT_EQ(cells("hex", "hexagon 3"), 19);
    EXPECT_EQ(cells("hex", "triangle 4"), 10);
    EXPECT_EQ(cells("triangle", "3x5"), 30);
    EXPECT_EQ(cells("triangle", "triangle 4"), 16);
    // MacMahon's plane partitions in a box of side 4, and their classes.
    const Puzzle lozenges("grid triangle\nboard hexagon 4\npiece L 1x1 any");
    EXPECT_EQ(count(lozenges).count, 232'848);
    EXPECT_EQ(count(Puzzle("grid triangle\nboard hexagon 2\npiece L 1x1 any"), {.distinct = true}).count, 6);
}

TEST(Lattices, HaveTheKnownNumbersOfPolyforms) {
    // OEIS A000105, A000988, A000162, A038119, A000228, A006535, A000577 and A006534.
    const std::map<std::string, std::vector<std::size_t>> known{
        {"N-ominoes", {1, 1, 2, 5, 12, 35, 108, 369}},  {"one-sided-N-ominoes", {1, 1, 2, 7, 18, 60, 196, 704}},
        {"N-cubes", {1, 1, 2, 8, 29, 166, 1023, 6922}}, {"free-N-cubes", {1, 1, 2, 7, 23, 112, 607, 3811}},
        {"N-hexes", {1, 1, 3, 7, 22, 82, 333, 1448}},   {"one-sided-N-hexes", {1, 1, 3, 10, 33, 147, 620, 2821}},
        {"N-iamonds", {1, 1, 1, 3, 4, 12, 24, 66}},     {"one-sided-N-iamonds", {1, 1, 1, 4, 6, 19, 43, 120}},
    };
    for (const auto& [pattern, sizes] : known) {
        for (std::size_t order = 1; order <= sizes.size() && sizes[order - 1] < testing::scaled(8000); ++order) {
            std::string name = pattern;
            replace_all(name, "N", std::to_string(order));
            const std::string text = draw_set(name);
            const auto is_piece = [](std::string_view line) { return line.starts_with("piece "); };
            EXPECT_EQ(std::ranges::count_if(lines_of(text), is_piece), sizes[order - 1]) << name;
        }
    }
}

TEST(Lattices, KnowTheUsualNamesOfSets) {
    for (const auto& [usual, plain] : std::map<std::string, std::string>{{"dominoes", "2-ominoes"},
                                                                         {"trominoes", "3-ominoes"},
                                                                         {"triominoes", "3-ominoes"},
                                                                         {"pentominos", "5-ominoes"},
                                                                         {"Diamonds", "2-iamonds"},
                                                                         {"enneiamonds", "9-iamonds"},
                                                                         {"trihexes", "3-hexes"},
                                                                         {"pentacubes", "5-cubes"}}) {
        EXPECT_EQ(draw_set(usual), draw_set(plain));
    }
}

TEST(Lattices, DrawSetsAsTheyAreRead) {
    for (const std::string set : {"one-sided-pentominoes", "tetracubes", "tetrahexes", "one-sided-pentiamonds"}) {
        const Overrides board{.board = set == "tetracubes" ? "3x3x3" : "4x4"};
        EXPECT_EQ(to_problem(Puzzle(draw_set(set), board)).value().fingerprint(),
                  to_problem(Puzzle("pieces " + set, board)).value().fingerprint())
            << set;
    }
}

}  // namespace
}  // namespace dlx::tiling
