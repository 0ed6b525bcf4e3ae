#include "hints/wording.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "dlx/sudoku/text.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::hinting {
namespace {

/// Such as "1, 2 and 7".
template <class Element, class Name>
std::string listed(std::vector<Element> elements, const Name& name_of) {
    std::ranges::sort(elements);
    std::string text;
    for (std::size_t at = 0; at < elements.size(); ++at) {
        text += (at == 0 ? "" : at + 1 == elements.size() ? " and " : ", ") + name_of(elements[at]);
    }
    return text;
}

/// Cells that lose the same digits are named together.
std::string removal(const std::vector<Option>& options, const Matrix& matrix) {
    std::map<Cell, std::vector<int>> losses;
    for (const Option option : options) {
        const auto [cell, digit] = matrix.placement_of(option);
        losses[cell].push_back(digit);
    }
    std::map<std::string, Cells> losers;
    for (const auto& [cell, digits] : losses) {
        losers[listed(digits, [](int digit) { return std::to_string(digit); })].push_back(cell);
    }
    std::string text;
    for (const auto& [digits, cells] : losers) {
        text += (text.empty() ? "remove " : "; ") + digits + " from " +
                listed(cells, [&](Cell cell) { return rules::cell_name(cell, matrix.shape()); });
    }
    return text;
}

std::string reason(const Pattern& pattern, const Matrix& matrix) {
    const auto cell = [&](Item item) { return rules::cell_name(index(item), matrix.shape()); };
    const auto digit = [&](Item item) { return std::to_string(matrix.digit_of(item)); };
    const auto group = [&](Item item) { return matrix.group_of(item).name; };
    const Item base = pattern.bases.front();
    if (pattern.placed) {
        const Placement placed = matrix.placement_of(*pattern.placed);
        if (matrix.is_cell(base)) return cell(base) + " can only be " + std::to_string(placed.digit);
        return "in " + group(base) + ", " + digit(base) + " fits only " + cell(Item{placed.cell});
    }
    const Item cover = pattern.covers.front();
    if (matrix.is_cell(base)) {
        return "in " + group(cover) + ", " + listed(pattern.bases, cell) + " take " + listed(pattern.covers, digit);
    }
    if (matrix.is_cell(cover)) {
        return "in " + group(base) + ", " + listed(pattern.bases, digit) + " fit only " + listed(pattern.covers, cell);
    }
    return "in " + listed(pattern.bases, group) + ", " + digit(base) + " lies within " + listed(pattern.covers, group);
}

}  // namespace

std::string describe(const Step& step, const Matrix& matrix) {
    const Pattern& pattern = step.pattern;
    if (pattern.placed) return reason(pattern, matrix);
    const std::string why = step.rule != nullptr ? "to obey " + write_rule(*step.rule, matrix.shape()) + ", "
                                                 : reason(pattern, matrix) + ", so ";
    return why + removal(pattern.removed, matrix);
}

std::string describe_empty(Item item, const Matrix& matrix) {
    if (matrix.is_cell(item)) return rules::cell_name(index(item), matrix.shape()) + " has no candidate left";
    return std::to_string(matrix.digit_of(item)) + " has no place left in " + matrix.group_of(item).name;
}

std::string describe_barred(Placement given, Shape shape) {
    return "the rules or pencil marks bar the given " + std::to_string(given.digit) + " from " +
           rules::cell_name(given.cell, shape);
}

std::string describe_broken(const Rule& rule, Shape shape) { return write_rule(rule, shape) + " cannot be obeyed"; }

}  // namespace dlx::sudoku::hinting
