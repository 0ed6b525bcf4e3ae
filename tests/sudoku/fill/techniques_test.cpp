#include <gtest/gtest.h>

#include <algorithm>

#include "fill/by_stacks.hpp"
#include "fill/cases.hpp"
#include "fill/greedy.hpp"
#include "fill/swap_search.hpp"
#include "fill/windows.hpp"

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

TEST(FillByStacks, FillsNearlyEveryCellAndAddsNoRepeat) {
    for (const Family family : {Family::legal, Family::noisy}) {
        for (const Shape shape : {Shape(10, 10), {6, 17}}) {
            const Grid givens = make_case(family, shape, 30, 1);
            Grid grid = givens;
            Team team;
            Random random(1);
            fill_by_stacks(grid, Budget(Limits{.work = 400'000}), team, random);
            EXPECT_EQ(repeats(grid), repeats(givens));
            EXPECT_GT(grid.filled_count(), 0.99 * shape.cell_count());
            EXPECT_TRUE(std::ranges::equal(givens.cells(), grid.cells(),
                                           [](Digit given, Digit digit) { return given == 0 || given == digit; }));
        }
    }
}

TEST(Windows, LowerThePenaltyOfACarelessGrid) {
    const Grid givens = make_case(Family::noisy, {3, 4}, 30, 1);
    Grid grid = givens;
    Random random(1);
    fill_greedily(grid, random);
    const std::size_t before = repeats(grid);
    resolve_windows(givens, grid, 0, Budget(Limits{.work = 200'000}), random);
    EXPECT_LT(judge(givens, grid).value_or(before), before - 5);
}

}  // namespace
}  // namespace dlx::sudoku::filling
