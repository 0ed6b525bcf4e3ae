#include "dlx/sudoku/grid.hpp"

#include <gtest/gtest.h>

namespace dlx::sudoku {
namespace {

TEST(Shape, ChoosesTheSquarestFlatBoxes) {
    EXPECT_EQ(Shape::of_side(9), Shape());
    EXPECT_EQ(Shape::of_side(6), Shape(2, 3));
    EXPECT_EQ(Shape::of_side(12), Shape(3, 4));
    EXPECT_EQ(Shape::of_side(7), Shape(1, 7));
}

TEST(Shape, NumbersOblongBoxesInReadingOrder) {
    const Shape shape(2, 3);
    EXPECT_EQ(shape.box(1, 2), 0);
    EXPECT_EQ(shape.box(0, 3), 1);
    EXPECT_EQ(shape.box(2, 0), 2);
    EXPECT_EQ(shape.box(5, 5), 5);
}

TEST(Shape, RefusesSizesPastTheLimits) {
    EXPECT_THROW(Shape(0, 3), Error);
    EXPECT_THROW(Shape(65, 64), Error);
    EXPECT_THROW(Shape(1 << 16, 1 << 16), Error);
    EXPECT_THROW(Shape::of_side(max_side + 1), Error);
}

TEST(Grid, ChecksItsDigits) {
    EXPECT_THROW(Grid(Shape(1, 2), {1, 2, 0}), Error);
    EXPECT_THROW(Grid(Shape(1, 2), {1, 2, 0, 3}), Error);
    const Grid grid(Shape(1, 2), {1, 2, 0, 1});
    EXPECT_EQ(grid.at(0, 1), 2);
    EXPECT_EQ(grid.filled_count(), 3);
}

}  // namespace
}  // namespace dlx::sudoku
