#include <gmock/gmock.h>

#include <map>
#include <set>

#include "common/text.hpp"
#include "dlx/tiling/solve.hpp"

namespace dlx::tiling {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::size_t given_in(const Tiling& tiling) { return std::ranges::count(tiling.tiles(), true, &Tile::given); }

std::string refusal(const std::string& text, const Overrides& overrides = {}) {
    try {
        const Puzzle puzzle(text, overrides);
    } catch (const ParseError& error) {
        return std::to_string(error.line()) + ": " + error.what();
    }
    return "";
}

TEST(Hints, LeadToATilingWhenFedBack) {
    for (const auto& [board, rest] :
         std::map<std::string, std::string>{{"4x5", "pieces pentominoes:LPUY"},
                                            {"3x4", "piece Long 1x2 any"},
                                            {"3x3x3", "pieces soma"},
                                            {"hexagon 2", "pieces trihexes 0:2\npieces 1-hexes"},
                                            {"4x7", "pieces tetrahexes"},
                                            {"2x3", "pieces triamonds any"}}) {
        for (const std::string keyword : {"board\n", ""}) {
            Tiling part = hint(Puzzle(rest, {.board = board})).tiling.value();
            for (std::size_t steps = 1; to_text(part).find('#') != std::string::npos; ++steps) {
                SCOPED_TRACE(to_text(part));
                part = hint(Puzzle(keyword + to_text(part).append(rest))).tiling.value();
                ASSERT_EQ(given_in(part), steps);
                ASSERT_EQ(part.tiles().size(), steps + 1);
            }
            const Puzzle solved(keyword + to_text(part).append(rest));
            EXPECT_EQ(count(solved).count, 1);
            EXPECT_EQ(to_text(hint(solved).tiling.value()), to_text(part));
            EXPECT_TRUE(solved.warnings().empty());
        }
    }
}

TEST(GivenTiles, AreReadHoweverTheyAreTyped) {
    for (const std::string board :
         {"board\nD:1 D:1 #\n#   #   #", "board\nD D #\n# # #", "board\nDD#\n###", "# D:7 D:7\n# # #",
          "A title\n\nD:1 D:1 #\r\n# # #\r\n\n# Dominoes", "board\n# a comment on it\n# # #\n# D:1 D:1"}) {
        const Puzzle puzzle(board + "\npiece D 1x2 any");
        EXPECT_EQ(puzzle.cell_count(), 6) << board;
        EXPECT_EQ(count(puzzle).count, 1) << board;
    }
    EXPECT_EQ(given_in(first(Puzzle("board\nD#D\nD#D\npiece D 1x2 3")).tiling.value()), 2);
    // Printed, and then overtyped with a shorter sign.
    EXPECT_EQ(count(Puzzle("grid hex\n  2a  2a\n#  #\npieces dihexes 0:1\npiece B 1x2")).count, 1);
    EXPECT_EQ(count(Puzzle("grid triangle\n   /2a\\2a/#\\#/\n/#\\#/#\\#/\npieces diamonds any")).count, 1);
}

TEST(GivenTiles, AreToldFromTitlesAndComments) {
    const std::string pieces = "piece Hook 1x2\npieces pentominoes";
    for (const std::string text :
         {"board\n# Hook\n##\n##\n# Hook\n", "Hook\n----\n##\n##\n", "A 2x2 square\n##\n##\n"}) {
        EXPECT_EQ(Puzzle(text + pieces).cell_count(), 4) << text;
    }
    for (const std::string text :
         {"L N P\n##\n##\n", "Grid puzzle\n##\n##\n", "L L L\nboard 2x2\n", "Size 3x3\n##\n##\n", "##\n##\n\n##\n"}) {
        EXPECT_THROW(Puzzle(text + pieces), ParseError) << text;
    }
}

TEST(TilingReader, NamesTheFaultsOfGridsTilesAndGroups) {
    const std::string days = "board\na b\n1 2\npiece D 1x2\ngroup m = a b\n";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"board 2x2\ngrid round", "2: expected square, hex or triangle"},
             {"grid hex\nboard 2x2\npieces soma", "3: the set 'soma' is for the square grid"},
             {"grid hex\nboard 2x2x2", "2: only the square grid has layers"},
             {"board hexagon 3", "1: a board's size"},
             {"grid hex\nboard hexagon 900", "2: too large"},
             {"grid hex\nboard\n# #\n# #", "3: hexagons are drawn"},
             {"grid triangle\nboard\n###", "3: show which way"},
             {"grid triangle\nboard\n^v^\n^v^", "4: triangles point up and down"},
             {"pieces 99-iamonds", "1: too large"},
             {"pieces trihexes:3z", "1: the pieces of trihexes are 3a to 3c"},
             {"board\nD #\n# D\npiece D 1x2", "2: the cells marked 'D' are not a way"},
             {"board\nD #\nD #\npiece D 1x2 turn off", "2: the cells marked 'D' are not a way"},
             {"board\nD:1 D:1\nD:2 D:2\npiece D 1x2", "3: too many copies"},
             {"board\n# # # #\n        D:1 D:1\n# # #\npiece D 1x2 any", "3: it is not clear"},
             {days, "3: '1 2' is not a line"},
             {"board\na b\ngruop m = a b\npiece D 1x1", "3: 'gruop m = a b' is not a line"},
             {days + "group d = 1\u00A02", "6: unexpected '1<no-break space>2'"},
             {days + "group d 1 2", "6: a group is written"},
             {days + "group d = 1..3", "6: the board has no cell '3'"},
             {days + "group d = 2..1", "6: '2..1' is not a range"},
             {days + "group d = 1 2 D", "6: a piece or another cell"},
             {days + "group m = 1 2", "6: a piece or another group"},
             {days + "group d = 1 2\nexcept a,b", "7: 'a' and 'b' are in one group"},
             {days + "group d = 1 2\nexcept a 1", "7: expected cells of different groups"},
         }) {
        EXPECT_THAT(refusal(text), StartsWith(message)) << text;
    }
    EXPECT_THAT(refusal(days + "group d = 1 2", {.open = {"c"}}), StartsWith("0: no group has a cell 'c'"));
    EXPECT_THAT(refusal(days + "group d = 1 2\nexcept a,1", {.open = {"1", "a"}}), StartsWith("0: an except line"));
}

