#pragma once

/// Small puzzles with random rules, and their solutions by plain backtracking.

#include <algorithm>
#include <ostream>
#include <set>
#include <vector>

#include "common/random.hpp"
#include "dlx/sudoku/solve.hpp"
#include "dlx/sudoku/text.hpp"
#include "rules/automaton.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::random_puzzles {

using Digits = std::vector<Digit>;

struct Posed {
    Grid grid;
    Variant variant = {};

    friend std::ostream& operator<<(std::ostream& out, const Posed& puzzle) {
        return out << write_puzzle(puzzle.grid, puzzle.variant);
    }
};

inline Digits digits_of(const Grid& grid) { return {grid.cells().begin(), grid.cells().end()}; }

inline bool fits(const Grid& grid, int row, int column, Digit digit) {
    const Shape shape = grid.shape();
    const int top = row - row % shape.box_height(), left = column - column % shape.box_width();
    for (int at = 0; at < grid.side(); ++at) {
        if (grid.at(row, at) == digit || grid.at(at, column) == digit) return false;
        if (grid.at(top + at / shape.box_width(), left + at % shape.box_width()) == digit) return false;
    }
    return true;
}

inline void backtrack(Grid& grid, const Variant& variant, std::set<Digits>& found) {
    const auto empty = std::ranges::find(grid.cells(), 0);
    if (empty == grid.cells().end()) {
        const bool is_valid = !find_clash(grid, variant) && !find_mismatch(grid, grid, variant);
        if (is_valid && !find_broken_rule(grid, variant)) found.insert(digits_of(grid));
        return;
    }
    const int cell = static_cast<int>(empty - grid.cells().begin());
    for (Digit digit = 1, last = grid.side(); digit <= last; ++digit) {
        if (!fits(grid, cell / grid.side(), cell % grid.side(), digit)) continue;
        *empty = digit;
        backtrack(grid, variant, found);
        *empty = 0;
    }
}

/// It knows the rules only by their checks of a full grid.
inline std::set<Digits> solutions_of(Posed puzzle) {
    std::set<Digits> found;
    backtrack(puzzle.grid, puzzle.variant, found);
    return found;
}

/// Steps as a king does, and may come back to a cell.
inline Cells random_walk(const rules::Board& board, Random& random) {
    Cells cells{random.below(board.shape.cell_count())};
    for (const std::size_t length = 1 + random.below(board.side()); cells.size() < length;) {
        const int row = board.row(cells.back()) + static_cast<int>(random.below(3)) - 1;
        const int column = board.column(cells.back()) + static_cast<int>(random.below(3)) - 1;
        if (board.has(row, column) && board.cell(row, column) != cells.back()) cells.push_back(board.cell(row, column));
    }
    return cells;
}

inline std::optional<Rule> random_rule(const rules::Kind& kind, Shape shape, Random& random);

inline std::string random_class(Shape shape, Random& random) {
    return rules::write_digits((random.next() | just(1)) & digits_from(shape.lowest(), shape.highest()));
}

inline std::string random_pattern(std::string_view name, Shape shape, Random& random) {
    const std::string_view form = name == "automaton" ? "start a b; a @ b; b @ a; b @ c; c . c; a @ a; accept a c"
                                  : name == "regex"   ? "(@.|@+)*@{0,2}"
                                                      : "@@|@@|.@";
    std::string pattern;
    for (const char sign : form) pattern += sign == '@' ? random_class(shape, random) : std::string(1, sign);
    return pattern;
}

/// Of the other sort than the rule, as they are read.
inline std::vector<Rule> random_parts(std::string_view name, Shape shape, Random& random) {
    std::vector<Rule> parts;
    while (parts.size() < 2) {
        const rules::Kind& kind = *rules::kinds()[random.below(rules::kinds().size())];
        if (kind.name == name) continue;
        if (const std::optional<Rule> part = random_rule(kind, shape, random)) parts.push_back(*part);
    }
    return parts;
}

