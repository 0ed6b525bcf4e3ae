#include "dlx/sudoku/solve.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "dlx/sudoku/encoding.hpp"
#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/generate.hpp"
#include "dlx/sudoku/target.hpp"
#include "dlx/sudoku/text.hpp"
#include "support/files.hpp"

namespace dlx::sudoku {
namespace {

const Settings on_links{.engine = Engine::links};

Grid jigsaw() { return read_regions("111222\n113222\n133344\n553344\n556644\n556666\n"); }

// The oracle: plain backtracking that shares no code with the encoding.

bool see_each_other(int one, int other, Shape shape, const Variant& variant) {
    const int side = shape.side();
    const auto same = [&](auto key) { return key(one / side, one % side) == key(other / side, other % side); };
    const auto both = [&](auto test) { return test(one / side, one % side) && test(other / side, other % side); };
    const auto region = [&](int row, int column) {
        return variant.regions ? variant.regions->at(row, column)
                               : row / shape.box_height() * side + column / shape.box_width();
    };
    return one / side == other / side || one % side == other % side || same(region) ||
           (variant.diagonals && (both([](int row, int column) { return row == column; }) ||
                                  both([&](int row, int column) { return row + column == side - 1; })));
}

bool fits(const Grid& grid, int cell, const Variant& variant) {
    const Digit* const cells = grid.cells().data();
    for (int other = 0, end = grid.side() * grid.side(); other < end; ++other) {
        if (other != cell && cells[other] == cells[cell] && see_each_other(cell, other, grid.shape(), variant)) {
            return false;
        }
    }
    return true;
}

void complete(Grid& grid, int cell, const Variant& variant, std::vector<Grid>& found) {
    if (cell == std::ssize(grid.cells())) return found.push_back(grid);
    const Digit given = grid.cells()[cell];
    for (Digit digit = 1, last = grid.side(); digit <= last; ++digit) {
        if (given != 0 && digit != given) continue;
        grid.cells()[cell] = digit;
        if (fits(grid, cell, variant)) complete(grid, cell + 1, variant, found);
    }
    grid.cells()[cell] = given;
}

std::vector<Grid> completions(Grid grid, const Variant& variant = {}) {
    std::vector<Grid> found;
    complete(grid, 0, variant, found);
    return found;
}

bool completes(const Grid& solution, const Grid& puzzle) {
    for (int cell = 0; cell < std::ssize(puzzle.cells()); ++cell) {
        const Digit digit = solution.cells()[cell];
        const Digit given = puzzle.cells()[cell];
        if (digit == 0 || (given != 0 && given != digit) || !fits(solution, cell, {})) return false;
    }
    return true;
}

/// A full grid with about `percent` of its cells kept, and one of them overwritten every third time.
Grid random_puzzle(Shape shape, const Variant& variant, unsigned percent, std::mt19937& random) {
    const Recipe full{shape, variant, Symmetry::none, shape.cell_count()};
    Grid grid = generate(full, {.seed = random()}).puzzle.value_or(Grid(shape));
    for (Digit& digit : grid.cells()) digit = random() % 100 < percent ? digit : 0;
    if (random() % 3 == 0) grid.cells()[random() % shape.cell_count()] = 1 + random() % shape.side();
    return grid;
}

void expect_agreement(const Grid& puzzle, const Variant& variant, std::span<const Cost> weights,
                      const Settings& settings) {
    const std::vector<Grid> all = completions(puzzle, variant);
    const Status status = all.empty() ? Status::no_solution : Status::solved;
    EXPECT_EQ(count(puzzle, {}, variant, settings).count, all.size());
    EXPECT_EQ(count(puzzle, 2, variant, settings).count, std::min<std::size_t>(all.size(), 2));
    const SolveResult solved = solve(puzzle, variant, settings);
    const TargetResult best = target(puzzle, weights, variant, settings);
    ASSERT_EQ(solved.status, status);
    ASSERT_EQ(best.status, status);
    if (all.empty()) return;

    const auto points = [&](const Grid& grid) {
        return std::inner_product(weights.begin(), weights.end(), grid.cells().begin(), Cost{0});
    };
    EXPECT_THAT(all, ::testing::Contains(solved.solution));
    EXPECT_THAT(all, ::testing::Contains(best.solution));
    EXPECT_EQ(best.score, points(std::ranges::max(all, {}, points)));
    EXPECT_EQ(best.score, points(best.solution.value_or(puzzle)));
    EXPECT_EQ(best.bound, best.score);
}

TEST(Questions, AgreeWithBacktracking) {
    std::mt19937 random(1);
    const std::vector<std::tuple<Shape, Variant, unsigned>> kinds{
        {Shape(2, 2), {}, 20}, {Shape(2, 3), {}, 35}, {Shape(3, 2), {.diagonals = true}, 30},
        {Shape(), {}, 52},     {Shape(), {true}, 48}, {Shape(2, 3), {.regions = jigsaw()}, 30}};
    for (const auto& [shape, variant, percent] : kinds) {
        for (int round = 0; round < 8; ++round) {
            const Grid puzzle = random_puzzle(shape, variant, percent, random);
            std::vector<Cost> weights(shape.cell_count());
            for (Cost& weight : weights) weight = static_cast<Cost>(random() % 41) - 20;
            expect_agreement(puzzle, variant, weights, round % 2 == 0 ? Settings() : on_links);
        }
    }
}

TEST(Questions, AnswerManyPuzzlesAsTheyDoOne) {
    std::mt19937 random(2);
    std::vector<Grid> puzzles;
    while (puzzles.size() < 30) puzzles.push_back(random_puzzle(Shape(), {}, 42, random));
    while (puzzles.size() < 270) puzzles.push_back(puzzles[random() % 30]);
    puzzles[3] = Grid();
    puzzles.emplace_back(Shape(2, 2));
    constexpr std::uint64_t most = 5000;
    const std::vector<CountResult> counts = count_each(puzzles, most);
    const std::vector<SolveResult> solutions = solve_each(puzzles);
    ASSERT_EQ(counts.size(), puzzles.size());
    for (std::size_t at = 0; at < puzzles.size(); ++at) {
        EXPECT_EQ(counts[at].count, count(puzzles[at], most, {}, at < 30 ? on_links : Settings()).count);
        EXPECT_EQ(solutions[at].status, counts[at].status);
        EXPECT_EQ(completes(solutions[at].solution.value_or(puzzles[at]), puzzles[at]), counts[at].count > 0);
    }
}

TEST(Questions, GetTheSmallCasesRight) {
    EXPECT_EQ(count(read_grid("123.\n...4\n....\n....")).count, 0);
    EXPECT_EQ(count(read_grid(".2.4\n.4.2\n2143\n4321")).count, 2);
    EXPECT_EQ(count(Grid(Shape(2, 2))).count, 288);
    const Grid full = read_grid("1234341221434321");
    EXPECT_EQ(solve(full).solution, full);
    EXPECT_EQ(target(full, ring_weights(full.shape())).score, 6 * 40 + 4 + 1 + 1 + 4);
    EXPECT_THROW((void)count(full, 0), Error);
}

TEST(Questions, ShardsOfTheEmptyGridSumToItsCount) {
    Count total;
    for (std::uint32_t index = 1; index <= 7; ++index)
        total += count(Grid(Shape(2, 2)), {}, {}, {.shard = {index, 7}}).count;
    EXPECT_EQ(total, 288);
}

TEST(Questions, StopAtTheirLimits) {
    const CountResult counted = count(Grid(), {}, {}, {.limits = {.work = 5000}});
    EXPECT_EQ(counted.status, Status::stopped);
    EXPECT_GT(counted.count, 0);
    const std::stop_source source;
    source.request_stop();
    const Settings stopped{.limits = {.stop = source.get_token()}};
    EXPECT_EQ(count(Grid(), {}, {}, stopped).status, Status::stopped);
    EXPECT_EQ(generate({}, stopped).status, Status::stopped);
}

TEST(Questions, StopWhileTheyEncodeALargeGrid) {
    const Grid empty(Shape(6, 6));
    // Only a search of the finished encoding would refuse this option.
    Settings late{.forced = {Option{max_placements}}, .limits = {.time = Seconds(0)}};
    EXPECT_EQ(solve(empty, {}, late).status, Status::stopped);
    EXPECT_EQ(count(empty, {}, {}, late).status, Status::stopped);
    const TargetResult scored = target(empty, std::vector<Cost>(empty.cells().size(), 2), {}, late);
    EXPECT_EQ(scored.status, Status::stopped);
    EXPECT_EQ(scored.bound, 2 * 36 * 36 * 36);

    int saves = 0;
    late.forced.clear();
    late.checkpoints.save = [&](const Checkpoint&) { ++saves; };
    EXPECT_EQ(count(empty, {}, {}, late).status, Status::stopped);
    EXPECT_EQ(saves, 1);
}

// Release 1.1.0 saved these two for this puzzle.
TEST(Questions, StartAfreshFromACheckpointOfAnEarlierEncodingOfRules) {
    const Grid empty(Shape(2, 2));
    const Variant thermo{.rules = {{"thermo", {}, {0, 1}}}};
    Settings settings;
    settings.checkpoints.resume = Checkpoint::from_text(
        "dlx-checkpoint 1\nproblem 6503501913614201271\nquestion best/max/1\nrestrictions 12103184956288865414\nshard "
        "1 1\nfound 0\nnodes 1\nremembered 0\nmicroseconds 294\nnote 0 \nsolutions 0\ntasks 1\ntask 2 0\n3 3 + 1 + 0 + "
        "2\n2 2 + 4 + 5\nchecksum 2927987060896038159\n");
    EXPECT_EQ(target(empty, ring_weights(empty.shape()), thermo, settings).score, 253);
    settings.checkpoints.resume = Checkpoint::from_text(
        "dlx-checkpoint 1\nproblem 14666966764227625869\nquestion count\nrestrictions 12103184956288865414\nshard 1 "
        "1\nfound 4\nnodes 12\nremembered 0\nmicroseconds 10262\nnote 0 \nsolutions 0\ntasks 1\ntask 7 0\n3 3 + 0 + 1 "
        "+ 2\n2 2 + 22 + 26\n2 2 + 34 + 42\n3 3 + 3 + 4 + 5\n2 1 + 9\n2 1 + 17\n2 2 + 31 + 32\nchecksum "
        "7054415810531318018\n");
    EXPECT_EQ(count(empty, {}, thermo, settings).count, 144);

    // Without rules it is another puzzle's, and so is one of this release.
    EXPECT_THROW((void)count(empty, {}, {}, settings), Error);
    settings.checkpoints.resume = Checkpoint::from_text(settings.checkpoints.resume->to_text());
    EXPECT_THROW((void)count(empty, {}, thermo, settings), Error);
}

TEST(Clashes, NameBothCells) {
    Grid grid;
    grid.at(2, 1) = grid.at(2, 7) = 5;
    EXPECT_EQ(find_clash(grid).value_or(Clash()).description,
              "digit 5 is twice in a row: at row 3, column 2 and at row 3, column 8");
    EXPECT_EQ(solve(grid).status, Status::no_solution);
    EXPECT_EQ(target(grid, ring_weights(Shape())).status, Status::no_solution);
    grid.at(2, 7) = 0;
    grid.at(0, 8) = grid.at(8, 0) = 1;
    EXPECT_FALSE(find_clash(grid));
    EXPECT_EQ(find_clash(grid, {.diagonals = true}).value_or(Clash()).second, 72);
}

TEST(Questions, RefuseSettingsWhateverThePuzzle) {
    const Settings saving{.checkpoints = {.save = [](const Checkpoint&) {}}};
    EXPECT_THROW((void)count(Grid(), 2, {}, saving), Error);
    EXPECT_THROW((void)count_each(std::vector(2, Grid(Shape(2, 2))), {}, {}, saving), Error);
    EXPECT_EQ(count(Grid(Shape(2, 2)), {}, {}, saving).count, 288);
    EXPECT_THROW((void)solve(Grid(), {}, {.threads = max_threads + 1}), Error);
    EXPECT_THROW((void)fill(Grid(), {.threads = max_threads + 1}), Error);
}

TEST(Questions, RefuseADigitBeyondTheSide) {
    Grid grid;
    grid.at(4, 4) = 10;
    EXPECT_THROW((void)solve(grid), Error);
    EXPECT_THROW((void)count(grid, {}, {}, on_links), Error);
    EXPECT_THROW((void)solve_each(std::vector(3, grid)), Error);
    EXPECT_THROW((void)target(grid, ring_weights(Shape())), Error);
    EXPECT_THROW((void)fill(grid), Error);
    EXPECT_THROW((void)penalty(grid), Error);
    EXPECT_THROW((void)write_grid(grid), Error);
    EXPECT_THROW(Encoding{grid}, Error);
}

TEST(Variants, MustFitTheGrid) {
    EXPECT_THROW((void)solve(Grid(), {.regions = jigsaw()}), Error);
    EXPECT_THROW((void)solve(Grid(), {.regions = Grid()}), Error);
    EXPECT_THROW((void)target(Grid(), ring_weights(Shape(2, 2))), Error);
    EXPECT_THROW((void)score(Grid(), std::vector<Cost>(81, max_weight + 1)), Error);
}

TEST(LargeGrids, AreSolvedOrProvedToHaveNoSolution) {
    std::mt19937 random(3);
    Grid puzzle = solve(Grid(Shape(5, 5))).solution.value_or(Grid());
    ASSERT_TRUE(completes(puzzle, Grid(Shape(5, 5))));
    for (Digit& digit : puzzle.cells()) digit = random() % 100 < 30 ? digit : 0;
    EXPECT_TRUE(completes(solve(puzzle).solution.value_or(puzzle), puzzle));

    // The first row needs a 25 in its last cell, where the column already has one.
    Grid blocked(Shape(5, 5));
    for (int column = 0; column < 24; ++column) blocked.at(0, column) = column + 1;
    blocked.at(20, 24) = 25;
    EXPECT_EQ(solve(blocked).status, Status::no_solution);
}

TEST(LargeGrids, AreCountedWhereBacktrackingStalls) {
    const Grid empty(Shape(6, 6));
    Grid puzzle = solve(empty).solution.value_or(empty);
    std::mt19937 random(4);
    for (Digit& digit : puzzle.cells()) digit = random() % 100 < 25 ? digit : 0;
    const CountResult result = count(puzzle, 50, {}, {.limits = {.work = 1'000'000}});
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.count, 50);
}

TEST(Target, ScoresTheCorpus) {
    DLX_REQUIRE_SHARED();
    std::ifstream file(testing::shared_path("corpora/target/scores.txt"));
    Reader reader(file);
    int seen = 0;
    for (Puzzle puzzle; reader.next(puzzle); ++seen) {
        const TargetResult result = target(puzzle.grid, ring_weights(Shape()));
        EXPECT_EQ(result.solution ? result.score : -1, std::stoi(puzzle.remark)) << "line " << puzzle.line;
    }
    EXPECT_EQ(seen, 73);
}

TEST(Encoding, LeavesOutWhatTheGivensSettle) {
    const Grid puzzle = read_grid(".2.4.4.221434321");
    const Encoding lean(puzzle);
    EXPECT_EQ(lean.problem().item_count(), 4 * 4);
    EXPECT_EQ(lean.problem().option_count(), 8);
    const Encoding whole(puzzle, {.standalone = true});
    EXPECT_EQ(whole.problem().item_count(), 4 * 16);
    EXPECT_EQ(whole.problem().option_count(), 8 + 12);
    EXPECT_TRUE(whole.problem().find_item("b4.3"));
    EXPECT_EQ(dlx::count(whole.problem()).count, 2);
    EXPECT_TRUE(completes(lean.decode(first(lean.problem()).solution), puzzle));
    EXPECT_THROW(Encoding(Grid(Shape(16, 16))), Error);
}

TEST(Encoding, PricesTheMissingDigitsOfARelaxedGrid) {
    const Encoding encoding(read_grid("2 2\n1 1 3\n1 2 3\n"), {.relaxed = true});
    EXPECT_EQ(partial(encoding.problem(), {encoding.waivers()}).bound, 3);
}

Grid made(const Recipe& recipe, std::uint64_t seed) {
    const GenerateResult result = generate(recipe, {.seed = seed});
    EXPECT_EQ(result.status, Status::solved);
    return result.puzzle.value_or(Grid(recipe.shape));
}

TEST(Generate, MakesMinimalPuzzles) {
    for (const Recipe& recipe : {Recipe(), Recipe{Shape(2, 3), {.regions = jigsaw()}}, Recipe{Shape(3, 2), {true}}}) {
        Grid puzzle = made(recipe, 4);
        EXPECT_EQ(puzzle, made(recipe, 4));
        EXPECT_NE(puzzle, made(recipe, 5));
        EXPECT_EQ(count(puzzle, 2, recipe.variant, on_links).count, 1);
        for (Digit& digit : puzzle.cells()) {
            const Digit given = std::exchange(digit, 0);
            EXPECT_EQ(count(puzzle, 2, recipe.variant, on_links).count, given == 0 ? 1 : 2);
            digit = given;
        }
    }
}

TEST(Generate, KeepsToTheSymmetryAndTheNumberOfGivens) {
    const std::vector<std::pair<Symmetry, int (*)(int, int)>> images{
        {Symmetry::half_turn, [](int row, int column) { return 80 - 9 * row - column; }},
        {Symmetry::quarter_turn, [](int row, int column) { return 9 * column + 8 - row; }},
        {Symmetry::mirror, [](int row, int column) { return 9 * row + 8 - column; }},
        {Symmetry::diagonal, [](int row, int column) { return 9 * column + row; }}};
    for (const auto& [symmetry, image] : images) {
        for (const std::size_t givens : {25, 28, 41}) {
            const Grid puzzle = made({.symmetry = symmetry, .givens = givens}, givens);
            EXPECT_EQ(puzzle.filled_count(), givens);
            EXPECT_EQ(count(puzzle, 2, {}, on_links).count, 1);
            for (int cell = 0; cell < 81; ++cell) {
                EXPECT_EQ(puzzle.cells()[cell] == 0, puzzle.cells()[image(cell / 9, cell % 9)] == 0);
            }
        }
    }
}

TEST(Generate, DoesNotTryToProveALargePuzzleMinimal) {
    const GenerateResult made = generate({Shape(4, 5)}, {.limits = {.work = 1'000'000}});
    ASSERT_EQ(made.status, Status::solved);
    EXPECT_EQ(count(*made.puzzle, 2).count, 1);
}

TEST(Generate, SaysWhatCannotBeMade) {
    EXPECT_THROW((void)generate({.givens = 16}), Error);
    EXPECT_THROW((void)generate({.givens = 82}), Error);
    EXPECT_THROW((void)generate({.symmetry = Symmetry::quarter_turn, .givens = 30}), Error);
    EXPECT_EQ(generate({Shape(1, 3), {.diagonals = true}}).status, Status::no_solution);
    const GenerateResult closest = generate({.givens = 17}, {.limits = {.work = 20'000}});
    EXPECT_EQ(closest.status, Status::stopped);
    EXPECT_EQ(count(closest.puzzle.value_or(Grid()), 2).count, 1);
}

}  // namespace
}  // namespace dlx::sudoku