/// Compares each board of a family with the same board drawn with holes.
void expect_as_with_holes(const std::string& board, const std::string& pieces, const std::string& groups,
                          std::size_t choices) {
    const std::string text = board + pieces + groups;
    Count total;
    std::size_t seen = 0;
    const auto compare = [&](std::span<const std::string> open, const Count& found) {
        std::string drawn = board;
        for (const std::string& name : open) replace_all(drawn, name, ".");
        for (const char name : std::string("uvwxyz")) replace_all(drawn, {&name, 1}, "#");
        EXPECT_EQ(found, count(Puzzle(drawn + pieces)).count) << drawn;
        EXPECT_EQ(found, count(Puzzle(text, {.open = {open.begin(), open.end()}})).count) << drawn;
        total += found;
        return ++seen, Next::more;
    };
    const Result result = count_each(Puzzle(text), compare);
    EXPECT_EQ(seen, choices);
    EXPECT_GT(total, 0);
    EXPECT_EQ(result.count, total);
    EXPECT_EQ(count(Puzzle(text)).count, total);
}

TEST(Families, CountEachBoard) {
    // Few tilings are tallied in one search, and many are counted board by board.
    expect_as_with_holes("board\nu v w # # #\n# # # # # #\n# # # # # #\nx y z # . .\n",
                         "pieces pentominoes:LPUVYN 0:1\n", "group a = u v w\ngroup b = x y z\nexcept u,x z,v", 7);
    std::string tall = "board\nu v w # # # # #\n";
    for (int row = 0; row < 12; ++row) tall += "# # # # # # # #\n";
    expect_as_with_holes(tall + "x y z # # # # #\n", "piece D 1x2 any\n", "group a = u v w\ngroup b = x y z", 9);
    expect_as_with_holes("board\nu v w\nx y z\n", "piece M 1x1 any\n",
                         "group a = u v\ngroup b = w x\ngroup c = y z\nexcept u,w,y v,z", 5);
}

TEST(Families, KeepTheirExceptionsUnderSymmetry) {
    const std::string text = "board\na b\nc d\npiece M 1x1 2\ngroup top = a b\ngroup low = c d\n";
    EXPECT_EQ(count(Puzzle(text), {.distinct = true}).count, 2);
    EXPECT_EQ(count(Puzzle(text + "except a,c"), {.distinct = true}).count, 3);
    EXPECT_EQ(count(Puzzle(text + "except a,c b,d"), {.distinct = true}).count, 1);
}

/// The total of each tile that can lie on the board alone.
std::set<int> totals_of_tiles(const std::string& board, const std::string& piece, const Colouring& colouring) {
    std::map<std::pair<int, int>, int> numbers;
    for (const auto& [cell, number] : colouring.entries()) numbers[{cell.row, cell.column}] = number;
    std::set<int> totals;
    for_each(Puzzle(board + "spare on\n" + piece), [&](const Tiling& alone) {
        const std::vector<Tile> tiles = alone.tiles();
        int total = 0;
        for (const Position& cell : tiles.at(0).cells) total += numbers.at({cell.row, cell.column});
        return totals.insert(total), Next::more;
    });
    return totals;
}

int total_of(const Colouring& colouring) {
    int total = 0;
    for (const Colouring::Entry& entry : colouring.entries()) total += entry.number;
    return total;
}

