#include "questions/on_demand.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "common/random.hpp"
#include "dlx/tiling/solve.hpp"
#include "dlx/verify.hpp"

namespace dlx::tiling {
namespace {

using detail::Need;

const Settings written_out{.engine = Engine::links};

std::uint64_t count_on_demand(const Puzzle& puzzle, Need need) {
    const detail::Definition& definition = detail::Access::definition(puzzle);
    Budget budget{Limits()};
    const auto poses = orient_pieces(definition, budget);
    detail::OnDemand search(definition, poses, need, budget);
    std::uint64_t tilings = 0;
    while (search.next({})) ++tilings;
    return tilings;
}

/// Returns whether it compared any tilings. It passes over a puzzle that would take long.
bool expect_same_counts(const std::string& text) {
    SCOPED_TRACE(text);
    const Puzzle puzzle(text);
    const Result plain = count(puzzle, {}, {.engine = Engine::links, .limits = {.work = 3000}});
    if (plain.status == Status::stopped) return false;
    EXPECT_EQ(plain.count, count_on_demand(puzzle, Need::count));
    if (plain.count < 200) {
        EXPECT_EQ(count(puzzle, {.distinct = true}, written_out).count, count_on_demand(puzzle, Need::classes));
    }
    return plain.count > 0;
}

/// Cuts a small board into rectangles at random. Some become holes, and the rest pieces, often with a loose count.
std::string random_dissection(Random& random, char hole) {
    const unsigned rows = 2 + random.below(4);
    const unsigned columns = 2 + random.below(4);
    std::vector<std::string> board(rows, std::string(columns, ' '));
    std::string pieces;
    for (unsigned cell = 0; cell < rows * columns; ++cell) {
        const unsigned row = cell / columns;
        const unsigned column = cell % columns;
        if (board[row][column] != ' ') continue;
        const auto room = std::min<std::size_t>(board[row].find_first_not_of(' ', column), columns) - column;
        const unsigned width = 1 + std::max(random.below(room), random.below(room));
        const unsigned height = 1 + random.below(rows - row);
        const bool is_hole = cell > 0 && random.below(5) == 0;
        for (unsigned i = 0; i < height; ++i) board[row + i].replace(column, width, width, is_hole ? hole : '#');
        if (is_hole) continue;
        pieces += "piece p" + std::to_string(cell) + " " + std::to_string(height) + "x" + std::to_string(width) +
                  std::array{"", "", "", "", "", " 0:2", " 1:2", " 2"}[random.below(8)] +
                  (random.below(4) == 0 ? " turn off\n" : "\n");
    }
    std::string text = "board\n";
    for (const std::string& row : board) text += row + "\n";
    return text + pieces;
}

TEST(OnDemand, CountsRectanglesAsTheWrittenOutProblemDoes) {
    Random random(1);
    int solvable = 0;
    for (int round = 0; round < 300; ++round)
        solvable += expect_same_counts(random_dissection(random, round % 4 == 0 ? '?' : '.')) ? 1 : 0;
    EXPECT_GT(solvable, 150);
}

TEST(OnDemand, CountsAnyShapesAsTheWrittenOutProblemDoes) {
    for (const std::string text : {
             "board 4x5\npieces pentominoes:LPUY",
             "board 4x4\npieces one-sided-tetrominoes 0:2",
             "board 3x3\nspare on\npieces trominoes",
             "board 2x2x3\npieces tetracubes 0:1",
             "board hexagon 2\npieces trihexes 0:2\npieces 1-hexes",
             "board 2x3\npieces triamonds any",
             "board 2x2\nspare on\npieces triamonds\npieces 1-iamonds 2",
             "board\n####\n#DD#\n####\npiece D 1x2 6",
             "board\n# # #\n# a #\n# # #\ngroup g = a\npiece D 1x2 any\npiece I 1x3 0:2",
             "board 70x2\npiece A 2x3\npiece B 1x67 2",
         }) {
        EXPECT_TRUE(expect_same_counts(text));
    }
}

TEST(OnDemand, GivesTheCoreTrueSolutionsAsATechnique) {
    const Puzzle puzzle(
        "board\nG G # # # # # #\n# # # # # # # a\n# # # # # # # #\n# # # # # # # #\n# # # # # # # #\n"
        "group g = a\npiece G 1x2\npiece A 3x5\npiece B 3x4\npiece C 2x5 0:1\npiece D 4x5 0:1\n"
        "piece E 3x6 0:1\npiece F 1x5 0:1\npiece H 5x5 0:1\npiece I 1x1 0:5\npiece J 4x7 0:1");
    const detail::Definition& definition = detail::Access::definition(puzzle);
    Budget budget{Limits()};
    const auto poses = orient_pieces(definition, budget);
    const detail::Encoding encoding = encode(definition, budget);
    Settings settings;
    add_filler(settings, definition, poses, encoding);
    ASSERT_EQ(settings.techniques.size(), 1);
    const auto technique = settings.techniques.front().make(0);
    std::set<Solution> found;
    for (Outcome outcome; outcome.kind != Outcome::refuted; outcome = technique->advance(100)) {
        if (outcome.kind != Outcome::solved) continue;
        EXPECT_EQ(verify(encoding.problem, outcome.solution), std::nullopt);
        EXPECT_TRUE(found.insert(outcome.solution).second);
    }
    EXPECT_FALSE(found.empty());
    EXPECT_EQ(dlx::count(encoding.problem, written_out).count, found.size());
}

TEST(OnDemand, AnswersEachQuestionOfAPuzzleTooLargeToWriteOut) {
    // Four oblongs around a square, as a pinwheel of either hand.
    const Puzzle puzzle("board 130x130\npiece O 50x80 4\npiece S 30x30");
    EXPECT_THROW((void)to_problem(puzzle), Error);
    EXPECT_EQ(first(puzzle).tiling.value().tiles().size(), 5);
    EXPECT_EQ(hint(puzzle).tiling.value().tiles().size(), 1);
    EXPECT_EQ(count(puzzle).count, 2);
    EXPECT_EQ(count(puzzle, {.distinct = true}).count, 1);
    EXPECT_EQ(for_each(puzzle, [](const Tiling&) { return Next::stop; }).count, 1);
    Tilings tilings(puzzle);
    EXPECT_TRUE(tilings.next() && tilings.next());
    EXPECT_EQ(tilings.result().status, Status::stopped);
    EXPECT_FALSE(tilings.next());
    EXPECT_EQ(tilings.result().status, Status::solved);

    const Puzzle impossible("board 130x130\npiece O 50x80 4\npiece S 20x45");
    EXPECT_EQ(first(impossible).status, Status::no_solution);
    EXPECT_FALSE(explain(impossible));
    EXPECT_EQ(first(Puzzle("board 130x130\npiece O 50x80 4\npiece S 6x150")).reason.value().kind,
              Reason::Kind::piece_fits_nowhere);
}

TEST(OnDemand, HeedsLimitsAndReportsProgress) {
    const Puzzle puzzle("board 200x200\npiece O 20x40 any");
    const Result limited = count(puzzle, {}, {.limits = {.work = 2000}});
    EXPECT_EQ(limited.status, Status::stopped);
    EXPECT_EQ(limited.statistics.nodes, 2000);
    EXPECT_GT(limited.count, 0);
    std::stop_source source;
    const auto stop = [&](const Progress&) { source.request_stop(); };
    EXPECT_EQ(count(puzzle, {}, {.on_progress = stop, .limits = {.stop = source.get_token()}}).status, Status::stopped);
}

}  // namespace
}  // namespace dlx::tiling
