#include <gmock/gmock.h>

#include <array>
#include <string>
#include <vector>

#include "dlx/dlx.h"

namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;

using Found = std::vector<std::pair<std::int64_t, std::vector<std::uint32_t>>>;

int collect(const std::uint32_t* options, std::size_t size, std::int64_t cost, void* found) {
    static_cast<Found*>(found)->push_back({cost, {options, options + size}});
    return 0;
}

class CInterface : public ::testing::Test {
protected:
    ~CInterface() override { dlx_free(solver_); }

    /// The partitions of a set of 40 into pairs, of which there are far too many to visit.
    void read_pairings() {
        std::string items;
        std::string options;
        for (int one = 0; one < 40; ++one) {
            items += "p" + std::to_string(one) + " ";
            for (int other = 0; other < one; ++other)
                options += "\np" + std::to_string(one) + " p" + std::to_string(other);
        }
        ASSERT_EQ(dlx_read(solver_, (items + options).c_str()), DLX_OK);
    }

    dlx_solver* solver_ = dlx_new();
    Found found_;
    const char* digits_ = nullptr;
};

TEST_F(CInterface, KnowsSymmetries) {
    ASSERT_EQ(dlx_read(solver_, "a b c d\na b |1\nb c |1\nc d |1\na d |1\na c |2\nb d |2\n"), DLX_OK);
    const char* generators = nullptr;
    ASSERT_EQ(dlx_symmetry(solver_, &digits_, &generators), DLX_OK);
    EXPECT_STREQ(digits_, "8");
    EXPECT_EQ(dlx_count_distinct(solver_, nullptr, &digits_), DLX_OK);
    EXPECT_STREQ(digits_, "2");
    EXPECT_EQ(dlx_count_distinct(solver_, "(a e)", &digits_), DLX_INVALID);
    EXPECT_EQ(dlx_solve_invariant(solver_, generators, collect, &found_), DLX_OK);
    EXPECT_THAT(found_, ElementsAre(Pair(4, ElementsAre(4, 5))));

    std::vector<std::string> all;
    const auto note = [](const std::uint32_t*, std::size_t, std::int64_t, const char* symmetries, void* list) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(symmetries);
        return 0;
    };
    EXPECT_EQ(dlx_solve_distinct(solver_, generators, note, &all), DLX_OK);
    EXPECT_EQ(dlx_best_distinct(solver_, nullptr, 1, 1, note, &all), DLX_OK);
    EXPECT_THAT(all, UnorderedElementsAre("4", "8", "8"));
}

TEST_F(CInterface, BuildsAndAnswersEveryQuestion) {
    ASSERT_EQ(dlx_add_primary(solver_, "a", 2, 2), DLX_OK);
    ASSERT_EQ(dlx_add_secondary(solver_, nullptr), DLX_OK);
    const std::array<std::uint32_t, 2> items{0, 1};
    const std::array<const char*, 2> red{nullptr, "red"};
    ASSERT_EQ(dlx_add_option(solver_, items.data(), red.data(), 2, 1), DLX_OK);
    ASSERT_EQ(dlx_add_option(solver_, items.data(), red.data(), 2, 2), DLX_OK);
    ASSERT_EQ(dlx_add_option(solver_, items.data(), nullptr, 1, 4), DLX_OK);
    ASSERT_EQ(dlx_set_threads(solver_, 2), DLX_OK);

    EXPECT_EQ(dlx_count(solver_, &digits_), DLX_OK);
    EXPECT_STREQ(digits_, "3");
    EXPECT_EQ(dlx_solve(solver_, collect, &found_), DLX_OK);
    EXPECT_THAT(found_, UnorderedElementsAre(Pair(3, ElementsAre(0, 1)), Pair(5, ElementsAre(0, 2)),
                                             Pair(6, ElementsAre(1, 2))));
    found_.clear();
    EXPECT_EQ(dlx_best(solver_, 1, 2, collect, &found_), DLX_OK);
    EXPECT_THAT(found_, ElementsAre(Pair(6, ElementsAre(1, 2)), Pair(5, ElementsAre(0, 2))));

    ASSERT_EQ(dlx_add_primary(solver_, nullptr, 1, 1), DLX_OK);
    EXPECT_EQ(dlx_count(solver_, &digits_), DLX_NO_SOLUTION);
    EXPECT_STREQ(digits_, "0");
}

