#include "dlx/merge.hpp"

#include <gmock/gmock.h>

namespace dlx {
namespace {

/// Six items with three options each, which cost 0, 1 and 2 times the item's power of 3. Each cost below 729 occurs
/// once.
Problem ternary_digits() {
    Problem problem;
    for (Cost power = 1; power < 729; power *= 3) {
        const Item item = problem.add_primary();
        for (const Cost digit : {0, 1, 2}) problem.add_option({item}, digit * power);
    }
    return problem;
}

TEST(Merge, GivesTheWholeCountAndTheBestOfAll) {
    const Problem problem = ternary_digits();
    const Goal goal{.maximize = true, .top = 3};
    std::vector<ShardResult<CountResult>> counts;
    std::vector<ShardResult<BestResult>> bests;
    for (const std::uint32_t index : {3, 1, 2}) {
        const Shard shard{index, 3};
        counts.push_back({shard, count(problem, {.shard = shard})});
        bests.push_back({shard, best(problem, goal, {.shard = shard})});
    }
    EXPECT_EQ(merge(counts).count, 729);
    EXPECT_EQ(merge(counts).status, Status::solved);
    const BestResult whole = merge(bests, goal);
    ASSERT_EQ(whole.solutions.size(), 3);
    EXPECT_EQ(whole.bound, 728);
    EXPECT_EQ(whole.solutions.back().cost, 726);
}

TEST(Merge, NamesEveryFault) {
    const CountResult done{Status::solved, 1, {}};
    const std::vector<ShardResult<CountResult>> shards{{{1, 5}, done, "a"},
                                                       {{1, 5}, done, "b"},
                                                       {{2, 5}, {Status::stopped, 0, {}}},
                                                       {{3, 5, 2}, done},
                                                       {{9, 5}, done}};
    EXPECT_THAT([&] { (void)merge(shards); },
                ::testing::ThrowsMessage<Error>(::testing::StrEq(
                    "b: shard 1/5 is repeated: it is also in a\nshard 2/5 is unfinished\n"
                    "shard 3/5 is from another split\nshard 9/5 is impossible\nshards 3-5 of 5 are missing")));
    EXPECT_THROW((void)merge(std::vector<ShardResult<CountResult>>()), Error);
}

}  // namespace
}  // namespace dlx
