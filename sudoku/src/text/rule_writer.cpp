// Rules as text: in the plain form, and in that of ISS.

#include "text/rule_writer.hpp"

#include <algorithm>
#include <set>

#include "common/text.hpp"
#include "dlx/sudoku/text.hpp"
#include "grid/checks.hpp"
#include "rules/kinds.hpp"
#include "text/iss_rules.hpp"
#include "text/layouts.hpp"
#include "text/marks.hpp"

namespace dlx::sudoku {
namespace {

using rules::joined_numbers;
using rules::Takes;

/// The figure of each number from 0.
constexpr std::string_view base_36 = "0123456789abcdefghijklmnopqrstuvwxyz";

enum class Dialect { plain, iss };

std::string name_of_index(char letter, int index, Dialect dialect) {
    if (dialect == Dialect::plain) return static_cast<char>(letter | 0x20) + std::to_string(index + 1);
    return index + 1 < std::ssize(base_36) ? std::string{letter, base_36[index + 1]}
                                           : letter + std::to_string(index + 1);
}

std::string name_of_cell(Cell cell, const rules::Board& board, Dialect dialect) {
    return name_of_index('R', board.row(cell), dialect) + name_of_index('C', board.column(cell), dialect);
}

std::string name_of_line(const Cells& line, const rules::Board& board, Dialect dialect) {
    const bool is_row = board.row(line.front()) == board.row(line.back());
    return is_row ? name_of_index('R', board.row(line.front()), dialect)
                  : name_of_index('C', board.column(line.front()), dialect);
}

/// What comes before the cells.
std::vector<std::string> leading_words(const Rule& rule, const rules::Board& board, Dialect dialect) {
    const bool is_iss = dialect == Dialect::iss;
    const std::span<const int> numbers = rule.numbers;
    if (rule.name == "look-and-say") return {joined_numbers(numbers, "")};
    if (is_iss && rule.name == "same-values") return {std::to_string(numbers.size())};
    if (is_iss && rule.name == "sum" && numbers.size() > 1)
        return {std::to_string(numbers[0]) + "_=_" + joined_numbers(numbers.subspan(1), "_")};
    if (is_iss && rule.name.starts_with("contain")) return {joined_numbers(numbers, "_")};
    if (is_iss && rules::kind_of(rule).iss_name == "Indexing") return {rule.name == "row-indexing" ? "R" : "C"};
    if (!is_iss && !rule.pattern.empty()) return {std::string("/").append(rule.pattern) += '/'};
    if (rule.name == "regex") return {text::pattern_key(rule, board.shape)};
    if (rule.name == "automaton") return {text::pattern_key(rule, board.shape), "_"};
    std::vector<std::string> words;
    if (rules::kind_of(rule).takes == Takes::groups) return words;
    for (const int number : numbers) words.push_back(std::to_string(number));
    return words;
}

/// A row or column, and the clues at its two ends.
std::vector<std::string> at_its_end(const Rule& rule, const rules::Board& board, Dialect dialect) {
    std::vector<std::string> words{name_of_line(rule.cells, board, dialect)};
    if (rule.cells.front() > rule.cells.back()) words.emplace_back(dialect == Dialect::plain ? "-" : "");
    words.push_back(std::to_string(rule.numbers.front()));
    if (dialect == Dialect::iss) words.resize(3);
    return words;
}

std::vector<std::string> arguments_of(const Rule& rule, const rules::Board& board, Dialect dialect) {
    const Takes takes = rules::kind_of(rule).takes;
    if (takes == Takes::labels) {
        std::string labels;
        for (const int label : rule.numbers) labels += base_36[label - 1];
        return {labels};
    }
    if (takes == Takes::slope && dialect == Dialect::plain) return {rule.numbers.front() == 1 ? "rising" : "falling"};

    std::vector<std::string> words = leading_words(rule, board, dialect);
    if (takes == Takes::number_and_line) return {words.front(), name_of_line(rule.cells, board, dialect)};
    if (takes == Takes::line_and_ends) return at_its_end(rule, board, dialect);
    for (const Cells& group : takes == Takes::groups ? rules::groups_of(rule) : std::vector<Cells>{rule.cells}) {
        if (takes == Takes::groups && !words.empty() && (dialect == Dialect::plain || rule.name == "equal-sum"))
            words.emplace_back(dialect == Dialect::plain ? "|" : "-");
        for (const Cell cell : group)
            words.insert(takes == Takes::cell_and_digits ? words.begin() : words.end(),
                         name_of_cell(cell, board, dialect));
    }
    if (dialect == Dialect::iss && rule.name == "sum-loop") words.emplace_back("LOOP");
    return words;
}

bool names_cell_twice(const Rule& rule) {
    return std::set(rule.cells.begin(), rule.cells.end()).size() < rule.cells.size();
}

std::string candidates_in_iss(Cell cell, DigitSet digits, const rules::Board& board) {
    std::string text = '~' + name_of_cell(cell, board, Dialect::iss);
    for (int digit = 1; digit <= board.shape.digit_count(); ++digit) {
        if (has_digit(digits, digit)) text += '_' + std::to_string(board.shape.value(digit));
    }
    return text;
}

/// The rules that ISS lacks are the candidates that they leave, or tables of the pairs that they state to a model.
std::string spelt_out_in_iss(const Rule& rule, const rules::Board& board) {
    const rules::Kind& kind = rules::kind_of(rule);
    std::string text;
    if (rule.name == "given" || rule.name == "odd" || rule.name == "even") {
        for (const Cell cell : rule.cells) {
            DigitSet digits = 0;
            Grid trial(board.shape);
            for (Digit& digit = trial.cells()[cell]; ++digit <= board.shape.digit_count();)
                digits |= kind.holds({rule.name, rule.numbers, {cell}}, board, trial) ? just(digit) : 0;
            text += candidates_in_iss(cell, digits, board);
        }
        return '.' + text;
    }
    GridModel model(board.shape, {});
    model.on_pair = [&](Cell one, Cell other, const Suit& suit) {
        text.append(".Pair~").append(text::pair_key(suit, board.shape)).append("~_") += rule.name;
        for (const Cell cell : {one, other}) text.append("~") += name_of_cell(cell, board, Dialect::iss);
    };
    kind.encode(rule, board, model);
    return text;
}

/// A table of pairs that is the same both ways, or that only neighbours obey, stays one rule.
std::string table_in_iss(const Rule& rule, const rules::Board& board) {
    std::string key, mirrored;
    GridModel model(board.shape, {});
    model.on_pair = [&](Cell /*one*/, Cell /*other*/, const Suit& suit) {
        key = text::pair_key(suit, board.shape);
        mirrored = text::pair_key([&](int first, int second) { return suit(second, first); }, board.shape);
    };
    rules::kind_of(rule).encode({rule.name, {}, {0, 0}, rule.pattern}, board, model);
    if (rule.name == "all-pairs" && key != mirrored) return spelt_out_in_iss(rule, board);
    std::string text = '.' + std::string(rules::kind_of(rule).iss_name) + '~' + key + "~_";
    for (const Cell cell : rule.cells) text.append("~") += name_of_cell(cell, board, Dialect::iss);
    return text;
}

std::string in_iss(const Rule& rule, const rules::Board& board) {
    const rules::Kind& kind = rules::kind_of(rule);
    if (kind.iss_name.empty()) return spelt_out_in_iss(rule, board);
    if (kind.iss_name.starts_with("Pair")) return table_in_iss(rule, board);
    // ISS has its own meaning for such a rule that returns to a cell.
    if (rule.name == "greater-than" && names_cell_twice(rule)) {
        std::string pairs;
        for (const auto& [larger, smaller] : board.touching(rule.cells))
            pairs += in_iss({rule.name, {}, {larger, smaller}}, board);
        return pairs;
    }
    // It has no little killer in a corner at the foot.
    const Cell last = board.shape.cell_count() - 1;
    if (rule.name == "little-killer" && (rule.cells[0] == last || rule.cells[0] == last + 1 - board.side()))
        return in_iss({"sum", rule.numbers, board.ray(rule.cells[0], board.inward_diagonal(rule.cells[0]))}, board);
    std::string text = '.' + std::string(kind.iss_name);
    for (const std::string& word : arguments_of(rule, board, Dialect::iss)) text += '~' + word;
    for (const Rule& part : rule.parts) {
        const std::string inner = in_iss(part, board);
        const bool is_one = !part.parts.empty() || std::ranges::count(inner, '.') == 1;
        // A rule that says nothing is a cell with all of its candidates.
        if (inner.empty()) text.append(".") += candidates_in_iss(part.cells[0], ~DigitSet{0}, board);
        if (!inner.empty()) text.append(is_one ? "" : ".And").append(inner) += is_one ? "" : ".End";
    }
    return rule.parts.empty() ? text : text + ".End";
}

std::string givens_in_iss(const Grid& grid, const Variant& variant, const rules::Board& board) {
    const int last = grid.shape().digit_count();
    const std::vector<DigitSet> left = text::digits_left(grid, variant.eliminated);
    std::string text;
    for (Cell cell = 0; cell < left.size(); ++cell) {
        // Two givens at odds are the only way to say that a cell can hold nothing.
        if (left[cell] == 0) text += candidates_in_iss(cell, just(1), board);
        if (left[cell] != digits_from(1, last))
            text += candidates_in_iss(cell, left[cell] == 0 ? just(last) : left[cell], board);
    }
    return text.empty() ? "" : '.' + text;
}

/// A typed choice has no choices within it.
bool can_be_typed(const Rule& rule, bool may_choose = true) {
    return (may_choose || rule.name != "any-of") && (rule.name != "cage" || !names_cell_twice(rule)) &&
           std::ranges::all_of(rule.parts, [](const Rule& part) { return can_be_typed(part, false); });
}

std::string typed(const Rule& rule, const rules::Board& board) {
    std::string text = rule.parts.empty() ? rule.name : "";
    for (const std::string& word : arguments_of(rule, board, Dialect::plain)) text += ' ' + word;
    for (const Rule& part : rule.parts)
        text.append(text.empty() ? "" : rule.name == "any-of" ? " or " : " and ") += typed(part, board);
    return text;
}

/// Such as `9`, `9x9~0-8` or `samurai`.
std::string size_of(Shape shape, Dialect dialect) {
    const char between = dialect == Dialect::iss ? '~' : ' ';
    if (!shape.is_overlapping()) {
        const std::string side = std::to_string(shape.side());
        return (dialect == Dialect::iss ? side + 'x' + side : side) +
               (shape.lowest() == 0 ? between + ("0-" + std::to_string(shape.highest())) : "");
    }
    for (const auto& [name, usual] : text::usual_layouts()) {
        if (usual == shape) return std::string(name);
    }
    std::string corners;
    for (const auto [row, column] : shape.corners())
        (corners += between) += name_of_cell(shape.cell(row, column), {shape}, dialect);
    return corners.substr(1);
}

void add_to_legend(const Rule& rule, const rules::Board& board, bool is_part, std::vector<std::string>& legend) {
    const rules::Kind& kind = rules::kind_of(rule);
    std::string name = rule.name;
    std::string meaning(kind.meaning);
    if (meaning.find('#') != std::string::npos) {
        replace_all(meaning, "#", std::to_string(rule.numbers.front()));
        name.append(" ") += std::to_string(rule.numbers.front());
    }
    if (!rule.pattern.empty() && !is_part) name.append(" ") += rules::ordinal(rule, board);
    if (!rule.pattern.empty()) meaning.append(" /").append(rule.pattern) += '/';
    if (meaning.empty() && !is_part) {
        if (!rule.parts.empty()) name = '?' + rules::ordinal(rule, board);
        meaning = write_rule(rule, board.shape);
    }
    if (!meaning.empty()) legend.push_back(name + ": " + meaning);
    for (const Rule& part : rule.parts) add_to_legend(part, board, true, legend);
}

bool has_usual_boxes(Shape shape) { return shape.box_height() == Shape::of_side(shape.digit_count()).box_height(); }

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
    if (shape.digit_count() > max_side_with_rules) {
        throw Error("a grid with rules has at most " + std::to_string(max_side_with_rules) + " rows");
    }
    std::vector<Rule> all = rulebook.all_rules();
    if (!variant.regions && shape.box_height() > 1 && !has_usual_boxes(shape))
        all.insert(all.begin(), boxes_as_jigsaw(shape));
    return all;
}

}  // namespace

