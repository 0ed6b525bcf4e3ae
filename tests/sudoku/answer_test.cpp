/// Judging and drawing an answer.

#include <gmock/gmock.h>

#include "dlx/sudoku/check.hpp"
#include "dlx/sudoku/picture.hpp"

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
