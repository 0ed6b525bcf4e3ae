#include "dlx/sudoku/fill.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "dlx/sudoku/text.hpp"
#include "fill/cases.hpp"
#include "support/files.hpp"

namespace dlx::sudoku {
namespace {

using bench::Family;
using bench::judge;
using bench::make_case;

constexpr std::array families{Family::planted, Family::legal, Family::noisy};

/// Fills with this much work, and holds the answer and all that is said of it to the judge.
FillResult checked_fill(const Grid& givens, std::uint64_t work, unsigned threads = 1, std::uint64_t seed = 0) {
    FillResult result = fill(givens, {.threads = threads, .seed = seed, .limits = {.work = work}});
    EXPECT_EQ(judge(givens, result.grid), result.penalty.total());
    EXPECT_EQ(result.penalty, penalty(result.grid));
    EXPECT_GE(result.bound, bench::repeats(givens));
    EXPECT_LE(result.bound, result.penalty.total());
    return result;
}

/// Tries every digit in every empty cell of a 4×4 grid, as long as the repeats stay within an allowance.
class BruteForce {
public:
    explicit BruteForce(const Grid& givens) : floor_(bench::repeats(givens)) {
        for (int cell = 0; cell < 16; ++cell) {
            if (givens.cells()[cell] == 0) {
                empty_.push_back(cell);
            } else {
                held_ |= bits(cell, givens.cells()[cell]);
            }
        }
    }

    [[nodiscard]] std::size_t least_penalty() const {
        int allowance = 0;
        while (!can_fill(0, held_, allowance)) ++allowance;
        return floor_ + allowance;
    }

private:
    static std::uint64_t bits(int cell, int digit) {
        const int box = cell / 8 * 2 + cell % 4 / 2;
        return (1ULL << cell / 4 * 4 | 1ULL << (16 + cell % 4 * 4) | 1ULL << (32 + box * 4)) << (digit - 1);
    }

    [[nodiscard]] bool can_fill(std::size_t next, std::uint64_t held, int allowance) const {
        if (allowance < 0 || next == empty_.size()) return allowance >= 0;
        for (int digit = 1; digit <= 4; ++digit) {
            const std::uint64_t added = bits(empty_[next], digit);
            if (can_fill(next + 1, held | added, allowance - std::popcount(held & added))) return true;
        }
        return false;
    }

