#include "hints/wording.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "dlx/sudoku/text.hpp"
#include "hints/steps.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::hinting {
namespace {

/// Such as "1, 2 and 7".
template <class Element, class Name>
std::string listed(std::vector<Element> elements, const Name& name_of, std::string_view conjunction = "and") {
    std::ranges::sort(elements);
    const std::string last_joint = ' ' + std::string(conjunction) + ' ';
    std::string text;
    for (std::size_t at = 0; at < elements.size(); ++at) {
        text.append(at == 0 ? "" : at + 1 == elements.size() ? last_joint : ", ").append(name_of(elements[at]));
    }
    return text;
}

/// Cells that have the same digits among the options are named together.
std::map<std::string, Cells> by_digits(const std::vector<Option>& options, const Matrix& matrix,
                                       std::string_view conjunction) {
    std::map<Cell, DigitSet> digits;
    for (const Option option : options) digits[matrix.cell_of(option)] |= just(matrix.digit_of(option));
    std::map<std::string, Cells> cells;
    for (const auto& [cell, own] : digits) cells[Words(matrix).digits(own, conjunction)].push_back(cell);
    return cells;
}

std::string removal(const std::vector<Option>& options, const Matrix& matrix) {
    std::string text;
    for (const auto& [digits, cells] : by_digits(options, matrix, "and")) {
        text.append(text.empty() ? "remove " : "; ").append(digits).append(" from ").append(Words(matrix).cells(cells));
    }
    return text;
}

std::string reason(const Pattern& pattern, const Matrix& matrix) {
    const Words words(matrix);
    const auto cell = [&](Item item) { return words.cell(index(item)); };
    const auto digit = [&](Item item) { return words.digit(matrix.digit_of(item)); };
    const auto group = [&](Item item) { return matrix.group_of(item).name; };
    const Item base = pattern.bases.front();
    if (pattern.placed) {
        const Placement placed = matrix.placement_of(*pattern.placed);
        if (matrix.is_cell(base)) return cell(base) + " can only be " + words.digit(placed.digit);
        return "in " + group(base) + ", " + digit(base) + " fits only " + words.cell(placed.cell);
    }
    const Item cover = pattern.covers.front();
    if (matrix.is_cell(base)) {
        return "in " + group(cover) + ", " + listed(pattern.bases, cell) + " take " + listed(pattern.covers, digit);
    }
    if (matrix.is_cell(cover)) {
        return "in " + group(base) + ", " + listed(pattern.bases, digit) + " fit only " + listed(pattern.covers, cell);
    }
    return "in " + words.groups(pattern.bases) + ", " + digit(base) + " lies within " + words.groups(pattern.covers);
}

}  // namespace

std::string Words::cell(Cell cell) const { return rules::cell_name(cell, matrix_.shape()); }

std::string Words::digit(int digit) const { return std::to_string(matrix_.shape().value(digit)); }

std::string Words::cells(const Cells& cells, std::string_view conjunction) const {
    return listed(
        cells, [&](Cell one) { return cell(one); }, conjunction);
}

std::string Words::cells_of(const std::vector<Option>& options, std::string_view conjunction) const {
    Cells own;
    for (const Option option : options) own.push_back(matrix_.cell_of(option));
    return cells(own, conjunction);
}

std::string Words::digits(DigitSet digits, std::string_view conjunction) const {
    std::vector<int> members;
    for (int one = 1; one <= matrix_.digit_count(); ++one) {
        if (has_digit(digits, one)) members.push_back(one);
    }
    return listed(
        members, [&](int one) { return digit(one); }, conjunction);
}

std::string Words::groups(const std::vector<Item>& items) const {
    return listed(items, [&](Item item) { return matrix_.group_of(item).name; });
}

std::string Words::one_of(const std::vector<Option>& options) const {
    std::string text;
    for (const auto& [own_digits, own_cells] : by_digits(options, matrix_, "or")) {
        text.append(text.empty() ? "" : " or ").append(cells(own_cells, "or")).append(" is ").append(own_digits);
    }
    return text;
}

std::string Words::none_of(const std::vector<Option>& options) const {
    std::string text;
    for (const auto& [own_digits, own_cells] : by_digits(options, matrix_, "or")) {
        text.append(text.empty() ? "" : " and ").append(cells(own_cells));
        text.append(own_cells.size() == 1 ? " is not " : " are not ").append(own_digits);
    }
    return text;
}

std::string describe(const Step& step, const Matrix& matrix) {
    const Pattern& pattern = step.pattern;
    std::string why = step.reason.empty() ? reason(pattern, matrix) : step.reason;
    if (pattern.placed) return why;
    return why + (step.technique->search == Technique::rule ? ", " : ", so ") + removal(pattern.removed, matrix);
}

std::string describe_empty(Item item, const Matrix& matrix) {
    if (matrix.is_cell(item)) return rules::cell_name(index(item), matrix.shape()) + " has no candidate left";
    return Words(matrix).digit(matrix.digit_of(item)) + " has no place left in " + matrix.group_of(item).name;
}

std::string describe_barred(Placement given, Shape shape) {
    return "the rules or pencil marks bar the given " + std::to_string(shape.value(given.digit)) + " from " +
           rules::cell_name(given.cell, shape);
}

std::string describe_broken(const Rule& rule, Shape shape) { return write_rule(rule, shape) + " cannot be obeyed"; }

}  // namespace dlx::sudoku::hinting
