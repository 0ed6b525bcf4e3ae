// Candidates as text.

#include <algorithm>

#include "dlx/sudoku/candidates.hpp"
#include "dlx/sudoku/text.hpp"
#include "grid/checks.hpp"
#include "rules/kinds.hpp"
#include "text/layouts.hpp"

namespace dlx::sudoku {
namespace {

std::vector<DigitSet> sets_of_candidates(std::span<const Placement> candidates, Shape shape) {
    if (shape.digit_count() > max_side_with_rules) {
        throw Error("candidates are written for grids of up to " + std::to_string(max_side_with_rules) + " rows");
    }
    check_placements(candidates, shape);
    std::vector<DigitSet> sets(shape.cell_count());
    for (const auto [cell, digit] : candidates) sets[cell] |= just(digit);
    for (Cell cell = 0; cell < sets.size(); ++cell) {
        if (sets[cell] == 0 && !shape.is_hole(cell)) throw Error(rules::cell_name(cell, shape) + " has no candidate");
    }
    return sets;
}

/// Such as `127`, or `r1c3 1,2,12`. Those of a column are padded to one width.
std::vector<std::string> padded_groups(const std::vector<DigitSet>& sets, Shape shape, bool is_typed) {
    const int side = shape.side();
    std::vector<std::string> groups(sets.size());
    std::vector<std::size_t> widths(side);
    for (Cell cell = 0; cell < sets.size(); ++cell) {
        if (shape.is_hole(cell)) continue;
        std::string& group = groups[cell];
        if (is_typed) group = rules::cell_name(cell, shape) + ' ';
        for (int digit = 1; digit <= shape.digit_count(); ++digit) {
            if (has_digit(sets[cell], digit)) group += std::to_string(shape.value(digit)) + (is_typed ? "," : "");
        }
        if (is_typed) group.pop_back();
        widths[cell % side] = std::max(widths[cell % side], group.size());
    }
    for (Cell cell = 0; cell < sets.size(); ++cell) groups[cell].resize(widths[cell % side], ' ');
    return groups;
}

std::string typed_rows(const std::vector<std::string>& groups, Shape shape) {
    std::string text;
    for (int row = 0, height = text::extent_of(shape).row; row < height; ++row) {
        text += "given";
        for (int column = 0; column < shape.side(); ++column) text.append("  ").append(groups[shape.cell(row, column)]);
        text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

std::string framed_rows(const std::vector<std::string>& groups, Shape shape) {
    std::string text;
    std::string frame;
    for (int row = 0; row < shape.side(); ++row) {
        std::string line;
        for (int column = 0; column < shape.side(); ++column) {
            line += (column % shape.box_width() == 0 ? "| " : "") + groups[shape.cell(row, column)] + ' ';
        }
        frame = line += '|';
        for (char& character : frame) character = character == '|' ? '+' : '-';
        if (row % shape.box_height() == 0) text += frame + '\n';
        text += line + '\n';
    }
    return text + frame + '\n';
}

/// The candidates take the place of the pencil marks.
Variant without_marks(Variant variant) {
    variant.eliminated.clear();
    return variant;
}

}  // namespace

std::string write_candidate_grid(std::span<const Placement> candidates, Shape shape, const Variant& variant) {
    const bool is_typed = shape.side() != Shape().side() || shape.lowest() == 0;
    const std::vector<std::string> groups = padded_groups(sets_of_candidates(candidates, shape), shape, is_typed);
    const std::string rules = is_typed || needs_rules(without_marks(variant), shape) ? write_rules(variant, shape) : "";
    return rules + (is_typed ? typed_rows(groups, shape) : framed_rows(groups, shape));
}

std::string write_candidate_line(std::span<const Placement> candidates, Shape shape, const Variant& variant) {
    const std::vector<DigitSet> sets = sets_of_candidates(candidates, shape);
    Variant marked = without_marks(variant);
    const bool is_plain = shape == Shape() && !needs_rules(marked, shape);
    for (Cell cell = 0; cell < sets.size(); ++cell) {
        for (Digit digit = 1, last = shape.digit_count(); digit <= last; ++digit) {
            if (!has_digit(sets[cell], digit) && !shape.is_hole(cell)) marked.eliminated.push_back({cell, digit});
        }
    }
    return is_plain ? write_pencil_marks(Grid(), marked.eliminated) : write_puzzle(Grid(shape), marked);
}

}  // namespace dlx::sudoku