TEST(Reasons, ShowAShortage) {
    for (const auto& [board, piece] : std::map<std::string, std::string>{
             {"board 6x6\n", "piece I 1x4"}, {"grid triangle\nboard triangle 4\n", "piece L 1x1"}}) {
        const Reason reason = explain(Puzzle(board + piece + " any")).value();
        ASSERT_EQ(reason.kind, Reason::Kind::counting_argument);
        const int total = total_of(reason.colouring.value());
        EXPECT_GT(total, 0);
        EXPECT_LE(*totals_of_tiles(board, piece, *reason.colouring).rbegin(), 0);
        EXPECT_THAT(reason.text,
                    HasSubstr("is " + std::to_string(total) + ", but the pieces cover a total of at most 0"));
    }
}

TEST(Reasons, ShowARemainder) {
    const Reason reason = explain(Puzzle("board 6x6\npieces tetrominoes:l any")).value();
    ASSERT_THAT(reason.details, HasSubstr("a piece covers a multiple of 4"));
    EXPECT_NE(total_of(reason.colouring.value()) % 4, 0);
    for (const int total : totals_of_tiles("board 6x6\n", "pieces tetrominoes:l", *reason.colouring))
        EXPECT_EQ(total % 4, 0);
}

TEST(Reasons, MarkCellsThatCannotAllBeCovered) {
    const Reason reason = explain(Puzzle("board 3x5\npieces pentominoes:U any")).value();
    ASSERT_EQ(reason.kind, Reason::Kind::conflict);
    std::string board = "board\n" + to_text(reason.colouring.value());
    replace_all(board, "0", "?");
    replace_all(board, "1", "#");
    EXPECT_EQ(count(Puzzle(board + "pieces pentominoes:U any")).count, 0);
    board[board.find('#')] = '?';
    EXPECT_GT(count(Puzzle(board + "pieces pentominoes:U any")).count, 0);
}

TEST(Reasons, AreNotGivenForAPuzzleWithATiling) {
    EXPECT_FALSE(explain(Puzzle("board 4x4\npieces tetrominoes:l any")));
}

TEST(Samples, AreUniformOverTilingsOrClasses) {
    // The five tilings make four classes, of which one has two tilings.
    for (const auto& [distinct, kinds] : std::map<bool, int>{{false, 5}, {true, 4}}) {
        std::map<std::string, int> draws;
        int left = 1000 * kinds;
        const auto note = [&](const Tiling& drawn) {
            return ++draws[to_text(drawn)], --left > 0 ? Next::more : Next::stop;
        };
        EXPECT_EQ(sample(Puzzle("board 2x4\npiece D 1x2 any"), note, {distinct}).count, 1000 * kinds);
        EXPECT_EQ(draws.size(), kinds);
        for (const auto& [text, times] : draws) EXPECT_NEAR(times, 1000, 120) << text;
    }
}

TEST(Pulling, GivesEachTilingOrClassOnce) {
    for (const auto& [distinct, expected] : {std::pair(false, 36U), std::pair(true, 9U)}) {
        Tilings tilings(Puzzle("board 4x4\npiece D 1x2 any"), {distinct});
        EXPECT_EQ(tilings.result().status, Status::stopped);
        unsigned pulled = 0;
        while (tilings.next()) ++pulled;
        EXPECT_EQ(pulled, expected);
        EXPECT_EQ(tilings.result().count, expected);
        EXPECT_EQ(tilings.result().status, Status::solved);
    }
    Tilings none(Puzzle("board 3x3\npiece D 1x2 any"));
    EXPECT_FALSE(none.next());
    EXPECT_EQ(none.result().status, Status::no_solution);
}

TEST(Estimates, AreInTilingsOrClasses) {
    const Puzzle soma("board 3x3x3\npieces soma");
    const Settings settings{.limits = {.work = 200'000}};
    EXPECT_NEAR(estimate(soma, {}, settings).solutions.expected, 11'520, 3000);
    EXPECT_NEAR(estimate(soma, {.distinct = true}, settings).solutions.expected, 240, 150);
}

TEST(Pictures, ShowASolidWholeApartAndInLayers) {
    const auto occurrences = [](const std::string& text, const std::string& part) {
        std::size_t found = 0;
        for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++found;
        return found;
    };
    const std::string svg = to_svg(first(Puzzle("board 1x1x2\npiece A 1x1\npiece B 1x1")).tiling.value());
    // Five faces show of the whole and six of the parts, and each layer has a square.
    EXPECT_EQ(occurrences(svg, "Z\""), 5 + 6 + 2);
    EXPECT_EQ(occurrences(svg, ">A<"), 2);
    EXPECT_THAT(to_svg(first(Puzzle("board 1x1x2\nspare on\npiece A 1x3 0:1")).tiling.value()), Not(HasSubstr("inf")));
}

}  // namespace
}  // namespace dlx::tiling
