#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "fill/beliefs.hpp"
#include "fill/by_stacks.hpp"
#include "fill/cases.hpp"
#include "fill/formula.hpp"
#include "fill/kempe_search.hpp"
#include "fill/lacking.hpp"
#include "fill/omissions.hpp"
#include "fill/row_plan.hpp"
#include "fill/swap_search.hpp"

namespace dlx::sudoku::filling {
namespace {

using bench::Family;
using bench::judge;
using bench::make_case;
using bench::repeats;

/// Random tables of one direction, as a scan would find them.
struct Tables {
    Tables(int digits, int lines, Random& random) {
        for (int digit = 0; digit < digits; ++digit) {
            const bool is_given = digit > 0 && random.below(3) == 0;
            places.push_back(is_given || (digit > 0 && random.below(9) == 0) ? nowhere : random.below(lines));
            drop_gains.push_back(is_given ? immovable : places.back() == nowhere ? 0 : random.below(max_cost + 1));
            here.push_back(random.below(max_cost + 1));
        }
        for (int line = 0; line < scan_width; ++line) there.push_back(random.below(max_cost + 1));
    }

    [[nodiscard]] ScanLines lines() const { return {places.data(), drop_gains.data(), here.data(), there.data()}; }

    std::vector<std::uint8_t> places;
    std::vector<std::int8_t> drop_gains;
    std::vector<std::int8_t> here;
    std::vector<std::int8_t> there;
};

TEST(SwapScan, TheFastestVersionAgreesWithThePortableOne) {
    Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        const int lines = 2 + random.below(scan_width - 1);
        const int digits = scan_width * (1 + random.below(4));
        const Tables rows(digits, lines, random);
        Tables columns(digits, lines, random);
        for (int digit = 1; digit < digits; ++digit) {
            // No two digits share a cell.
            if (rows.places[digit] == rows.places[0]) columns.places[digit] = (columns.places[0] + 1) % lines;
        }
        const std::uint32_t luck = random.next();
        const Swap expected = scan_swaps_portably({rows.lines(), columns.lines()}, 0, digits, luck);
        const Swap found = fastest_swap_scan(lines)({rows.lines(), columns.lines()}, 0, digits, luck);
        ASSERT_EQ(std::min(found.cost, 0), std::min(expected.cost, 0)) << "trial " << trial;
        ASSERT_EQ(found.partner, expected.partner) << "trial " << trial;
    }
}

TEST(SwapSearch, KeepsCountAndRemembersItsBestGridWhileItMelts) {
    for (const Shape shape : {Shape(3, 4), {18, 2}}) {
        const Grid givens = make_case(Family::noisy, shape, 20, 1);
        Grid ones = givens;
        std::ranges::replace(ones.cells(), 0, 1);
        SwapSearch search(givens, ones, 1);
        for (const double temperature : {1.0, 50.0, 1.0}) {
            const std::size_t before = search.fewest_repeats();
            search.run(Budget(Limits{.work = 30'000}), {temperature, temperature}, 0);
            EXPECT_LE(search.fewest_repeats(), before);
            EXPECT_EQ(judge(givens, search.best()), repeats(givens) + search.fewest_repeats());
        }
    }
}

TEST(FillByStacks, FillsNearlyEveryCellAndAddsFewRepeats) {
    for (const Family family : {Family::legal, Family::noisy}) {
        for (const Shape shape : {Shape(10, 10), {6, 17}, {35, 3}}) {
            const Grid givens = make_case(family, shape, 30, 1);
            Grid grid = givens;
            Team team;
            Random random(1);
            fill_by_stacks(grid, family == Family::noisy, Budget(Limits{.work = 400'000}), team, random);
            EXPECT_LE(repeats(grid), repeats(givens) + shape.cell_count() / 100);
            EXPECT_GT(grid.filled_count(), 0.99 * shape.cell_count());
            EXPECT_TRUE(std::ranges::equal(givens.cells(), grid.cells(),
                                           [](Digit given, Digit digit) { return given == 0 || given == digit; }));
        }
    }
}

TEST(KempeSearch, FindsColumnsForTheRowsOfAPerfectGrid) {
    const Grid perfect = make_case(Family::planted, {12, 12}, 100, 1);
    Grid grid = make_case(Family::planted, {12, 12}, 25, 1);
    const Stack stack(grid, 0);
    std::vector<StackPlacement> plan;
    for (std::uint16_t row = 0; row < stack.side; ++row) {
        for (int column = 0; column < stack.width; ++column) {
            if (grid.at(row, column) == 0)
                plan.push_back({row, static_cast<std::uint16_t>(perfect.at(row, column) - 1)});
        }
    }
    std::atomic<bool> is_finished = false;
    KempeSearch search(stack, plan, 1, is_finished);
    EXPECT_EQ(search.advance(100'000'000).kind, Outcome::given_up);
    EXPECT_EQ(search.holes(), 0);
    for (const StackPlacement placed : search.placements()) {
        EXPECT_EQ(std::exchange(grid.at(placed.row, placed.column), placed.digit + 1), 0);
    }
    EXPECT_EQ(Stack(grid, 0).empty_cells, 0);
    EXPECT_EQ(repeats(grid), 0);
}

TEST(OmissionBound, NeverExceedsWhatAFillingAdds) {
    std::size_t raised = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        const Shape shape = std::array{Shape(2, 2), Shape(2, 3), Shape(3, 2), Shape(3, 3), Shape(4, 4)}[seed % 5];
        const Grid givens = make_case(Family::noisy, shape, 10 + seed / 5 % 4 * 8, seed);
        const std::size_t bound = omission_bound(givens, Lacking(givens));
        if (bound == 0) continue;
        ++raised;
        Grid ones = givens;
        std::ranges::replace(ones.cells(), 0, 1);
        SwapSearch search(givens, ones, seed);
        search.run(Budget(Limits{.work = 20'000}), {4, 2}, 0);
        EXPECT_LE(bound, search.fewest_repeats()) << "seed " << seed;
    }
    EXPECT_GT(raised, 30);
}

TEST(CellBeliefs, NearlyCompleteADenseGridWithoutSearch) {
    const Grid givens = make_case(Family::planted, {12, 12}, 72, 1);
    const Grid believed = believe(givens, Budget(Limits{.work = 10'000'000})).value_or(givens);
    EXPECT_LT(judge(givens, believed).value_or(SIZE_MAX), givens.empty_count() / 50);
}

TEST(Lacking, AgreesWithTheJudgeAtTheEdgesOfItsWords) {
    for (const Shape shape : {Shape(3, 4), {7, 9}, {8, 8}, {5, 13}}) {
        const Grid givens = make_case(Family::noisy, shape, 60, 1);
        EXPECT_EQ(Lacking(givens).repeats(), repeats(givens));
        Grid grid = givens;
        fill_greedily(grid);
        EXPECT_EQ(judge(givens, grid), Lacking(grid).repeats());
    }
}

TEST(FitFormula, CompletesWhatWasCutFromOneAndKeepsStrayGivens) {
    Random random(1);
    for (const Shape shape : {Shape(6, 6), {4, 7}, {7, 4}}) {
        Grid givens = make_case(Family::formula, shape, 50, 1);
        EXPECT_EQ(judge(givens, fit_formula(givens, random).value_or(givens)), 0);
        givens.cells().back() = *std::ranges::find_if(givens.cells(), [](Digit digit) { return digit != 0; });
        EXPECT_LE(judge(givens, fit_formula(givens, random).value_or(givens)).value_or(SIZE_MAX), 3);
        EXPECT_FALSE(fit_formula(make_case(Family::planted, shape, 50, 1), random));
    }
}

TEST(RowPlan, GivesADigitOfACheckerboardAsManyEvenRowsAsEvenColumns) {
    constexpr int order = 12;
    constexpr int planned = 4;
    const Grid perfect = make_case(Family::planted, {order, order}, 100, 1);
    Grid grid = bench::cut_to_pattern(perfect, "checker", 1);
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < (order - planned) * order; ++column)
            grid.at(row, column) = perfect.at(row, column);
    }
    std::vector<Stack> stacks;
    stacks.reserve(order);
    for (int index = 0; index < order; ++index) stacks.emplace_back(grid, index);
    const OpenRows open_rows(grid);
    Marginals marginals(stacks, std::vector(order, 8), open_rows);
    Team team;
    for (int round = 0; round < 10; ++round) marginals.refine(order - planned, Budget(Limits{}), team);
    Random random(1);
    const RowPlan plan =
        plan_rows(std::span(stacks).last(planned), open_rows, marginals, 60, Budget(Limits{.work = 1'000'000}), random)
            .back();

    std::vector<int> surplus(grid.side());
    for (const StackPlacement placed : plan) surplus[placed.digit] += placed.row % 2 == 0;
    for (int row = 0; row < grid.side(); row += 2) {
        for (int column = grid.side() - order; column < grid.side(); column += 2)
            --surplus[perfect.at(row, column) - 1];
    }
    EXPECT_EQ(plan.size(), stacks.back().empty_cells);
    EXPECT_GT(std::ranges::count(surplus, 0), 0.8 * grid.side());
}

}  // namespace
}  // namespace dlx::sudoku::filling
