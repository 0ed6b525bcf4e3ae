// Rules that are made by picking cells and filling in a form.

#include "text/picked_rule.hpp"

#include <algorithm>
#include <span>

#include "common/text.hpp"
#include "dlx/sudoku/editing.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku {
namespace {

using rules::Takes;

struct Needs {
    Takes takes;
    std::string_view value, cells;
};

constexpr Needs needs_of_forms[] = {
    {Takes::nothing, "", ""},
    {Takes::cells, "", "its cells, in order if it is a line"},
    {Takes::number_and_cells, "number", "its cells, in order if it is a line"},
    {Takes::numbers_and_cells, "numbers", "its cells"},
    {Takes::number_and_cell, "number", "the cell where it starts"},
    {Takes::cell_and_digits, "digits", "its four cells"},
    {Takes::number_and_line, "number", "two cells of its row or column"},
    {Takes::line_and_ends, "number", "two cells of its row or column, going away from the clue"},
    {Takes::slope, "rising or falling (both)", ""},
    {Takes::groups, "groups (2)", "the cells of one group after another, equally many for each"},
    {Takes::pattern_and_cells, "pattern", "its cells, in order"},
};

std::string names_of_cells(std::span<const Cell> cells, Shape shape) {
    std::string names;
    for (const Cell cell : cells) names.append(" ") += rules::cell_name(cell, shape);
    return names;
}

std::string names_of_groups(std::span<const Cell> cells, std::string_view value, Shape shape) {
    const std::size_t groups = value.empty() ? 2 : to_number<std::size_t>(value).value_or(0);
    if (groups == 0 || cells.size() % groups != 0) throw Error("these cells do not fall into so many equal groups");
    std::string names;
    for (std::size_t start = 0, size = cells.size() / groups; start < cells.size(); start += size)
        names.append(start == 0 ? "" : " |") += names_of_cells(cells.subspan(start, size), shape);
    return names;
}

/// By its top left cell.
std::string name_of_picked_block(const Cells& cells, Shape shape) {
    const Cell first = std::ranges::min(cells), below = first + shape.side();
    if (cells.size() > 1 && !std::ranges::is_permutation(cells, Cells{first, first + 1, below, below + 1}))
        throw Error("pick the four cells of a 2×2 block");
    return names_of_cells({&first, 1}, shape);
}

std::string name_of_picked_line(const Cells& cells, const rules::Board& board) {
    const auto in_row = [&](Cell cell) { return board.row(cell) == board.row(cells.front()); };
    const auto in_column = [&](Cell cell) { return board.column(cell) == board.column(cells.front()); };
    const bool is_row = std::ranges::all_of(cells, in_row);
    if (is_row == std::ranges::all_of(cells, in_column)) throw Error("pick two or more cells of one row or column");
    return (is_row ? " r" : " c") + std::to_string(1 + (is_row ? board.row(cells[0]) : board.column(cells[0])));
}

}  // namespace

std::vector<RuleKind> rule_kinds() {
    std::vector<RuleKind> offered;
    for (const rules::Kind* kind : rules::kinds()) {
        const Needs* needs = std::ranges::find(needs_of_forms, kind->takes, &Needs::takes);
        if (needs == std::end(needs_of_forms) || kind->name == "given") continue;
        offered.push_back({kind->name, std::string(kind->meaning), std::string(needs->value), needs->cells});
        replace_all(offered.back().meaning, "#", "N");
        if (kind->usual_number) offered.back().value.append(" (").append(std::to_string(*kind->usual_number)) += ')';
    }
    std::ranges::sort(offered, {}, &RuleKind::name);
    return offered;
}

std::string text::type_picked_rule(std::string_view name, std::string value, const Cells& cells, Shape shape) {
    const std::vector<RuleKind> offered = rule_kinds();
    const auto kind = std::ranges::find(offered, name, &RuleKind::name);
    std::string typed(name);
    if (kind == offered.end()) throw Error("there is no rule " + quote(name) + " to put on cells");
    if (cells.empty() && !kind->cells.empty()) throw Error(typed + " needs " + std::string(kind->cells));
    value = kind->value.empty() ? "" : trim(value);
    const std::string spaced = value.empty() ? "" : ' ' + value;
    switch (rules::kind_of({typed}).takes) {
        case Takes::nothing:
        case Takes::slope:
            return typed + spaced;
        case Takes::cell_and_digits:
            return typed + name_of_picked_block(cells, shape) + spaced;
        case Takes::number_and_line:
            return typed + spaced + name_of_picked_line(cells, {shape});
        case Takes::line_and_ends:
            return typed + name_of_picked_line(cells, {shape}) + (cells.front() > cells.back() ? " -" : "") + spaced;
        case Takes::groups:
            return typed + names_of_groups(cells, value, shape);
        case Takes::pattern_and_cells:
            return typed + (value.starts_with('/') ? spaced : " /" + value + '/') + names_of_cells(cells, shape);
        default:
            return typed + spaced + names_of_cells(cells, shape);
    }
}

}  // namespace dlx::sudoku
