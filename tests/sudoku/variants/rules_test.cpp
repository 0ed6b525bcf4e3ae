#include <gmock/gmock.h>

#include "../texts.hpp"
#include "common/text.hpp"
#include "dlx/few.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "dlx/sudoku/generate.hpp"
#include "dlx/sudoku/links.hpp"
#include "dlx/sudoku/picture.hpp"
#include "dlx/sudoku/target.hpp"
#include "random_puzzles.hpp"
#include "support/files.hpp"

namespace dlx::sudoku::random_puzzles {
namespace {

/// Only a small one has a form as options.
bool has_choice(const Posed& puzzle) {
    return std::ranges::any_of(puzzle.variant.rules,
                               [](const Rule& rule) { return !rule.parts.empty() || rule.name == "sum-loop"; });
}

/// By each method, since they read the rules in different ways.
void expect_solutions(const Posed& puzzle, const std::set<Digits>& expected) {
    for (const Engine engine : {Engine::automatic, Engine::links}) {
        if (engine == Engine::links && has_choice(puzzle)) return;
        std::multiset<Digits> found;
        const auto keep = [&](const Grid& grid) { found.insert(digits_of(grid)); };
        for_each(puzzle.grid, keep, {}, puzzle.variant, {.engine = engine});
        ASSERT_TRUE(std::ranges::equal(found, expected)) << found.size() << " of " << expected.size() << ": " << puzzle;
    }
    // Left to itself, the search of domains would answer many of these.
    const Encoding encoding(puzzle.grid, {.variant = puzzle.variant});
    std::multiset<Digits> learned;
    for (const Solution& solution : few(encoding.problem(), expected.size() + 1).solutions) {
        learned.insert(digits_of(encoding.decode(solution)));
    }
    ASSERT_TRUE(std::ranges::equal(learned, expected)) << learned.size() << " of " << expected.size() << ": " << puzzle;
}

class EachRule : public ::testing::TestWithParam<const rules::Kind*> {};

INSTANTIATE_TEST_SUITE_P(Rules, EachRule, ::testing::ValuesIn(rules::kinds().begin(), rules::kinds().end()),
                         [](const auto& one) {
                             std::string name(one.param->name);
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

TEST_P(EachRule, AgreesWithItsCheck) {
    const rules::Kind& kind = *GetParam();
    Random random(1);
    int selective = 0;
    for (const Shape shape : {Shape(2, 2), Shape(2, 2).from_zero(), Shape(1, 5), Shape(2, 3), Shape()}) {
        // A rule that fits only the last shape needs more tries there.
        const int rounds = shape == Shape() && selective == 0 ? 16 : kind.takes == rules::Takes::nothing ? 2 : 4;
        for (int round = 0; round < rounds; ++round) {
            const std::optional<Rule> rule = random_rule(kind, shape, random);
            if (!rule) break;
            const Posed puzzle = random_puzzle(shape, {.rules = {*rule}}, random);
            const std::set<Digits> expected = solutions_of(puzzle);
            expect_solutions(puzzle, expected);
            selective += count(puzzle.grid).count != expected.size() ? 1 : 0;
        }
    }
    EXPECT_GT(selective, 0) << "it never ruled a grid out";
}

/// A variable that only the rule determines would count a grid twice wherever the other choice holds.
TEST_P(EachRule, AgreesWithItsCheckAsAChoice) {
    Random random(8);
    for (const Shape shape : {Shape(2, 2), Shape(2, 2).from_zero(), Shape(2, 3)}) {
        const std::optional<Rule> rule = random_rule(*GetParam(), shape, random);
        if (!rule || rule->cells.empty()) continue;
        const Rule choice{.name = "any-of", .parts = {*rule, {"given", {2}, {rule->cells.front()}}}};
        const Posed puzzle = random_puzzle(shape, {.rules = {choice}}, random);
        expect_solutions(puzzle, solutions_of(puzzle));
    }
}

TEST_P(EachRule, ReadsBackFromEveryForm) {
    Random random(9);
    for (const Shape shape : {Shape(2, 2), Shape(2, 2).from_zero(), Shape(), Shape(3, 4)}) {
        const std::optional<Rule> rule = random_rule(*GetParam(), shape, random);
        if (!rule) continue;
        const Posed puzzle{Grid(shape), {.rules = {*rule}}};
        std::vector<std::string> forms{write_rules(puzzle.variant, shape), write_puzzle(puzzle.grid, puzzle.variant)};
        // A jigsaw's labels are numbered anew, and the others are read as what they come to.
        if (!GetParam()->meaning.empty() && rule->name != "jigsaw") {
            EXPECT_EQ(texts::first_of(forms[0]).rules, puzzle.variant.rules) << forms[0];
        }
        if (shape.lowest() == 1) forms.push_back(write_link(puzzle.grid, puzzle.variant, Site::fpuzzles));
        for (const std::string& text : forms) {
            const Puzzle read = texts::first_of(text);
            ASSERT_EQ(read.grid.shape(), shape) << text;
            if (shape.side() > 4) continue;
            EXPECT_EQ(solutions_of({read.grid, variant_of(read)}), solutions_of(puzzle)) << text;
        }
    }
}

/// Each count is by hand, of the first row of a grid whose other rows then have 12 completions.
TEST(Rules, MeanWhatTheManualSays) {
    for (const auto& [rule, rows] : std::vector<std::pair<std::string, unsigned>>{
             {"odd r1c1 r1c2", 4},
             {"even r1c1", 12},
             {"sum 0 2 r1c1 -1 r1c2", 4},
             {"sum-line 5 r1c1 r1c2 r1c3 r1c4", 8},
             {"sum-loop 5 r1c1 r1c2 r1c3 r1c4", 16},
             {"equal-sum r1c1 | r1c2 r1c3", 4},
             {"double-arrow r1c1 r1c2 r1c3", 4},
             {"lunchbox 5 r1c1 r1c2 r1c3 r1c4", 4},
             {"rellik-cage 3 r1c1 r1c2", 8},
             {"equality-cage r1c1 r1c2", 8},
             {"lockout 2 r1c1 r1c2 r1c3", 4},
             {"column-indexing r1c1", 12},
             {"numbered-room r1 2", 4},
             {"hidden-skyscraper r1 3", 5},
             {"contain-exact 1 2 r1c1 r1c2 r1c3", 12},
             {"look-and-say 0411 r1c1 r1c2", 8},
             {"counting-circles r1c1", 6},
             {"nabner r1c1 r1c2", 12},
             {"difference 3 r1c1 r1c2", 4},
             {"ratio 3 r1c1 r1c2", 4},
             {"pair /1.|.4/ r1c1 r1c2", 10},
             {"all-pairs /[12][2-4]/ r1c1 r1c2 r1c3", 2},
             {"regex /.*12.{1,2}/ r1c1 r1c2 r1c3 r1c4", 4},
             {"automaton /start a; a [13] b; b [24] a; accept a/ r1c1 r1c2 r1c3 r1c4", 4},
             {"given r1c1 1 or given r1c2 1 and odd r1c1", 8},
         }) {
        const Puzzle puzzle = texts::first_of("size 4\n" + rule);
        EXPECT_EQ(count(puzzle.grid, {}, variant_of(puzzle)).count, 12 * rows) << rule;
    }
}

/// Three whole rows sum to 135. To see that at once, the model must know which terms differ.
TEST(Rules, ALongPillArrowTakesLittleSearch) {
    Rule arrow{"pill-arrow", {2}};
    for (Cell cell = 0; cell < 29; ++cell) arrow.cells.push_back((cell + 79) % 81);
    EXPECT_EQ(solve(Grid(), {.rules = {arrow}}, {.limits = {.work = 1000}}).status, Status::no_solution);
}

// It must remember where each of the last eight digits was low, which takes more states than a word has bits.
TEST(Rules, APatternMayHaveManyStates) {
    const Shape shape(2, 2);
    const Cells all = rules::Board{shape}.block(0, 0, 4, 4);
    const Posed puzzle{Grid(shape), {.rules = {{"regex", {}, all, ".*[12].{7}3.{0,2}"}}}};
    EXPECT_EQ(count(puzzle.grid, {}, puzzle.variant).count, solutions_of(puzzle).size());
}

TEST(Rules, AgreeWithTheirChecksInAnyMix) {
    Random random(2);
    for (int round = 0; round < 300; ++round) {
        const Posed puzzle = mixed_puzzle(random);
        expect_solutions(puzzle, solutions_of(puzzle));
    }
}

/// Cages that cover the grid bring in the sums that they imply.
TEST(Rules, KillersAgreeWithTheirChecks) {
    Random random(3);
    for (int round = 0; round < 40; ++round) {
        const Shape shape = round % 2 == 0 ? Shape(2, 2) : Shape(2, 3);
        Posed puzzle = random_puzzle(shape, {}, random);
        const Grid full = *solve(puzzle.grid).solution;
        std::set<Cell> caged;
        for (int walks = 0; walks < 40; ++walks) {
            Cells cage;
            for (const Cell cell : random_walk({shape}, random)) {
                cage.push_back(cell);
                if (rules::has_repeat(cage, full) || !caged.insert(cell).second) cage.pop_back();
            }
            if (!cage.empty()) puzzle.variant.rules.push_back({"cage", {rules::sum_in(cage, full)}, cage});
        }
        const std::set<Digits> expected = solutions_of(puzzle);
        EXPECT_TRUE(expected.contains(digits_of(full)));
        expect_solutions(puzzle, expected);
    }
}

/// Diagonals with high or low sums are combined, since they compete for those digits in the boxes.
TEST(Rules, LittleKillersAgreeWithTheirChecks) {
    Random random(6);
    for (int round = 0; round < 40; ++round) {
        const Shape shape = round % 2 == 0 ? Shape(2, 2) : Shape(2, 3);
        Posed puzzle = random_puzzle(shape, {}, random);
        const Grid full = *solve(puzzle.grid).solution;
        const rules::Board board{shape};
        for (const Cell start : {board.cell(0, 0), board.cell(1, 0), board.cell(2, 0)}) {
            puzzle.variant.rules.push_back({"little-killer", {rules::sum_in(board.ray(start, {1, 1}), full)}, {start}});
        }
        expect_solutions(puzzle, solutions_of(puzzle));
    }
}

TEST(Rules, ARegionSumLineSaysNothingWithoutBoxesOrRegions) {
    const Variant variant{.rules = {{"region-sum-line", {}, {0, 4}}}};
    EXPECT_EQ(count(Grid(Shape(1, 4)), {}, variant).count, 576U);  // The Latin squares of order 4.
}

/// With few givens, so that sums have many open cells and the search has to guess.
TEST(Rules, TheSearchOfDomainsAgreesWithClauseLearningOnOpenGrids) {
    Random random(7);
    std::uint64_t nodes = 0;
    int compared = 0;
    for (int round = 0; round < 25; ++round) {
        const Grid full = *solve(random_puzzle(Shape(), {}, random).grid).solution;
        Posed puzzle{Grid(), {}};
        const rules::Board board{Shape()};
        for (int givens = 0; givens < 4; ++givens) {
            const Cell cell = random.below(81);
            puzzle.grid.cells()[cell] = full.cells()[cell];
        }
        const auto add_if_true = [&](const Rule& rule) {
            if (rules::kind_of(rule).holds(rule, board, full)) puzzle.variant.rules.push_back(rule);
        };
        for (int walks = 0; walks < 300 && puzzle.variant.rules.size() < 20; ++walks) {
            const Cells walk = random_walk(board, random);
            if (walk.size() < 3) continue;
            add_if_true({"arrow", {}, walk});
            add_if_true({"renban", {}, walk});
            if (walks % 2 == 0) add_if_true({"cage", {rules::sum_in(walk, full)}, walk});
        }
        for (const Cell edge : {board.cell(0, 0), board.cell(2, 0), board.cell(4, 0)}) {
            add_if_true({"little-killer", {rules::sum_in(board.ray(edge, {1, 1}), full)}, {edge}});
        }
        constexpr std::size_t most = 100;
        const CountResult counted = count(puzzle.grid, most, puzzle.variant);
        const Encoding encoding(puzzle.grid, {.variant = puzzle.variant});
        EXPECT_EQ(counted.count, few(encoding.problem(), most).solutions.size()) << puzzle;
        nodes += counted.statistics.nodes;
        compared += counted.count < most ? 1 : 0;
    }
    EXPECT_GT(compared, 12);
    EXPECT_GT(nodes, 500U);
}

TEST(Rules, TargetFindsTheBestGridThatObeysThem) {
    Random random(4);
    for (int round = 0; round < 60; ++round) {
        const Posed puzzle = mixed_puzzle(random);
        if (has_choice(puzzle)) continue;
        std::vector<Cost> weights(puzzle.grid.cells().size());
        for (Cost& weight : weights) weight = random.below(20);
        Cost best = -1;
        for (const Digits& digits : solutions_of(puzzle)) {
            best = std::max(best, score(Grid(puzzle.grid.shape(), digits), weights));
        }
        const TargetResult result = target(puzzle.grid, weights, puzzle.variant);
        EXPECT_EQ(result.solution ? result.score : -1, best) << puzzle;
    }
}

TEST(Rules, GeneratedPuzzlesHaveOneSolution) {
    const Variant variant = variant_of(texts::first_of("size 4\nthermo r1c1 r2c2 r3c2\ncage 5 r4c3 r4c4\n"));
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const Grid puzzle = generate({Shape(2, 2), variant}, {.seed = seed}).puzzle.value();
        EXPECT_EQ(solutions_of({puzzle, variant}).size(), 1U);
    }
}

TEST(Rules, EachShowsInAPicture) {
    Random random(5);
    const Grid empty;
    std::set<std::string> pictures{to_svg(empty, empty)};
    for (const rules::Kind* kind : rules::kinds()) {
        const Variant variant{.rules = {random_rule(*kind, Shape(), random).value()}};
        EXPECT_TRUE(pictures.insert(to_svg(empty, empty, {variant})).second) << kind->name;
    }
}

TEST(Rules, ThatDoNotFitAreRefused) {
    for (const Rule& rule : std::vector<Rule>{{"nonesuch"},
                                              {"cage", {}, {0, 1}},
                                              {"cage", {3}, {0, 81}},
                                              {"thermo"},
                                              {"sandwich", {5}, {0, 1}},
                                              {"jigsaw", {1, 2}}}) {
        EXPECT_THROW((void)solve(Grid(), {.rules = {rule}}), Error) << rule.name;
    }
}

/// Each line has a puzzle, its count and a solution. Those that take long are left to bench/variants.py.
TEST(Rules, GiveTheAnswersOfThePublicCorpus) {
    DLX_REQUIRE_SHARED();
    int finished = 0;
    for (const std::string name : {"examples", "killer", "little-killer", "pencil-marks", "more-rules"}) {
        const std::string text = testing::contents(testing::shared_path("corpora/variants/" + name + ".tsv"));
        ASSERT_FALSE(text.empty());
        for (const std::string_view line : lines_of(text)) {
            const std::vector<std::string_view> fields = split(line, "\t");
            const Puzzle puzzle = texts::first_of(std::string(line));
            const Variant variant = variant_of(puzzle);
            std::vector<Grid> found;
            const auto keep = [&](const Grid& grid) { found.push_back(grid); };
            const Settings brief{.limits = {.work = variant.rules.empty() ? 500'000 : 3000}};
            if (for_each(puzzle.grid, keep, 2, variant, brief).status == Status::stopped) continue;
            ++finished;
            // The count on file is too low. ISS's search misses long sandwiches of digits from 0, yet accepts them.
            if (line.find("0-indexed: Sums and indexing") != std::string_view::npos) continue;
            ASSERT_EQ(found.size(), std::size_t(fields[1][0] - '0')) << line;
            for (const Grid& grid : found) EXPECT_FALSE(find_broken_rule(grid, variant)) << line;
            if (found.size() == 1 && is_digits(fields[2])) {
                EXPECT_EQ(found[0], read_grid(fields[2], {.shape = puzzle.grid.shape()})) << line;
            }
        }
    }
    EXPECT_GT(finished, 180);
}

}  // namespace
}  // namespace dlx::sudoku::random_puzzles