    std::size_t floor_;
    std::vector<int> empty_;
    std::uint64_t held_ = 0;
};

TEST(Penalty, CountsTheMissingDigitsOfEachKindOfHouse) {
    EXPECT_EQ(penalty(read_grid("2134124434123241")), (Penalty{1, 4, 6}));
    EXPECT_EQ(penalty(read_grid("1234341221434321")).total(), 0);
    EXPECT_EQ(penalty(Grid({2, 3})), (Penalty{36, 36, 36}));
    EXPECT_EQ(penalty(read_grid("123456123456123456123456123456123456")), (Penalty{0, 30, 18}));
}

TEST(Fill, ProvesTheKnownSmallCases) {
    for (const auto& [text, least] : {std::pair{"2 4\n1 2 1\n2 4 4\n3 3 1\n4 1 3\n", 3U},
                                      {"2 2\n1 1 3\n1 2 3\n", 3U},
                                      {"2 0\n", 0U},
                                      {"1111111111111111", 36U}}) {
        const FillResult result = checked_fill(read_grid(text), 0);
        EXPECT_EQ(result.penalty.total(), least) << text;
        EXPECT_TRUE(result.optimal()) << text;
    }
}

TEST(Fill, EqualsBruteForceOnFourByFour) {
    for (std::uint64_t seed = 0; seed < 2400; ++seed) {
        const Grid givens = make_case(families[seed % 3], {2, 2}, 13 + seed / 3 % 8 * 7, seed);
        const FillResult result = checked_fill(givens, 10'000, 1, seed);
        ASSERT_EQ(result.penalty.total(), BruteForce(givens).least_penalty()) << "seed " << seed;
        ASSERT_TRUE(result.optimal()) << "seed " << seed;
    }
}

TEST(Fill, GivesAnHonestAnswerForEveryShapeDensityAndLimit) {
    std::uint64_t seed = 0;
    for (const Shape shape : {Shape(1, 1), {1, 5}, {7, 1}, {2, 3}, {3, 2}, {3, 3}, {3, 4}, {9, 2}, {2, 17}, {1, 37}}) {
        for (const Family family : families) {
            for (const int percent : {0, 30, 60, 100}) {
                const Grid givens = make_case(family, shape, percent, ++seed);
                SCOPED_TRACE("seed " + std::to_string(seed));
                for (const std::uint64_t work : {0, 500, 20'000}) {
                    const std::size_t bound = checked_fill(givens, work).bound;
                    EXPECT_TRUE(family != Family::planted || bound == 0);
                }
            }
        }
    }
}

TEST(Fill, CompletesPlantedGridsAndStopsThere) {
    constexpr std::uint64_t plenty = 2'000'000;
    for (const auto& [shape, percent] : {std::pair{Shape(3, 3), 30},
                                         {{4, 4}, 40},
                                         {{5, 5}, 40},
                                         {{4, 6}, 35},
                                         {{8, 8}, 70},
                                         {{11, 11}, 20},
                                         {{3, 33}, 0},
                                         {{1, 37}, 20}}) {
        const FillResult result = checked_fill(make_case(Family::planted, shape, percent, 1), plenty);
        EXPECT_EQ(result.penalty.total(), 0) << "side " << shape.side();
        EXPECT_LT(result.work, plenty / 2) << "side " << shape.side();
    }
}

TEST(Fill, AddsNothingToTheRepeatsOfDenseNoise) {
    const Grid givens = make_case(Family::noisy, {13, 13}, 50, 1);
    EXPECT_EQ(checked_fill(givens, 3'000'000).penalty.total(), bench::repeats(givens));
}

TEST(Fill, DoesBetterWithMoreWork) {
    const Grid givens = make_case(Family::legal, {13, 13}, 50, 1);
    const std::size_t hasty = checked_fill(givens, 100'000).penalty.total();
    const std::size_t patient = checked_fill(givens, 1'500'000).penalty.total();
    EXPECT_LT(patient, hasty / 2);
    EXPECT_LT(patient, 130);
}

TEST(Fill, FavoursNoSideOfTheGrid) {
    const Grid right = bench::cut_to_pattern(make_case(Family::planted, {12, 12}, 100, 1), "right", 1);
    Grid turned = right;
    for (int quarter = 0; quarter < 4; ++quarter) {
        EXPECT_LT(checked_fill(turned, 50'000).penalty.total(), 300) << quarter;
        const Grid before = turned;
        for (int row = 0; row < right.side(); ++row) {
            for (int column = 0; column < right.side(); ++column)
                turned.at(column, right.side() - 1 - row) = before.at(row, column);
        }
    }
}

TEST(Fill, CompletesAnEmptyGridWithoutWorkAndAtRandomWithSome) {
    const Grid empty({12, 12});
    EXPECT_EQ(checked_fill(empty, 0).penalty.total(), 0);
    // In a grid from a formula, the first box's top row comes again as a row of the next box.
    const FillResult result = checked_fill(empty, 1'000'000);
    EXPECT_EQ(result.penalty.total(), 0);
    const std::span cells = result.grid.cells();
    for (int row = 0; row < 12; ++row)
        EXPECT_FALSE(std::ranges::is_permutation(cells.first(12), cells.subspan(row * 144 + 12, 12)));
}

TEST(Fill, CompletesGivensFromAShuffledFormulaWithoutWork) {
    for (const Shape shape : {Shape(10, 10), {7, 12}}) {
        const Grid half = make_case(Family::shuffled, shape, 50, 1);
        const Grid checker = bench::cut_to_pattern(make_case(Family::shuffled, shape, 100, 2), "checker", 2);
        EXPECT_EQ(checked_fill(half, 0).penalty.total(), 0);
        EXPECT_EQ(checked_fill(checker, 0).penalty.total(), 0);
    }
}

TEST(Fill, DoesFarBetterThanGreedWithoutWork) {
    // Filled greedily, these leave thousands.
    EXPECT_LT(checked_fill(make_case(Family::legal, {14, 14}, 10, 1), 0).penalty.total(), 200);
    EXPECT_LT(checked_fill(make_case(Family::legal, {14, 14}, 50, 1), 0).penalty.total(), 800);
}

TEST(Fill, KeepsDigitsThatRunFromZero) {
    for (const Shape shape : {Shape(2, 3).from_zero(), Shape(3, 2).from_zero()}) {
        Grid givens(shape);
        givens.at(0, 0) = givens.at(0, 1) = 1;
        EXPECT_EQ(checked_fill(givens, 0).grid.shape(), shape);
    }
}

TEST(Fill, ProvesMoreThanTheRepeatsAmongTheGivens) {
    // The last cell of the first row can only be 9, which its column holds.
    const Grid givens = read_grid("12345678." + std::string(35, '.') + "9" + std::string(36, '.'));
    EXPECT_GT(checked_fill(givens, 1'000'000).bound, 0);
}

TEST(Fill, RepeatsExactlyUnderAWorkLimit) {
    for (const int order : {6, 13}) {
        const Grid givens = make_case(Family::legal, {order, order}, 50, 2);
        const Grid grid = checked_fill(givens, 500'000, 1, 7).grid;
        EXPECT_EQ(fill(givens, {.seed = 7, .limits = {.time = Seconds(3600), .work = 500'000}}).grid, grid);
        EXPECT_NE(checked_fill(givens, 500'000, 1, 8).grid, grid);
    }
}

TEST(Fill, IsFullEvenIfStoppedAtOnce) {
    const Grid givens = make_case(Family::legal, {6, 6}, 50, 1);
    std::stop_source source;
    source.request_stop();
    EXPECT_TRUE(judge(givens, fill(givens, {.limits = {.stop = source.get_token()}}).grid));
    EXPECT_TRUE(judge(givens, fill(givens, {.limits = {.time = Seconds(0)}}).grid));
}

TEST(Fill, TakesLongerOnlyBeyondTheContestsSizes) {
    EXPECT_EQ(default_fill_time({2, 2}), Seconds(3));
    EXPECT_EQ(default_fill_time({30, 30}), Seconds(3));
    EXPECT_EQ(default_fill_time({60, 60}), Seconds(48));
}

TEST(Fill, CompletesThePublicLargePuzzles) {
    DLX_REQUIRE_SHARED();
    for (const char* name : {"25x25_45_0", "25x25_50_1", "36x36_40_0", "81x81_40_2"}) {
        const auto path = testing::shared_path("corpora/large/inst" + std::string(name) + ".txt");
        EXPECT_EQ(checked_fill(read_grid(testing::contents(path)), 30'000'000).penalty.total(), 0) << name;
    }
}

TEST(FillThreads, ShareEveryMethod) {
    for (const unsigned threads : {0, 3, 9}) {
        for (const int order : {3, 7}) {
            const Grid givens = make_case(Family::legal, {order, order}, 50, threads);
            // The hasty pass alone may be as good as can be on the small grid.
            const std::size_t hasty = checked_fill(givens, 0).penalty.total();
            EXPECT_LE(checked_fill(givens, 100'000, threads).penalty.total(), order == 3 ? hasty : hasty - 1);
        }
    }
    EXPECT_EQ(checked_fill(make_case(Family::planted, {5, 5}, 35, 1), 10'000'000, 2).penalty.total(), 0);
}

TEST(FillThreads, ReportProgressAndPassOnItsException) {
    const Grid givens = make_case(Family::legal, {6, 6}, 50, 1);
    const auto on_progress = [](const FillProgress& progress) {
        EXPECT_GT(progress.fraction, 0);
        EXPECT_LT(progress.fraction, 1);
        throw std::overflow_error("enough");
    };
    EXPECT_THROW((void)fill(givens, {.threads = 2, .on_progress = on_progress, .limits = {.time = Seconds(600)}}),
                 std::overflow_error);
}

}  // namespace
}  // namespace dlx::sudoku
