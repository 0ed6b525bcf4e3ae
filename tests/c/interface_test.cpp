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

}  // namespace