TEST_F(CInterface, TurnsErrorsIntoCodes) {
    EXPECT_EQ(dlx_read(solver_, "a\nb\n"), DLX_INVALID);
    EXPECT_STREQ(dlx_error(solver_), "line 2: unknown item 'b'");
    const std::uint32_t item = 7;
    EXPECT_EQ(dlx_add_option(solver_, &item, nullptr, 1, 0), DLX_INVALID);
    EXPECT_THAT(dlx_error(solver_), HasSubstr("no item number 7"));
    EXPECT_EQ(dlx_best(solver_, 0, 0, collect, &found_), DLX_INVALID);
    EXPECT_EQ(dlx_set_time_limit(solver_, -1), DLX_INVALID);
    EXPECT_EQ(dlx_solve(solver_, nullptr, nullptr), DLX_INVALID);
    EXPECT_EQ(dlx_count(nullptr, &digits_), DLX_INVALID);
    EXPECT_EQ(dlx_solve(
                  solver_, [](auto...) -> int { throw std::bad_alloc(); }, nullptr),
              DLX_OUT_OF_MEMORY);
    EXPECT_EQ(dlx_solve(
                  solver_, [](auto...) -> int { throw 1; }, nullptr),
              DLX_FAILED);
    EXPECT_EQ(dlx_count(solver_, &digits_), DLX_OK);
    EXPECT_STREQ(dlx_error(solver_), "");
}

TEST_F(CInterface, WarnsOfAnOptionWithoutPrimaryItems) {
    const char* text = nullptr;
    ASSERT_EQ(dlx_warnings(solver_, &text), DLX_OK);
    EXPECT_STREQ(text, "");
    const std::uint32_t item = 0;
    dlx_add_secondary(solver_, "square");
    dlx_add_option(solver_, &item, nullptr, 1, 0);
    ASSERT_EQ(dlx_warnings(solver_, &text), DLX_OK);
    EXPECT_THAT(text, HasSubstr("no primary item"));
    EXPECT_EQ(dlx_warnings(solver_, nullptr), DLX_INVALID);
}

TEST_F(CInterface, StopsWhenAsked) {
    read_pairings();
    const dlx_visitor stop = [](const std::uint32_t*, std::size_t, std::int64_t, void* solver) {
        dlx_stop(static_cast<dlx_solver*>(solver));
        return 0;
    };
    EXPECT_EQ(dlx_solve(solver_, stop, solver_), DLX_STOPPED);
    EXPECT_EQ(dlx_solve(
                  solver_, [](auto...) { return 1; }, nullptr),
              DLX_OK);
    ASSERT_EQ(dlx_set_time_limit(solver_, 0.01), DLX_OK);
    EXPECT_EQ(dlx_solve(
                  solver_, [](auto...) { return 0; }, nullptr),
              DLX_STOPPED);
}

constexpr const char* fares = "a b\na b |5.5\na |1\nb |2\nb |3\n";

TEST_F(CInterface, HeedsForcedAndForbiddenOptionsUntilItReads) {
    ASSERT_EQ(dlx_read(solver_, fares), DLX_OK);
    const std::array<std::uint32_t, 3> options{1, 2, 9};
    EXPECT_EQ(dlx_set_forced(solver_, options.data(), 1), DLX_OK);
    EXPECT_EQ(dlx_set_forbidden(solver_, &options[1], 1), DLX_OK);
    EXPECT_EQ(dlx_set_forbidden(solver_, &options[2], 1), DLX_INVALID);
    EXPECT_EQ(dlx_solve(solver_, collect, &found_), DLX_OK);
    EXPECT_THAT(found_, ElementsAre(Pair(40, ElementsAre(1, 3))));
    unsigned decimals = 0;
    EXPECT_EQ(dlx_cost_decimals(solver_, &decimals), DLX_OK);
    EXPECT_EQ(decimals, 1);
    ASSERT_EQ(dlx_read(solver_, fares), DLX_OK);
    EXPECT_EQ(dlx_count(solver_, &digits_), DLX_OK);
    EXPECT_STREQ(digits_, "3");
}

