#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>
#include <stop_token>

#include "dlx/tiling/solve.hpp"
#include "encoding/definition.hpp"
#include "encoding/symmetry.hpp"

namespace dlx::tiling::detail {
namespace {

using ::testing::HasSubstr;

constexpr Goal every{};
constexpr Goal distinct{.distinct = true};

Count count_of(const std::string& text, Goal goal = every) { return count(Puzzle(text), goal).count; }

/// A second opinion, by brute force. It knows a tiling only as a set of shapes, so it cannot tell twin pieces apart.
class Oracle {
public:
    using Partition = std::set<Shape>;

    explicit Oracle(const Definition& puzzle) : puzzle_(puzzle), used_(puzzle.pieces.size()) {
        for (Cell cell = 0; cell < puzzle.board.cell_count(); ++cell) {
            if (puzzle.board.is_spare(cell)) spare_.insert(puzzle.board.points()[cell]);
        }
        for (const Piece& piece : puzzle.pieces) {
            std::set<Shape>& shapes = shapes_.emplace_back();
            for (const auto& images : closure({piece.shape}, piece.freedom, puzzle.board.is_flat()))
                shapes.insert(images[0]);
        }
        fill({puzzle.board.points().begin(), puzzle.board.points().end()});
    }

    [[nodiscard]] bool has_twins() const {
        std::set<Shape> all;
        std::size_t total = 0;
        for (const auto& shapes : shapes_) {
            all.insert(shapes.begin(), shapes.end());
            total += shapes.size();
        }
        return all.size() < total;
    }

    [[nodiscard]] const std::set<Partition>& tilings() const { return tilings_; }

    /// The least image of the tiling on a board that looks the same.
    [[nodiscard]] Partition canonical(const Partition& tiling) const {
        std::vector<Shape> scene{puzzle_.board.points(), {spare_.begin(), spare_.end()}};
        scene.insert(scene.end(), tiling.begin(), tiling.end());
        Partition least = tiling;
        for (const auto& image : closure(scene, {true, true}, puzzle_.board.is_flat())) {
            if (image[0] == scene[0] && image[1] == scene[1]) least = std::min(least, {image.begin() + 2, image.end()});
        }
        return least;
    }

private:
    /// All that quarter turns and a mirror make of some shapes, which slide with the first.
    static std::set<std::vector<Shape>> closure(const std::vector<Shape>& start, Freedom freedom, bool flat) {
        std::vector<Point (*)(Point)> steps;
        if (freedom.flip) steps.push_back([](Point p) { return Point{p[0], p[1], -p[2]}; });
        if (freedom.turn) steps.push_back([](Point p) { return Point{p[0], p[2], -p[1]}; });
        if (freedom.turn && !flat) steps.push_back([](Point p) { return Point{p[1], -p[0], p[2]}; });
        std::set<std::vector<Shape>> found{start};
        for (std::vector<std::vector<Shape>> pending{start}; !pending.empty();) {
            const std::vector<Shape> scene = pending.back();
            pending.pop_back();
            for (const auto step : steps) {
                const std::vector<Shape> image = apply(step, scene);
                if (found.insert(image).second) pending.push_back(image);
            }
        }
        return found;
    }

    static std::vector<Shape> apply(Point (*step)(Point), std::vector<Shape> scene) {
        Point least = step(scene[0][0]);
        for (const Point& point : scene[0]) {
            for (int axis = 0; axis < 3; ++axis) least[axis] = std::min(least[axis], step(point)[axis]);
        }
        for (Shape& shape : scene) {
            for (Point& point : shape) point = minus(step(point), least);
            std::sort(shape.begin(), shape.end());
        }
        return scene;
    }

