/// Judging and drawing an answer.

#include <gmock/gmock.h>

#include <set>

#include "dlx/sudoku/check.hpp"
#include "dlx/sudoku/picture.hpp"
#include "variants/random_puzzles.hpp"

namespace dlx::sudoku {
namespace {

TEST(Check, GivesTheFaultThePenaltyAndTheScore) {
    using ::testing::FieldsAre;
    using ::testing::HasSubstr;
    using ::testing::Optional;
    const Grid puzzle = read_grid("12..............");
    const Grid valid = read_grid("1234341221434321");
    const Grid clashing = read_grid("1214341221434321");
    EXPECT_THAT(check(puzzle, valid, {.weights = std::vector<Cost>(16, 2)}), FieldsAre(std::nullopt, 0U, 80));
    EXPECT_THAT(check(puzzle, clashing).fault, Optional(HasSubstr("digit 1 is twice")));
    EXPECT_THAT(check(puzzle, clashing, {.relaxed = true}), FieldsAre(std::nullopt, 3U, std::nullopt));
    EXPECT_THAT(check(puzzle, valid, {{.eliminated = {{2, 3}}}}).fault, Optional(HasSubstr("candidates")));
}

TEST(Picture, ShowsTheCandidatesOfACellThatHasLostSome) {
    using ::testing::HasSubstr;
    const Grid empty(Shape(2, 2));
    const std::string picture = to_svg(empty, empty, {{.eliminated = {{5, 1}, {5, 3}}}});
    for (const char digit : {'1', '2', '3', '4'}) {
        EXPECT_EQ(picture.find(std::string{'>', digit, '<'}) != std::string::npos, digit == '2' || digit == '4')
            << digit;
    }
    EXPECT_THAT(to_svg(empty, empty, {{.eliminated = {{5, 1}, {5, 2}, {5, 3}, {5, 4}}}}), HasSubstr("×"));
}

TEST(Picture, TellsEveryKindOfRuleFromEveryOther) {
    const Grid empty;
    std::set<std::string> pictures{to_svg(empty, empty), to_svg(empty, empty, {{.diagonals = true}})};
    for (const rules::Kind* kind : rules::kinds()) {
        Random random(1);  // So that kinds which take the same mostly get the same.
        const std::optional<Rule> rule = random_puzzles::random_rule(*kind, Shape(), random);
        ASSERT_TRUE(rule) << kind->name;
        EXPECT_TRUE(pictures.insert(to_svg(empty, empty, {{.rules = {*rule}}})).second) << kind->name;
    }
}

TEST(Picture, RefusesWhatDoesNotFitTheGrid) {
    const Grid small(Shape(2, 2));
    const Grid large(Shape(17, 17));
    EXPECT_THROW((void)to_svg(small, Grid()), Error);
    EXPECT_THROW((void)to_svg(large, large), Error);
    EXPECT_THROW((void)to_svg(small, small, {.weights = {1}}), Error);
    EXPECT_THROW((void)to_svg(small, small, {{.regions = Grid()}}), Error);
    EXPECT_THROW((void)penalty_map(small, Grid()), Error);
}

}  // namespace
}  // namespace dlx::sudoku
