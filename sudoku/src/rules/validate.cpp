// What every rule is held to before it is checked, encoded or drawn.

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <set>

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

bool are_groups(const Rule& rule) {
    const std::vector<int>& sizes = rule.numbers;
    return sizes.size() > 1 && std::ranges::min(sizes) > 0 &&
           std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0}) == std::ssize(rule.cells);
}

/// The other rules speak of the rows, the columns or the edge of one grid.
bool suits_overlap(Takes takes) {
    return takes == Takes::cells || takes == Takes::number_and_cells || takes == Takes::numbers_and_cells ||
           takes == Takes::groups || takes == Takes::pattern_and_cells || takes == Takes::rules;
}

/// What the rule should have been given, or nothing if it was.
std::string_view wanted(Takes takes, const Rule& rule, const Board& board) {
    const std::size_t numbers = rule.numbers.size();
    const std::size_t cells = rule.cells.size();
    const auto unless = [](bool is_so, std::string_view what) { return is_so ? "" : what; };
    if (takes != Takes::pattern_and_cells && !rule.pattern.empty()) return "no pattern";
    if (takes != Takes::rules && !rule.parts.empty()) return "no rules";
    switch (takes) {
        case Takes::nothing:
            return unless(numbers == 0 && cells == 0, "nothing");
        case Takes::cells:
            return unless(numbers == 0 && cells > 0, "cells, and no number");
        case Takes::number_and_cells:
            return unless(numbers == 1 && cells > 0, "one number and its cells");
        case Takes::numbers_and_cells:
            return unless(numbers > 0 && cells > 0, "numbers and cells");
        case Takes::groups:
            return unless(are_groups(rule), "groups of cells, with a | between them");
        case Takes::pattern_and_cells:
            return unless(numbers == 0 && cells > 0 && !rule.pattern.empty(), "a pattern between slashes, and cells");
        case Takes::rules:
            return unless(numbers == 0 && cells == 0 && !rule.parts.empty(), "rules");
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
    if (board.shape.digit_count() > max_side_with_rules) {
        throw Error("a grid with rules has at most " + std::to_string(max_side_with_rules) + " rows");
    }
    for (const Cell cell : rule.cells) {
        if (cell >= board.shape.cell_count()) throw Error(rule.name + ": the grid has no cell " + std::to_string(cell));
        if (board.shape.is_hole(cell)) throw Error(rule.name + ": " + cell_name(cell, board.shape) + " is in no grid");
    }
    if (board.shape.is_overlapping() && !suits_overlap(kind.takes)) throw Error(rule.name + " needs a single grid");
    if (rule.cells.size() > most_visits_per_cell * board.shape.cell_count()) {
        throw Error(rule.name + " has over twice as many cells as the grid");
    }
    if (const std::string_view what = wanted(kind.takes, rule, board); !what.empty()) {
        throw Error(rule.name + " takes " + std::string(what));
    }
    if (kind.check_arguments != nullptr) kind.check_arguments(rule, board);
}

std::string ordinal(const Rule& rule, const Board& board) {
    std::set<std::string_view> patterns;
    std::size_t before = 0;
    for (const Rule& other : board.rules) {
        if (other.name != rule.name) continue;
        if (rule.pattern.empty() ? &other == &rule : other.pattern == rule.pattern) break;
        before += rule.pattern.empty() || patterns.insert(other.pattern).second ? 1 : 0;
    }
    return std::to_string(before + 1);
}

std::string cell_name(Cell cell, Shape shape) {
    return 'r' + std::to_string(cell / shape.side() + 1) + 'c' + std::to_string(cell % shape.side() + 1);
}

std::string joined_numbers(std::span<const int> numbers, std::string_view between) {
    std::string text;
    for (const int number : numbers) text.append(text.empty() ? "" : between) += std::to_string(number);
    return text;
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

void require_one_to_nine(const Rule& rule, const Board& board) {
    if (board.shape.lowest() != 1 || board.shape.highest() != 9) throw Error(rule.name + " needs the digits 1 to 9");
}

void require_digits(const Rule& rule, const Board& board) {
    require_range(rule, "digits", board.shape.lowest(), board.shape.highest());
}

void require_sum(const Rule& rule, const Board& board, int low, int high) {
    const int any = std::max(high, triangle(max_side_with_rules));
    require_range(rule, "sum", board.is_choice ? std::min(low, 1) : low, board.is_choice ? any : high);
}

void require_sum(const Rule& rule, const Board& board, std::size_t digits) {
    const int count = static_cast<int>(digits);
    require_sum(rule, board, count * board.shape.lowest(), count * board.shape.highest());
}

void require_range(const Rule& rule, std::string_view what, int low, int high) {
    for (const int number : rule.numbers) {
        if (number >= low && number <= high) continue;
        throw Error("the " + std::string(what) + " of this " + rule.name + " must be from " + std::to_string(low) +
                    " to " + std::to_string(high) + ", not " + std::to_string(number));
    }
}

}  // namespace dlx::sudoku::rules
