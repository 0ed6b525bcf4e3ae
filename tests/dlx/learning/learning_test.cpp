#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <memory>

#include "dlx/verify.hpp"
#include "problems.hpp"
#include "support/problems.hpp"
#include "techniques/learning/clause_learning.hpp"

namespace dlx::testing {
namespace {

Outcome learn(const Problem& problem, std::uint64_t seed) {
    const std::unique_ptr<Technique> technique = detail::clause_learning(problem, seed);
    Outcome outcome;
    while (outcome.kind == Outcome::not_yet) outcome = technique->advance(5'000);
    return outcome;
}

// Both answers must occur, or the family is too far from its threshold to test much.
void expect_agreement(unsigned seeds, const std::function<Problem(std::uint64_t)>& make) {
    unsigned solvable = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        const Problem problem = make(seed);
        const Outcome outcome = learn(problem, seed);
        if (outcome.kind == Outcome::solved) {
            ++solvable;
            ASSERT_EQ(verify(problem, outcome.solution), std::nullopt);
        } else {
            ASSERT_EQ(outcome.kind, Outcome::refuted);
            ASSERT_EQ(count(problem).count, 0U);
        }
    }
    EXPECT_GT(solvable, 0U);
    EXPECT_LT(solvable, seeds);
}

TEST(ClauseLearning, AgreesWithTheCountOnEveryFeature) {
    expect_agreement(1500, [](std::uint64_t seed) { return random_problem(seed, 24); });
}

TEST(ClauseLearning, AgreesWithTheCountOnTables) {
    expect_agreement(20, [](std::uint64_t seed) { return random_tables(seed, {30, 2, 45, 4, 6}); });
    expect_agreement(20, [](std::uint64_t seed) { return random_tables(seed, {16, 6, 50, 2, 16}); });
    expect_agreement(20, [](std::uint64_t seed) { return random_tables(seed, {18, 3, 42, 3, 10}); });
}

TEST(ClauseLearning, AgreesWithTheCountOnMultiplicities) {
    expect_agreement(20, [](std::uint64_t seed) { return random_quotas(seed, 24, 90); });
}

TEST(ClauseLearning, AgreesWithTheCountWhereColoursAreInterchangeable) {
    expect_agreement(60, [](std::uint64_t seed) { return random_colouring(seed, 40, 4, 172, seed % 3); });
}

}  // namespace
}  // namespace dlx::testing
