// Rules as text: in the plain form, and in that of ISS.

#include <algorithm>
#include <set>

#include "dlx/sudoku/text.hpp"
#include "grid/checks.hpp"
#include "rules/kinds.hpp"
#include "rules/rulebook.hpp"
#include "text/marks.hpp"

namespace dlx::sudoku {
namespace {

using rules::Takes;

/// The figure of each number from 0.
constexpr std::string_view base_36 = "0123456789abcdefghijklmnopqrstuvwxyz";

enum class Dialect { plain, iss };

std::string name_of_index(char letter, int index, Dialect dialect) {
    if (dialect == Dialect::plain) return static_cast<char>(letter | 0x20) + std::to_string(index + 1);
    return {letter, base_36[index + 1]};
}

std::string name_of_cell(Cell cell, const rules::Board& board, Dialect dialect) {
    return name_of_index('R', board.row(cell), dialect) + name_of_index('C', board.column(cell), dialect);
}

std::string name_of_line(const Cells& line, const rules::Board& board, Dialect dialect) {
    const bool is_row = board.row(line.front()) == board.row(line.back());
    return is_row ? name_of_index('R', board.row(line.front()), dialect)
                  : name_of_index('C', board.column(line.front()), dialect);
}

std::vector<std::string> arguments_of(const Rule& rule, const rules::Board& board, Dialect dialect) {
    const Takes takes = rules::kind_of(rule).takes;
    if (takes == Takes::labels) {
        std::string labels;
        for (const int label : rule.numbers) labels += base_36[label - 1];
        return {labels};
    }
    if (takes == Takes::slope && dialect == Dialect::plain) return {rule.numbers.front() == 1 ? "rising" : "falling"};

    std::vector<std::string> words;
    for (const int number : rule.numbers) words.push_back(std::to_string(number));
    if (takes == Takes::number_and_line) return {words.front(), name_of_line(rule.cells, board, dialect)};
    if (takes == Takes::line_and_ends) {
        words.insert(words.begin(), name_of_line(rule.cells, board, dialect));
        if (rule.cells.front() > rule.cells.back())
            words.insert(words.begin() + 1, dialect == Dialect::plain ? "-" : "");
        if (dialect == Dialect::iss) words.resize(3);
        return words;
    }
    for (const Cell cell : rule.cells) {
        words.insert(takes == Takes::cell_and_digits ? words.begin() : words.end(), name_of_cell(cell, board, dialect));
    }
    return words;
}

bool names_cell_twice(const Rule& rule) {
    return std::set(rule.cells.begin(), rule.cells.end()).size() < rule.cells.size();
}

std::string in_iss(const Rule& rule, const rules::Board& board) {
    // ISS has its own meaning for such a rule that returns to a cell.
    if (rule.name == "greater-than" && names_cell_twice(rule)) {
        std::string pairs;
        for (const auto& [larger, smaller] : board.touching(rule.cells))
            pairs += in_iss({rule.name, {}, {larger, smaller}}, board);
        return pairs;
    }
    std::string text = '.' + std::string(rules::kind_of(rule).iss_name);
    for (const std::string& word : arguments_of(rule, board, Dialect::iss)) text += '~' + word;
    return text;
}

std::string givens_in_iss(const Grid& grid, const Variant& variant, const rules::Board& board) {
    const DigitSet all = digits_from(1, grid.side());
    std::vector<DigitSet> allowed(grid.cells().size(), all);
    for (const auto [cell, digit] : variant.eliminated) allowed[cell] &= ~just(digit);
    std::string text;
    const auto add = [&](Cell cell, DigitSet digits) {
        text += '~' + name_of_cell(cell, board, Dialect::iss);
        for (int digit = 1; digit <= grid.side(); ++digit) {
            if (has_digit(digits, digit)) text += '_' + std::to_string(digit);
        }
    };
    for (Cell cell = 0; cell < allowed.size(); ++cell) {
        const Digit given = grid.cells()[cell];
        const DigitSet digits = allowed[cell] & (given == 0 ? all : just(given));
        // Two givens at odds are the only way to say that a cell can hold nothing.
        if (digits == 0) add(cell, just(1));
        if (digits != all) add(cell, digits == 0 ? just(grid.side()) : digits);
    }
    return text.empty() ? "" : '.' + text;
}

bool has_usual_boxes(Shape shape) { return shape == Shape::of_side(shape.side()); }

bool lacks_boxes(const Variant& variant, Shape shape) {
    return variant.regions || shape.box_height() == 1 || !has_usual_boxes(shape);
}

/// Boxes that a size does not imply are written as regions.
Rule boxes_as_jigsaw(Shape shape) {
    Rule rule{"jigsaw"};
    for (int cell = 0; cell < shape.side() * shape.side(); ++cell)
        rule.numbers.push_back(shape.box(cell / shape.side(), cell % shape.side()) + 1);
    return rule;
}

/// With its regions and diagonals among them.
std::vector<Rule> all_rules(const Variant& variant, Shape shape) {
    const Rulebook rulebook(shape, variant);
    if (shape.side() > max_side_with_rules) {
        throw Error("a grid with rules has at most " + std::to_string(max_side_with_rules) + " rows");
    }
    std::vector<Rule> all = rulebook.all_rules();
    if (!variant.regions && shape.box_height() > 1 && !has_usual_boxes(shape))
        all.insert(all.begin(), boxes_as_jigsaw(shape));
    return all;
}

}  // namespace

std::string write_rule(const Rule& rule, Shape shape) {
    rules::validate(rule, {shape});
    // Only ISS's text can say this, and a line of it may stand among typed rules.
    if (rule.name == "cage" && names_cell_twice(rule)) return in_iss(rule, {shape});
    std::string text = rule.name;
    for (const std::string& word : arguments_of(rule, {shape}, Dialect::plain)) text += ' ' + word;
    return text;
}

std::string write_rules(const Variant& variant, Shape shape) {
    const std::vector<Rule> all = all_rules(variant, shape);
    std::string text = "size " + std::to_string(shape.side()) + (lacks_boxes(variant, shape) ? "\nno-boxes\n" : "\n");
    for (const Rule& rule : all) text += write_rule(rule, shape) + '\n';
    return text;
}

bool needs_rules(const Variant& variant, Shape shape) {
    return variant.diagonals || variant.regions || !variant.rules.empty() || !variant.eliminated.empty() ||
           text::shape_for(shape.side(), 0, {}) != shape;
}

std::string write_puzzle(const Grid& grid, const Variant& variant) {
    check_digits(grid);
    const rules::Board board{grid.shape()};
    const std::string side = std::to_string(grid.side());
    std::string text = ".Shape~" + side + 'x' + side + (lacks_boxes(variant, grid.shape()) ? ".NoBoxes" : "");
    for (const Rule& rule : all_rules(variant, grid.shape())) text += in_iss(rule, board);
    return text + givens_in_iss(grid, variant, board) + '\n';
}

}  // namespace dlx::sudoku
