#include <gmock/gmock.h>

#include "../texts.hpp"
#include "dlx/sudoku/candidates.hpp"
#include "dlx/sudoku/check.hpp"
#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/hints.hpp"
#include "dlx/sudoku/picture.hpp"
#include "random_puzzles.hpp"
#include "text/layouts.hpp"

namespace dlx::sudoku::texts {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Each of the grids is cut out, and checked as a plain one.
bool has_no_clash_in_any_grid(const Grid& board) {
    return std::ranges::all_of(board.shape().corners(), [&](Corner corner) {
        Grid grid;
        for (int cell = 0; cell < 81; ++cell)
            grid.cells()[cell] = board.at(corner.row + cell / 9, corner.column + cell % 9);
        return !find_clash(grid);
    });
}

/// A full board, less so many of each hundred digits.
Grid thinned_board(Shape shape, std::uint32_t percent, Random& random) {
    Grid board = solve(Grid(shape)).solution.value();
    for (Digit& digit : board.cells()) digit = random.below(100) < percent ? 0 : digit;
    return board;
}

std::size_t count_by_backtracking(Grid& board, Cell from) {
    while (from < board.cells().size() && (board.cells()[from] != 0 || board.shape().is_hole(from))) ++from;
    if (from == board.cells().size()) return 1;
    std::size_t found = 0;
    for (Digit& digit = board.cells()[from]; ++digit <= 9;)
        found += has_no_clash_in_any_grid(board) ? count_by_backtracking(board, from + 1) : 0;
    board.cells()[from] = 0;
    return found;
}

Shape layout_named(const std::string& name) { return first_of("shape " + name).grid.shape(); }

TEST(Overlap, CountsAgreeWithBacktracking) {
    Random random(1);
    std::size_t most = 0;
    for (const char* name : {"butterfly", "flower", "r1c4 r4c1"}) {
        Grid board = thinned_board(layout_named(name), 25, random);
        for (Digit& digit : board.cells()) digit = digit < 3 ? 0 : digit;
        const std::size_t expected = count_by_backtracking(board, 0);
        EXPECT_EQ(count(board).count, expected) << name;
        // A rule that says nothing sends it to the model.
        const Variant idle{.rules = {{"all-different", {}, {3, 4}}}};
        for (const Engine engine : {Engine::automatic, Engine::links})
            EXPECT_EQ(count(board, {}, idle, {.engine = engine}).count, expected) << name;
        most = std::max(most, expected);
    }
    EXPECT_GT(most, 1U);
}

TEST(Overlap, UsualLayoutsAreToldFromTheirText) {
    Random random(2);
    for (const auto& [name, shape] : text::usual_layouts()) {
        if (shape.side() > 21 && name != "gattai-8") continue;
        const Grid board = thinned_board(shape, 40, random);
        std::vector<std::string> forms{write_grid(board), write_grid(board, {Layout::Style::numbers}),
                                       write_puzzle(board, {}),
                                       write_rules({}, shape) + write_grid(board, {Layout::Style::boxed})};
        if (!name.ends_with("windmill") && name != "twodoku")
            forms.push_back(write_grid(board, {Layout::Style::pretty}));
        for (const std::string& form : forms) {
            const Puzzle read = first_of(form);
            EXPECT_EQ(read.grid, board) << form;
            EXPECT_EQ(read_grid(write_grid(board, read.layout), {.shape = shape}), board) << form;
        }
    }
}

TEST(Overlap, WhatDoesNotFitIsRefused) {
    const std::string sparse = "123456789...\n456789123...\n789123456...\n" + times(9, "............\n");
    EXPECT_THAT(read_all(sparse), ElementsAre(HasSubstr("'shape butterfly'")));
    EXPECT_THAT(read_all("shape r4c1 r1c4\n" + sparse), ElementsAre(HasSubstr("in none of the grids")));
    EXPECT_THAT(read_all("shape r1c1 r2c2"), ElementsAre(HasSubstr("starts where a box does")));
    EXPECT_THAT(read_all("shape samurai\nanti-knight"), ElementsAre(HasSubstr("needs a single grid")));
    EXPECT_THAT(read_all("shape samurai\nthermo r1c9 r1c10"), ElementsAre(HasSubstr("outside the grids")));
    EXPECT_THROW((void)fill(Grid(layout_named("twodoku"))), Error);
}

TEST(Overlap, HintsKeepEveryTrueCandidate) {
    Random random(3);
    for (const char* name : {"butterfly", "twodoku"}) {
        const Grid board = thinned_board(layout_named(name), 58, random);
        const std::vector<Placement> viable = candidates(board).candidates;
        EXPECT_GE(viable.size(), Grid(board.shape()).empty_count());
        const HintsResult found = hints(board, {}, {}, {.limits = {.work = 20'000}});
        EXPECT_GT(found.steps.size(), 20U);
        for (const Hint& step : found.steps) {
            if (step.placed) {
                EXPECT_THAT(viable, ::testing::Contains(*step.placed)) << step.description;
            }
            for (const Placement removed : step.removed)
                EXPECT_EQ(std::ranges::count(viable, removed), 0) << step.description;
        }
        const Grid full = solve(board).solution.value();
        EXPECT_FALSE(check(board, full).fault);
        EXPECT_NE(to_svg(board, full), to_svg(board, board));
    }
}

}  // namespace
}  // namespace dlx::sudoku::texts
