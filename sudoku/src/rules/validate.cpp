// What every rule is held to before it is checked, encoded or drawn.

#include <algorithm>

#include "common/text.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

/// A line may cross itself, so it may be longer than the grid has cells.
constexpr std::size_t most_visits_per_cell = 2;

bool is_row_or_column(const Cells& cells, const Board& board) {
    if (std::ssize(cells) != board.side()) return false;
    return std::ranges::any_of(std::initializer_list<Move>{{0, 1}, {1, 0}, {0, -1}, {-1, 0}},
                               [&](Move move) { return board.ray(cells.front(), move) == cells; });
}

/// What the rule should have been given, or nothing if it was.
std::string_view wanted(Takes takes, const Rule& rule, const Board& board) {
    const std::size_t numbers = rule.numbers.size();
    const std::size_t cells = rule.cells.size();
    const auto unless = [](bool is_so, std::string_view what) { return is_so ? "" : what; };
    switch (takes) {
        case Takes::nothing:
            return unless(numbers == 0 && cells == 0, "nothing");
        case Takes::cells:
            return unless(numbers == 0 && cells > 0, "cells, and no number");
        case Takes::number_and_cells:
            return unless(numbers == 1 && cells > 0, "one number and its cells");
        case Takes::number_and_cell:
            return unless(numbers == 1 && cells == 1, "one number and one cell");
        case Takes::cell_and_digits:
            return unless(numbers > 0 && cells == 1, "one cell and its digits");
        case Takes::number_and_line:
        case Takes::line_and_ends:
            return unless(numbers == 1 && is_row_or_column(rule.cells, board), "a number, and a row or column");
        case Takes::slope:
            return unless(cells == 0 && (rule.numbers == std::vector{1} || rule.numbers == std::vector{-1}),
                          "1 for rising or -1 for falling");
        case Takes::labels:
            return unless(cells == 0 && numbers == board.shape.cell_count(), "a label for each cell");
    }
    return {};
}

}  // namespace

const Kind& kind_of(const Rule& rule) {
    const auto kind = std::ranges::find(kinds(), rule.name, &Kind::name);
    if (kind == kinds().end()) throw Error("there is no rule " + quote(rule.name));
    return **kind;
}

void validate(const Rule& rule, const Board& board) {
    const Kind& kind = kind_of(rule);
    if (board.side() > max_side_with_rules) {
        throw Error("a grid with rules has at most " + std::to_string(max_side_with_rules) + " rows");
    }
    for (const Cell cell : rule.cells) {
        if (cell >= board.shape.cell_count()) throw Error(rule.name + ": the grid has no cell " + std::to_string(cell));
    }
    if (rule.cells.size() > most_visits_per_cell * board.shape.cell_count()) {
        throw Error(rule.name + " has over twice as many cells as the grid");
    }
    if (const std::string_view what = wanted(kind.takes, rule, board); !what.empty()) {
        throw Error(rule.name + " takes " + std::string(what));
    }
    if (kind.check_arguments != nullptr) kind.check_arguments(rule, board);
}

std::string cell_name(Cell cell, Shape shape) {
    return 'r' + std::to_string(cell / shape.side() + 1) + 'c' + std::to_string(cell % shape.side() + 1);
}

void require_distinct_cells(const Rule& rule, const Board& board) {
    std::vector<bool> seen(board.shape.cell_count());
    for (const Cell cell : rule.cells) {
        if (seen[cell]) throw Error(rule.name + " has " + cell_name(cell, board.shape) + " twice");
        seen[cell] = true;
    }
}

void require_touching_cells(const Rule& rule, const Board& board) {
    if (board.touching(rule.cells).empty()) throw Error(rule.name + " needs cells that share a side");
}

void require_range(const Rule& rule, std::string_view what, int low, int high) {
    for (const int number : rule.numbers) {
        if (number >= low && number <= high) continue;
        throw Error("the " + std::string(what) + " of this " + rule.name + " must be from " + std::to_string(low) +
                    " to " + std::to_string(high) + ", not " + std::to_string(number));
    }
}

}  // namespace dlx::sudoku::rules
