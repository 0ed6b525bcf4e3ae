#include "dlx/sudoku/canonical.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>
#include <vector>

#include "dlx/sudoku/solve.hpp"

namespace dlx::sudoku {
namespace {

std::vector<int> lines_reordered(int side, int lines_per_chute, std::mt19937& random) {
    std::vector<int> chutes(side / lines_per_chute), lines;
    std::iota(chutes.begin(), chutes.end(), 0);
    std::ranges::shuffle(chutes, random);
    for (const int chute : chutes) {
        for (int line = 0; line < lines_per_chute; ++line) lines.push_back(chute * lines_per_chute + line);
        std::shuffle(lines.end() - lines_per_chute, lines.end(), random);
    }
    return lines;
}

Grid disguised(const Grid& grid, std::mt19937& random) {
    const Shape shape = grid.shape();
    const int side = shape.side();
    const auto rows = lines_reordered(side, shape.box_height(), random);
    const auto columns = lines_reordered(side, shape.box_width(), random);
    const auto digits = lines_reordered(side, side, random);
    const bool transposes = shape.box_height() == shape.box_width() && random() % 2 == 0;
    Grid image(shape);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Digit digit = grid.at(rows[row], columns[column]);
            (transposes ? image.at(column, row) : image.at(row, column)) = digit == 0 ? 0 : digits[digit - 1] + 1;
        }
    }
    return image;
}

TEST(Canonical, IsTheSameForEquivalentPuzzles) {
    std::mt19937 random(1);
    for (const Shape shape : {Shape(2, 3), Shape(3, 3)}) {
        const Grid full = solve(Grid(shape)).solution.value();
        for (unsigned kept = 0; kept <= 20; ++kept) {
            Grid puzzle = full;
            for (Digit& digit : puzzle.cells()) digit = random() % 20 < kept ? digit : 0;
            const Grid form = canonical(puzzle).value();
            EXPECT_EQ(canonical(disguised(puzzle, random)), form);
            EXPECT_EQ(count(form, 50).count, count(puzzle, 50).count);
        }
    }
}

TEST(Canonical, LeavesTheTwoKindsOfSmallGrid) {
    std::set<std::vector<Digit>> forms;
    for_each(Grid(Shape(2, 2)), [&](const Grid& grid) {
        const Grid form = canonical(grid).value();
        forms.emplace(form.cells().begin(), form.cells().end());
    });
    EXPECT_EQ(forms.size(), 2);
}

TEST(EmptyGrid, IsCountedBySymmetry) {
    EXPECT_EQ(count(Grid(Shape(2, 3)), {}, {}, {.limits = {.work = 200'000}}).count, 28'200'960);
}

}  // namespace
}  // namespace dlx::sudoku
