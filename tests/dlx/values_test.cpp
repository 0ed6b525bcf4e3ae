#include <gmock/gmock.h>

#include <limits>

#include "support/problems.hpp"

namespace dlx::testing {
namespace {

TEST(Problem, CopiesItsOwnOptionsAndRefusesLongNames) {
    Problem problem = loners(40, 0);
    std::vector<Use> all;
    for (std::uint32_t item = 0; item < 40; ++item) all.emplace_back(Item{item});
    problem.add_option(all);
    for (int copy = 0; copy < 9; ++copy) problem.add_option(problem.uses(Option{0}));
    EXPECT_EQ(count(problem).count, 10);
    all.emplace_back(Item{7});
    EXPECT_THROW(problem.add_option(all), Error);
    EXPECT_THROW(problem.add_option({{problem.add_secondary(), Colour{9}}}), Error);
    EXPECT_THROW(problem.add_primary(std::string(max_name_length + 1, 'x')), Error);
    EXPECT_THROW(problem.add_colour(""), Error);
}

TEST(Problem, TakesAMultiplicityWithoutAName) {
    Problem problem;
    EXPECT_EQ(problem.multiplicity(problem.add_primary({0, 2})), (Multiplicity{0, 2}));
    EXPECT_EQ(problem.multiplicity(problem.add_primary({})), Multiplicity());
    EXPECT_EQ(problem.name(problem.add_primary("a", {0, 2})), "a");
}

TEST(Settings, AreRefusedIfTheyMeanNothing) {
    const Seconds nonsense(std::numeric_limits<double>::quiet_NaN());
    EXPECT_THROW((void)estimate(queens(4), {.limits = {.time = nonsense}}), Error);
    EXPECT_THROW((void)count(queens(4), {.checkpoints = {.interval = nonsense}}), Error);
    EXPECT_THROW(for_each(queens(4), {}), Error);
    EXPECT_THROW(sample(queens(4), {}), Error);
}

TEST(Problem, IsEmptyOnceMovedFrom) {
    Problem problem = random_problem(1);
    const Problem copy = problem;
    const Problem moved = std::move(problem);
    EXPECT_EQ(moved.fingerprint(), copy.fingerprint());
    EXPECT_EQ(moved.find_item("i0"), copy.find_item("i0"));
    problem.add_option({problem.add_primary("i0")});  // NOLINT(bugprone-use-after-move): the header promises this.
    EXPECT_EQ(problem.fingerprint(), loners(1, 1).fingerprint());
}

TEST(Count, AddsAndMultipliesPastSixtyFourBits) {
    const Count most = std::numeric_limits<std::uint64_t>::max();
    EXPECT_EQ((most + 1).to_string(), "18446744073709551616");
    EXPECT_EQ(most * most, Count::parse("0340282366920938463426481119284349108225"));
    EXPECT_EQ(most * most * 0, 0);
    EXPECT_LT(most, most + 1);
    EXPECT_EQ((most + 1).to_uint64(), std::nullopt);
    EXPECT_DOUBLE_EQ((most + 1).to_double(), 0x1p64);
    EXPECT_THROW(Count::parse("-1"), Error);
}

TEST(Count, DividesExactlyAtAnySize) {
    EXPECT_EQ(Count(9356) / 4, 2339);
    EXPECT_EQ(Count(7) % 4, 3);
    const Count big = Count::parse("100000000000000000000000000000007");
    EXPECT_EQ((big / 10).to_string(), "10000000000000000000000000000000");
    EXPECT_EQ((big % 10).to_uint64(), 7U);
    EXPECT_EQ((big * big + 5) / big, big);
    EXPECT_EQ((big * big + 5) % big, 5);
    EXPECT_EQ((big / big).to_uint64(), 1U);
    EXPECT_EQ(Count(3) / big, 0);
    EXPECT_THROW(big / 0, Error);
    EXPECT_THROW(Count(3) % 0, Error);
}

}  // namespace
}  // namespace dlx::testing