TEST_F(CInterface, ImprovesOnAStartAndGivesTheBound) {
    ASSERT_EQ(dlx_read(solver_, fares), DLX_OK);
    std::int64_t bound = 0;
    EXPECT_EQ(dlx_bound(solver_, &bound), DLX_INVALID);
    const std::uint32_t start = 0;
    Found improvements;
    ASSERT_EQ(dlx_set_start(solver_, &start, 1), DLX_OK);
    ASSERT_EQ(dlx_set_on_improvement(solver_, collect, &improvements), DLX_OK);
    EXPECT_EQ(dlx_best(solver_, 0, 1, collect, &found_), DLX_OK);
    EXPECT_EQ(improvements.front().first, 55);
    EXPECT_EQ(improvements.back().first, 30);

    ASSERT_EQ(dlx_set_gap(solver_, 0.5), DLX_OK);
    EXPECT_EQ(dlx_best(solver_, 0, 1, collect, &found_), DLX_OK);
    EXPECT_EQ(found_.back().first, 55);
    EXPECT_EQ(dlx_bound(solver_, &bound), DLX_OK);
    EXPECT_THAT(bound, ::testing::AllOf(::testing::Ge(28), ::testing::Le(30)));
}

TEST_F(CInterface, CoversInPartAndSaysWhyNotInFull) {
    ASSERT_EQ(dlx_read(solver_, "a b c\na b\nb c\n"), DLX_OK);
    const char* text = nullptr;
    EXPECT_EQ(dlx_why(solver_, &text), DLX_NO_SOLUTION);
    EXPECT_THAT(text, HasSubstr("b"));
    const std::array<dlx_waiver, 2> waivers{{{0, 7, 0}, {2, 4, 0}}};
    EXPECT_EQ(dlx_partial(solver_, waivers.data(), 2, collect, &found_), DLX_OK);
    EXPECT_THAT(found_, ElementsAre(Pair(4, ElementsAre(0))));
    EXPECT_EQ(dlx_partial(solver_, nullptr, 0, collect, &found_), DLX_NO_SOLUTION);
}

TEST_F(CInterface, SamplesByItsSeed) {
    ASSERT_EQ(dlx_read(solver_, fares), DLX_OK);
    const auto draw = [&](std::uint64_t seed) {
        Found drawn;
        const auto twenty = [](const std::uint32_t* options, std::size_t size, std::int64_t cost, void* found) {
            collect(options, size, cost, found);
            return static_cast<Found*>(found)->size() < 20 ? 0 : 1;
        };
        EXPECT_EQ(dlx_set_seed(solver_, seed), DLX_OK);
        EXPECT_EQ(dlx_sample(solver_, twenty, &drawn), DLX_OK);
        return drawn;
    };
    EXPECT_EQ(draw(1), draw(1));
    EXPECT_NE(draw(1), draw(2));
}

TEST_F(CInterface, IsPulledWhateverHappensMeanwhile) {
    const std::uint32_t* options = nullptr;
    std::size_t size = 0;
    std::int64_t cost = 0;
    EXPECT_EQ(dlx_next(solver_, &options, &size, &cost), DLX_INVALID);
    ASSERT_EQ(dlx_read(solver_, fares), DLX_OK);
    ASSERT_EQ(dlx_begin(solver_), DLX_OK);
    read_pairings();
    while (dlx_next(solver_, &options, &size, &cost) == DLX_OK) collect(options, size, cost, &found_);
    EXPECT_THAT(found_, UnorderedElementsAre(Pair(55, ElementsAre(0)), Pair(30, ElementsAre(1, 2)),
                                             Pair(40, ElementsAre(1, 3))));
    EXPECT_EQ(dlx_next(solver_, &options, &size, nullptr), DLX_NO_SOLUTION);

    ASSERT_EQ(dlx_begin(solver_), DLX_OK);
    dlx_stop(solver_);
    EXPECT_EQ(dlx_next(solver_, &options, &size, nullptr), DLX_STOPPED);
}

}  // namespace