std::vector<std::string> text::legend_of(const Rulebook& rulebook) {
    std::vector<std::string> legend;
    if (rulebook.shape().lowest() == 0)
        legend.push_back("digits: they run from 0 to " + std::to_string(rulebook.shape().highest()));
    for (const std::span<const Rule> some : {rulebook.diagonals(), rulebook.rules()}) {
        for (const Rule& rule : some) add_to_legend(rule, rulebook.board(), false, legend);
    }
    std::set<std::string> seen;
    std::erase_if(legend, [&](const std::string& line) { return !seen.insert(line).second; });
    return legend;
}

std::vector<DigitSet> text::digits_left(const Grid& grid, std::span<const Placement> eliminated) {
    std::vector<DigitSet> left;
    for (const Digit given : grid.cells())
        left.push_back(given == 0 ? digits_from(1, grid.shape().digit_count()) : just(given));
    for (const auto [cell, digit] : eliminated) left[cell] &= ~just(digit);
    return left;
}

std::string write_rule(const Rule& rule, Shape shape) {
    rules::validate(rule, {shape});
    // A line of ISS's text may stand among typed rules.
    return can_be_typed(rule) ? typed(rule, {shape}) : in_iss(rule, {shape});
}

std::string write_rules(const Variant& variant, Shape shape) {
    const std::vector<Rule> all = all_rules(variant, shape);
    std::string text = (shape.is_overlapping() ? "shape " : "size ") + size_of(shape, Dialect::plain) +
                       (lacks_boxes(variant, shape) ? "\nno-boxes\n" : "\n");
    for (const Rule& rule : all) text += write_rule(rule, shape) + '\n';
    return text;
}

bool needs_rules(const Variant& variant, Shape shape) {
    return variant.diagonals || variant.regions || !variant.rules.empty() || !variant.eliminated.empty() ||
           text::shape_for(shape.side(), 0, {}) != shape;
}

std::string write_puzzle(const Grid& grid, const Variant& variant) {
    check_digits(grid);
    const rules::Board board{grid.shape(), variant.rules};
    std::string text =
        ".Shape~" + size_of(grid.shape(), Dialect::iss) + (lacks_boxes(variant, grid.shape()) ? ".NoBoxes" : "");
    for (const Rule& rule : all_rules(variant, grid.shape())) text += in_iss(rule, board);
    return text + givens_in_iss(grid, variant, board) + '\n';
}

}  // namespace dlx::sudoku