    static Point minus(Point a, Point b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

    void fill(std::set<Point> open) {
        if (open.empty()) {
            const auto enough = [](std::uint32_t used, const Piece& piece) { return used >= piece.count.low; };
            if (std::equal(used_.begin(), used_.end(), puzzle_.pieces.begin(), enough)) tilings_.insert(current_);
            return;
        }
        const Point first = *open.begin();
        for (std::size_t piece = 0; piece < shapes_.size(); ++piece) {
            if (used_[piece] == puzzle_.pieces[piece].count.high) continue;
            for (const Shape& shape : shapes_[piece]) {
                Shape placed;
                for (const Point& point : shape) placed.push_back(minus(point, minus(shape[0], first)));
                if (!std::includes(open.begin(), open.end(), placed.begin(), placed.end())) continue;
                std::set<Point> rest = open;
                for (const Point& point : placed) rest.erase(point);
                ++used_[piece];
                current_.insert(placed);
                fill(rest);
                current_.erase(placed);
                --used_[piece];
            }
        }
        open.erase(first);
        if (spare_.contains(first)) fill(open);
    }

    const Definition& puzzle_;
    std::set<Point> spare_;
    std::vector<std::set<Shape>> shapes_;
    std::vector<std::uint32_t> used_;
    Partition current_;
    std::set<Partition> tilings_;
};

std::string random_puzzle(std::mt19937& random) {
    const auto pick = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
    std::string text =
        "board" + pick({" 2x3", " 2x4", " 3x3", " 1x5", " 2x2x2", " 3x1x2", "\n###\n#.#\n###", "\n?#?\n###\n?#?",
                        "\n.###\n###.", "\n##?\n###", "\n##\n##\n---\n#?\n?.", "\n???\n???"});
    text += "\nturn " + pick({"on", "on", "off"}) + "\nflip " + pick({"on", "off"}) + "\n";
    const std::vector<std::string> shapes{"#",
                                          "##",
                                          "#\n#",
                                          "###",
                                          "##\n#.",
                                          "##\n.#",
                                          "###\n#..",
                                          "###\n..#",
                                          "##.\n.##",
                                          "##\n#.\n---\n.#",
                                          "##\n#.\n---\n..\n#."};
    const std::string usual_count = pick({"any", "1", "0:1"});
    for (std::size_t piece = 1 + random() % 3; piece > 0; --piece) {
        text += "piece P" + std::to_string(piece) + " " + pick({usual_count, usual_count, "any", "2", "0:2", "1:any"}) +
                pick({"", "", "", " turn off", " flip off"}) + "\n" + pick(shapes) + "\n";
    }
    return text;
}

std::multiset<Oracle::Partition> visited(const Puzzle& puzzle, Goal goal) {
    std::multiset<Oracle::Partition> found;
    const auto collect = [&](const Tiling& seen) {
        Oracle::Partition tiling;
        for (const Tile& tile : seen.tiles()) {
            Shape shape;
            for (const Position& cell : tile.cells) shape.push_back({cell.layer, cell.row, cell.column});
            tiling.insert(shape);
        }
        found.insert(tiling);
        return Next::more;
    };
    const Result result = for_each(puzzle, collect, goal);
    EXPECT_EQ(result.count, found.size());
    return found;
}

TEST(Tiling, AgreesWithBruteForce) {
    std::mt19937 random(1);
    constexpr int rounds = 400;
    int compared = 0;
    int with_symmetry = 0;
    for (int round = 0; round < rounds; ++round) {
        const std::string text = random_puzzle(random);
        SCOPED_TRACE(text);
        const Puzzle puzzle(text);
        const Oracle oracle(Access::definition(puzzle));
        if (oracle.has_twins() || oracle.tilings().size() > 40) continue;
        ++compared;
        ASSERT_EQ(visited(puzzle, every), std::multiset(oracle.tilings().begin(), oracle.tilings().end()));
        ASSERT_EQ(count(puzzle, every).count, oracle.tilings().size());

        std::set<Oracle::Partition> classes;
        for (const auto& tiling : oracle.tilings()) classes.insert(oracle.canonical(tiling));
        std::multiset<Oracle::Partition> picked;
        for (const auto& tiling : visited(puzzle, distinct)) picked.insert(oracle.canonical(tiling));
        ASSERT_EQ(picked, std::multiset(classes.begin(), classes.end()));
        ASSERT_EQ(count(puzzle, distinct).count, classes.size());
        with_symmetry += classes.size() < oracle.tilings().size() ? 1 : 0;
    }
    EXPECT_GT(compared, rounds / 2);
    EXPECT_GT(with_symmetry, 30);
}

TEST(Tiling, TellsTwinsApartButNotCopies) {
    EXPECT_EQ(count_of("board 2x2\npiece A 1x2 2"), 2);
    EXPECT_EQ(count_of("board 2x2\npiece A 1x2\npiece B 1x2"), 4);
    EXPECT_EQ(count_of("board 2x2\npiece A 1x2\npiece B 1x2", distinct), 1);
    EXPECT_EQ(count_of("board 1x3\npiece A 1x1\npiece B 1x1\npiece C 1x1", distinct), 3);
    // The two-coloured necklaces of four beads.
    EXPECT_EQ(count_of("board 2x2\npiece A 1x1 any\npiece B 1x1 any", distinct), 6);
}

TEST(Tiling, LeavesSpareCellsEmpty) {
    EXPECT_EQ(count_of("board 1x3\nspare on\npiece D 1x2"), 2);
    EXPECT_EQ(count_of("board 1x3\nspare on\npiece D 1x2 any"), 3);
    EXPECT_EQ(count_of("board 30x30\nspare on\npiece D 1x2"), 2 * 30 * 29);
}

TEST(Tiling, CountsTheNarrowestPentominoRectangle) {
    EXPECT_EQ(count_of("board 3x20\npieces pentominoes", distinct), 2);
    EXPECT_EQ(count_of("board 3x20\npieces pentominoes"), 8);
}

TEST(Tiling, GivesReasonsThatNeedNoSearch) {
    const auto reason = [](const std::string& text) { return first(Puzzle(text)).reason.value_or(Reason()).text; };
    EXPECT_THAT(reason("board 8x8\npieces pentominoes"), HasSubstr("cover 60 cells, and the board has 64"));
    EXPECT_THAT(reason("board 7x8\npieces pentominoes"), HasSubstr("need 60 cells"));
    EXPECT_THAT(reason("board 31x31\npiece D 1x2 any"), HasSubstr("cannot add up"));
    EXPECT_THAT(reason("board 2x30\npieces pentominoes"), HasSubstr("piece F fits nowhere"));
    EXPECT_THAT(reason("###.#\npiece D 1x2 2"), HasSubstr("cell 1,5"));
}

TEST(Tiling, StopsWhileItPlacesThePieces) {
    // Were the placing to finish, it would find that the areas differ.
    const Puzzle puzzle("board 201x201\npiece D 1x2 any");
    ASSERT_EQ(first(puzzle).status, Status::no_solution);
    const std::stop_source source;
    source.request_stop();
    for (const Limits& limits : {Limits{.time = Seconds(0)}, Limits{.stop = source.get_token()}}) {
        const Settings settings{.limits = limits};
        EXPECT_EQ(first(puzzle, settings).status, Status::stopped);
        EXPECT_EQ(count(puzzle, distinct, settings).status, Status::stopped);
        EXPECT_EQ(for_each(
                      puzzle, [](const Tiling&) { return Next::more; }, every, settings)
                      .status,
                  Status::stopped);
        EXPECT_FALSE(to_problem(puzzle, limits));
    }
}

TEST(Tiling, StopsWhileItStudiesTheSymmetries) {
    const Puzzle puzzle("board 100x100\npiece D 1x2 any");
    const Definition& definition = Access::definition(puzzle);
    Budget patient{Limits()};
    Budget impatient(Limits{.time = Seconds(0)});
    const Encoding encoding = encode(definition, patient);
    const Symmetry symmetry = find_symmetries(definition, encoding, patient).back();
    EXPECT_THROW(find_symmetries(definition, encoding, impatient), Budget::Expired);
    EXPECT_THROW(fixed_tilings(definition, encoding.placements, symmetry, impatient), Budget::Expired);
}

TEST(Tiling, RefusesSettingsThatItWouldNotHeed) {
    const Puzzle puzzle("", {.board = "2x2", .pieces = {"tetrominoes:o"}});
    EXPECT_THROW((void)count(puzzle, distinct, {.checkpoints = {.save = [](const Checkpoint&) {}}}), Error);
    EXPECT_THROW((void)first(puzzle, {.forbidden = {Option{0}}}), Error);
    EXPECT_THROW(for_each(puzzle, {}), Error);
}

TEST(Tiling, OutlivesItsPuzzleAndSharesASheetWithOthers) {
    const std::vector<Tiling> tilings{first(Puzzle("board 1x2\npiece D 1x2")).tiling.value(),
                                      first(Puzzle("board 3x1\npiece I 1x3")).tiling.value()};
    EXPECT_EQ(to_text(tilings[0]), "D D\n");
    EXPECT_EQ(tilings[1].tiles().at(0).piece, "I");
    // Widths of 2 and 1, a height of 3, and a gap and margins of one, at 32 to the cell.
    EXPECT_THAT(to_svg(tilings), HasSubstr(R"(viewBox="0 0 160 128")"));
    EXPECT_THROW((void)to_svg(std::vector<Tiling>()), Error);
}

TEST(TilingReader, TakesADrawingHoweverItIsTyped) {
    const Shape expected{{0, 0, 1}, {0, 0, 2}, {0, 1, 0}, {0, 1, 1}};
    for (const std::string text : {"board\n.##\n##.\n", "\uFEFFBoard:\r\n.## \r\n\r\n##.\r\n",
                                   "My board\n--------\n ##\n##\n", "# a comment\n. # #\n# # .  // another\n",
                                   "board\n\t#\t#\n#\t#\n", "  .##\n##.\n", "    # #\n  # #\n", "....\r..##\r.##\r"}) {
        EXPECT_EQ(Access::definition(Puzzle(text + "piece A 1x1")).board.points(), expected) << text;
    }
}

TEST(TilingReader, NamesTheLineAndTheCause) {
    const auto error = [](const std::string& text) -> std::string {
        try {
            const Puzzle puzzle(text);
        } catch (const ParseError& thrown) {
            return std::to_string(thrown.line()) + ": " + thrown.what();
        }
        return "";
    };
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"", "1: no board"},
             {"board 2x2", "1: no pieces"},
             {"board\n##\n#x#", "3: '#x#' is not a line of board"},
             {"board 2x2\npeices soma", "2: 'peices soma' is not"},
             {"board 2x2\n##", "1: give either"},
             {"board 2x2\nboard 3x3", "2: a second board"},
             {"board 2 2", "1: a board's size"},
             {"board 0x2", "1: a size cannot be 0"},
             {"board 99999999999x99999x99999", "1: too large"},
             {"board 2x2\npiece A", "2: no cells"},
             {"board 2x2\npiece A\n#?", "2: only a board"},
             {"board 2x2\npiece A 1x1 3:2", "2: unexpected '3:2'"},
             {"board 2x2\npiece A 1x1 flip", "2: expected on or off"},
             {"board 2x2\npiece A:B 1x1", "2: a piece's name"},
             {"pieces soma\npieces soma", "2: a second piece '1'"},
             {"pieces hexagons", "1: there is no set"},
             {"pieces soma:8", "1: the pieces of soma are 1234567"},
             {"pieces soma\n##", "1: the drawing below"},
         }) {
        EXPECT_THAT(error(text), ::testing::StartsWith(message)) << text;
    }
}

}  // namespace
}  // namespace dlx::tiling::detail