inline Rule any_numbers(const rules::Kind& kind, const rules::Board& board, Random& random) {
    using rules::Takes;
    const int side = board.side();
    const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
    Rule rule{
        std::string(kind.name), {below(below(2) == 0 ? side + 1 : triangle(side) + 1)}, random_walk(board, random)};
    if (kind.takes == Takes::nothing || kind.takes == Takes::cells) rule.numbers.clear();
    if (kind.takes == Takes::nothing || kind.takes == Takes::slope || kind.takes == Takes::labels) rule.cells.clear();
    if (kind.takes == Takes::number_and_cell || kind.takes == Takes::cell_and_digits) rule.cells.resize(1);
    if (kind.takes == Takes::slope) rule.numbers = {2 * below(2) - 1};
    for (int more = kind.takes == Takes::cell_and_digits ? below(4) : 0; more > 0; --more) {
        rule.numbers.push_back(1 + below(side));
    }
    if (kind.takes == Takes::numbers_and_cells && below(2) == 0) {
        for (std::size_t more = kind.name == "sum" ? rule.cells.size() : 1; more > 0; --more)
            rule.numbers.push_back(below(4));
    }
    if (kind.takes == Takes::number_and_line || kind.takes == Takes::line_and_ends) {
        rule.cells = below(2) == 0 ? board.ray(below(side), {1, 0}) : board.ray(board.cell(below(side), 0), {0, 1});
        if (kind.takes == Takes::line_and_ends && below(2) == 0) std::ranges::reverse(rule.cells);
    }
    if (kind.takes == Takes::labels) {
        rule.numbers.clear();
        for (int cell = 0; cell < side * side; ++cell) rule.numbers.push_back(cell / side + 1);
        for (int swaps = 0; swaps < 2; ++swaps) {
            std::swap(rule.numbers[side + below(side * side - side)], rule.numbers[side + below(side * side - side)]);
        }
    }
    return rule;
}

inline Rule any_arguments(const rules::Kind& kind, const rules::Board& board, Random& random) {
    using rules::Takes;
    const std::string name(kind.name);
    if (kind.takes == Takes::rules) return {.name = name, .parts = random_parts(name, board.shape, random)};
    if (kind.takes == Takes::pattern_and_cells)
        return {name, {}, random_walk(board, random), random_pattern(name, board.shape, random)};
    if (kind.takes == Takes::groups) {
        Rule rule{name};
        for (std::size_t groups = 2 + random.below(2); rule.numbers.size() < groups;) {
            Cells group = random_walk(board, random);
            group.resize(std::min<std::size_t>(group.size(), 2));
            rule.numbers.push_back(static_cast<int>(group.size()));
            rule.cells.insert(rule.cells.end(), group.begin(), group.end());
        }
        return rule;
    }
    return any_numbers(kind, board, random);
}

/// Nothing if the kind has no rule for such a grid.
inline std::optional<Rule> random_rule(const rules::Kind& kind, Shape shape, Random& random) {
    for (int tries = 0; tries < 300; ++tries) {
        const Rule rule = any_arguments(kind, {shape}, random);
        try {
            rules::validate(rule, {shape});
            return rule;
        } catch (const Error&) {
            continue;
        }
    }
    return std::nullopt;
}

/// Its givens come from a solution if one is soon found, and are few enough to leave the rules something to decide.
inline Posed random_puzzle(Shape shape, Variant variant, Random& random) {
    const Settings brief{.seed = random.next(), .limits = {.work = 300}};
    std::optional<Grid> full = solve(Grid(shape), variant, brief).solution;
    Posed puzzle{full ? *full : *solve(Grid(shape)).solution, std::move(variant)};
    std::vector<Cell> cells(shape.cell_count());
    for (Cell cell = 0; cell < cells.size(); ++cell) cells[cell] = cell;
    random.shuffle(cells);
    // The cells of the rules go first.
    for (const Rule& rule : puzzle.variant.rules) cells.insert(cells.begin(), rule.cells.begin(), rule.cells.end());
    const std::size_t blanks = shape.side() == 4 ? 12 + random.below(5) : shape.side() == 9 ? 48 : 4 * shape.side() + 2;
    for (const Cell cell : cells) {
        if (puzzle.grid.empty_count() < std::min(blanks, shape.cell_count() * (shape.side() == 5 ? 3 : 4) / 4)) {
            puzzle.grid.cells()[cell] = 0;
        }
    }
    return puzzle;
}

/// With up to four rules of any kinds, and now and then pencil marks or diagonals.
inline Posed mixed_puzzle(Random& random) {
    Shape shape = random.below(2) == 0 ? Shape(2, 2) : Shape(2, 3);
    if (random.below(6) == 0) shape = shape.from_zero();
    Variant variant{.diagonals = random.below(8) == 0};
    for (int rules = static_cast<int>(random.below(5)); rules > 0; --rules) {
        const rules::Kind& kind = *rules::kinds()[random.below(rules::kinds().size())];
        if (const auto rule = random_rule(kind, shape, random)) variant.rules.push_back(*rule);
    }
    // A strict rule has no meaning beside a choice of its marks.
    const auto is_strict = [](const Rule& rule) { return rule.name.starts_with("strict"); };
    if (std::ranges::any_of(variant.rules, [](const Rule& rule) { return !rule.parts.empty(); }))
        std::erase_if(variant.rules, is_strict);
    for (int marks = random.below(3) == 0 ? 6 : 0; marks > 0; --marks) {
        variant.eliminated.push_back({random.below(shape.cell_count()), Digit(1 + random.below(shape.side()))});
    }
    return random_puzzle(shape, std::move(variant), random);
}

}  // namespace dlx::sudoku::random_puzzles
