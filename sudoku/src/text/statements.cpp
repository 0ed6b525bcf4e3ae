#include "text/statements.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "common/text.hpp"
#include "text/iss_rules.hpp"
#include "text/layouts.hpp"
#include "text/marks.hpp"
#include "text/words.hpp"

namespace dlx::sudoku::text {
namespace {

using rules::Takes;

bool is_either_case(char character, char lower) { return is_letter(character) && (character | 0x20) == lower; }

/// How much of the start of `text` is the letter and then a row's or column's number, or else 0.
std::size_t index_length(std::string_view text, char letter) {
    if (text.size() < 2 || !is_either_case(text[0], letter)) return 0;
    if (is_letter(text[1])) return 2;
    const std::size_t end = std::min(text.find_first_not_of("0123456789", 1), text.size());
    return end > 1 ? end : 0;
}

/// Of such as `r3` or `Cb`, from 0.
int index_in(std::string_view text) {
    return is_letter(text[1]) ? 9 + static_cast<int>(letter_rank(text[1]))
                              : to_number<int>(text.substr(1)).value_or(0) - 1;
}

/// The name of a usual one, or the top left cell of each grid.
std::optional<Shape> layout_in(const std::vector<std::string>& words) try {
    for (const auto& [name, shape] : usual_layouts()) {
        if (words.size() == 1 && folded(words[0]) == folded(name)) return shape;
    }
    if (words.empty() || !std::ranges::all_of(words, is_cell)) return std::nullopt;
    std::vector<Corner> corners;
    corners.reserve(words.size());
    for (const std::string& word : words) corners.push_back({place_in(word).first, place_in(word).second});
    return Shape::overlapping(corners);
} catch (const Error&) {
    return std::nullopt;
}

/// Such as `9`, `9x9` or `9 x 9`, and then perhaps the digits: `0-8`, `1-9` or their number.
std::optional<Shape> size_in(const Statement& statement) {
    if (const std::optional<Shape> layout = layout_in(statement.arguments)) return layout;
    std::vector<std::string> words = statement.arguments;
    const bool has_digits = words.size() == 4 || (words.size() == 2 && (statement.is_iss || words[1].find('-') == 1));
    const std::string digits = has_digits ? words.back() : "";
    if (has_digits) words.pop_back();
    std::string size = words.size() == 1 ? folded(words[0]) : "";
    if (words.size() == 3 && folded(words[1]) == "x") size = words[0] + 'x' + words[2];
    replace_all(size, "×", "x");
    const std::size_t cross = size.find('x');
    const int side = to_number<int>(size.substr(0, cross)).value_or(0);
    const bool is_square = cross == std::string::npos || to_number<int>(size.substr(cross + 1)) == side;
    if (!is_square || side < 1 || side > max_side_with_rules) return std::nullopt;
    if (digits == "0-" + std::to_string(side - 1)) return Shape::of_side(side).from_zero();
    const bool is_usual = digits.empty() || digits == std::to_string(side) || digits == "1-" + std::to_string(side);
    return is_usual ? std::optional(Shape::of_side(side)) : std::nullopt;
}

/// Where 0 is a digit, a grid is in doubt unless it was read so.
void count_from_zero(Puzzle& puzzle, std::size_t line) {
    const bool is_blank = puzzle.grid.filled_count() == 0 && puzzle.eliminated.empty();
    if (!is_blank && puzzle.layout.alphabet != Alphabet::from_zero)
        throw ReadError(line,
                        "with digits from 0, a grid has a character for each cell and stands right under its size");
    puzzle.grid = Grid(puzzle.grid.shape().from_zero(), {puzzle.grid.cells().begin(), puzzle.grid.cells().end()});
    puzzle.layout.alphabet = Alphabet::from_zero;
}

bool is_clue(const rules::Kind& kind) {
    return kind.takes == Takes::number_and_line || kind.takes == Takes::line_and_ends ||
           kind.takes == Takes::number_and_cell || kind.takes == Takes::cell_and_digits;
}

/// The shape whose boxes the regions are, if there is one.
std::optional<Shape> boxes_of(const std::vector<int>& regions, int side) {
    const int width = static_cast<int>(std::count(regions.begin(), regions.begin() + side, regions.front()));
    if (side % width != 0) return std::nullopt;
    const Shape shape(side / width, width);
    for (int cell = 0; cell < side * side; ++cell) {
        if (regions[cell] != shape.box(cell / side, cell % side) + 1) return std::nullopt;
    }
    return shape;
}

/// Calls `work`, and blames its errors on a line.
void blaming(std::size_t line, const auto& work) {
    try {
        work();
    } catch (const Error& error) {
        throw ReadError(line, error.what());
    }
}

/// The size may stand anywhere, so it is settled first.
Shape shape_in(std::span<const Statement> statements, std::optional<Shape> known) {
    std::optional<Shape> first;
    for (const Statement& statement : statements) {
        if (!is_size(statement)) continue;
        blaming(statement.line, [&] {
            const std::optional<Shape> stated = size_in(statement);
            if (!stated && std::ranges::any_of(statement.arguments, is_cell))
                throw Error("each grid of a layout starts where a box does, as at r1c1, r1c4 and so on up to r46c46");
            if (!stated) {
                throw Error(statement.name + " takes the size of a square grid, from 1 to " +
                            std::to_string(max_side_with_rules) +
                            ", and for digits from 0 their range, as in 0-8; or a layout, such as samurai");
            }
            if (!known) known = stated;
            if (stated->side() != known->side()) {
                throw Error("the size is " + std::to_string(stated->side()) + " here, and " +
                            std::to_string(known->side()) + " elsewhere");
            }
            if ((stated->is_overlapping() || known->is_overlapping()) && stated != known)
                throw Error("the grid has another layout, or does not stand right under this one");
            if (first.value_or(*stated) != *stated) throw Error("this size has other digits than the first");
            if (stated->lowest() == 0) known = known->from_zero();
            first = stated;
        });
    }
    if (known && known->digit_count() > max_side_with_rules) {
        throw ReadError(statements.front().line,
                        "a grid with rules has at most " + std::to_string(max_side_with_rules) + " rows");
    }
    return known.value_or(Shape());
}

/// Adds statements to a puzzle whose size is settled. Its functions throw `Error`.
class PuzzleBuilder {
public:
    explicit PuzzleBuilder(Puzzle puzzle)
        : puzzle_(std::move(puzzle)),
          candidates_(board_.shape.cell_count(), digits_from(1, board_.shape.digit_count())) {}

    void add(const Statement& statement) {
        if (is_size(statement) || is_mention(statement)) return;
        if (nesting_of(statement) > 0) return open(statement);
        if (nesting_of(statement) < 0) return close();
        // The rules of one statement are one choice.
        const bool is_choice = board_.is_choice;
        if (is_choice) open({statement.line, "And"});
        for (const Statement& typed : statement.is_iss ? as_typed(statement, board_.shape) : Statements{statement})
            add_typed(typed);
        if (is_choice) close();
    }

    Puzzle finish(std::optional<Shape> asked) {
        if (!open_.empty()) throw ReadError(opened_at_, "this Or or And has no End");
        for (Cell cell = 0; cell < candidates_.size(); ++cell) set_cell(cell);
        if (has_boxes_ && board_.shape.box_height() > 1) return std::move(puzzle_);
        std::vector<Rule>& all = puzzle_.rules;
        if (const auto jigsaw = std::ranges::find(all, "jigsaw", &Rule::name); jigsaw != all.end()) {
            const std::optional<Shape> boxes = boxes_of(jigsaw->numbers, board_.side());
            if (boxes && asked.value_or(*boxes) == *boxes) {
                set_boxes(*boxes);
            } else {
                puzzle_.regions = Grid(Shape::of_side(board_.side()), {jigsaw->numbers.begin(), jigsaw->numbers.end()});
            }
            all.erase(jigsaw);
        } else if (!puzzle_.regions) {
            set_boxes({1, board_.side()});
        }
        return std::move(puzzle_);
    }

private:
    void set_boxes(Shape shape) {
        puzzle_.grid = Grid(board_.shape.lowest() == 0 ? shape.from_zero() : shape,
                            {puzzle_.grid.cells().begin(), puzzle_.grid.cells().end()});
    }

    void add_typed(const Statement& statement) {
        const std::string name = folded(statement.name);
        if (name == "given" || name == "givens") return add_givens(statement.arguments);
        if (name == "noboxes") {
            if (!statement.arguments.empty() || !open_.empty()) throw Error("no-boxes takes nothing, and is no choice");
            if (board_.shape.is_overlapping()) throw Error("no-boxes needs a single grid");
            has_boxes_ = false;
            return;
        }
        const rules::Kind* const kind = kind_named(name);
        if (kind == nullptr) throw Error("the rule " + quote(statement.name) + " is not supported");
        for (Rule& rule : rules_in(*kind, statement.arguments)) {
            rules::validate(rule, board_);
            if (kind->name == (statement.is_iss ? "greater-than" : "cage")) rules::require_distinct_cells(rule, board_);
            if (statement.is_iss && open_.empty()) refuse_second_clue(*kind, rule);
            place(std::move(rule));
        }
    }

    void open(const Statement& statement) {
        constexpr std::size_t deepest = 32;
        if (open_.size() == deepest) throw Error("the rules are nested too deeply");
        if (open_.empty()) opened_at_ = statement.line;
        open_.push_back({statement.name == "Or" ? "any-of" : "all-of"});
        board_.is_choice = true;
    }

    void close() {
        if (open_.empty()) throw Error("this End closes no Or or And");
        Rule rule = std::move(open_.back());
        open_.pop_back();
        board_.is_choice = !open_.empty();
        rules::validate(rule, board_);
        place(rule.parts.size() == 1 ? std::move(rule.parts.front()) : std::move(rule));
    }

    void place(Rule rule) {
        if (rule.name == (open_.empty() ? "all-of" : open_.back().name)) {
            for (Rule& part : rule.parts) place(std::move(part));
        } else if (rule.name == "given" && open_.empty()) {
            DigitSet digits = 0;
            for (const int number : rule.numbers) digits |= just(number - board_.shape.value(0));
            candidates_[rule.cells.front()] &= digits;
        } else {
            (open_.empty() ? puzzle_.rules : open_.back().parts).push_back(std::move(rule));
        }
    }

    void refuse_second_clue(const rules::Kind& kind, const Rule& rule) const {
        const auto is_rival = [&](const Rule& other) {
            return other.name == rule.name && other.cells == rule.cells && other != rule;
        };
        if (is_clue(kind) && std::ranges::any_of(puzzle_.rules, is_rival))
            throw Error("this " + rule.name + " stands in the place of another, which ISS would drop; remove one");
    }

    void set_cell(Cell cell) {
        Digit& given = puzzle_.grid.cells()[cell];
        for (Digit digit = 1, last = board_.shape.digit_count(); digit <= last && given == 0; ++digit) {
            if (candidates_[cell] == just(digit)) given = digit;
        }
        for (Digit digit = 1, last = board_.shape.digit_count(); digit <= last; ++digit) {
            if (!has_digit(candidates_[cell], digit) && (given == 0 || given == digit)) {
                puzzle_.eliminated.push_back({cell, digit});
            }
        }
    }

    [[nodiscard]] Error outside(std::string_view word) const {
        if (board_.shape.is_overlapping()) return Error{quote(word) + " lies outside the grids"};
        const std::string side = std::to_string(board_.side());
        return Error{quote(word) + " lies outside the " + side + "x" + side + " grid"};
    }

    [[nodiscard]] Cell cell_in(std::string_view word) const {
        const auto [row, column] = place_in(word);
        if (!board_.has(row, column)) throw outside(word);
        return board_.cell(row, column);
    }

    [[nodiscard]] Cells line_in(std::string_view word) const {
        const int index = index_in(word);
        if (!board_.has(index, index)) throw outside(word);
        return is_either_case(word[0], 'r') ? board_.ray(board_.cell(index, 0), {0, 1}) : board_.ray(index, {1, 0});
    }

    static int number_in(std::string_view word) {
        if (const std::optional<int> number = to_number<int>(word)) return *number;
        if (may_be_range(word)) throw Error(quote(word) + " could be two cells or a range; name each cell");
        throw Error(quote(word) +
                    (is_integer(word) ? " is too large" : " is neither a whole number nor a cell such as r1c3"));
    }

    /// Each cell is followed by its digit, or by its candidates.
    void add_givens(std::span<const std::string> words) {
        while (!words.empty()) {
            if (!is_cell(words.front())) throw Error(quote(words.front()) + " is not a cell such as r1c3");
            Rule given{"given", {}, {cell_in(words.front())}};
            for (words = words.subspan(1); !words.empty() && !is_cell(words.front()); words = words.subspan(1)) {
                const int digit = given.numbers.emplace_back(number_in(words.front()));
                if (digit >= board_.shape.lowest() && digit <= board_.shape.highest()) continue;
                throw Error("digit " + words.front() + " is not between " + std::to_string(board_.shape.lowest()) +
                            " and " + std::to_string(board_.shape.highest()));
            }
            if (given.numbers.empty())
                throw Error(rules::cell_name(given.cells[0], board_.shape) + " is given no digit");
            place(std::move(given));
        }
    }

    [[nodiscard]] std::vector<Rule> rules_in(const rules::Kind& kind, std::span<const std::string> words) const {
        Rule rule{std::string(kind.name)};
        if (kind.takes == Takes::labels) return {with_labels(rule, words)};
        if (kind.takes == Takes::slope) return with_slopes(rule, words);
        if (kind.takes == Takes::line_and_ends) return with_ends(rule, words);
        if (kind.takes == Takes::groups) return {with_groups(rule, words)};
        for (const std::string& word : words) {
            if (is_pattern(word) && rule.pattern.empty()) {
                rule.pattern = word.substr(1, word.size() - 2);
            } else if (kind.name == "look-and-say" && is_digits(word)) {
                for (const char figure : word) rule.numbers.push_back(figure - '0');
            } else if (kind.takes == Takes::number_and_line && is_line_name(word) && rule.cells.empty()) {
                rule.cells = line_in(word);
            } else if (is_cell(word)) {
                rule.cells.push_back(cell_in(word));
            } else {
                rule.numbers.push_back(number_in(word));
            }
        }
        if (rule.numbers.empty() && kind.usual_number) rule.numbers = {*kind.usual_number};
        return {rule};
    }

    [[nodiscard]] Rule with_groups(Rule rule, std::span<const std::string> words) const {
        rule.numbers = {0};
        for (const std::string& word : words) {
            if (word != "|" && !is_cell(word)) throw Error(quote(word) + " is neither a | nor a cell such as r1c3");
            if (word != "|") rule.cells.push_back(cell_in(word));
            word == "|" ? rule.numbers.push_back(0) : void(++rule.numbers.back());
        }
        return rule;
    }

    [[nodiscard]] Rule with_labels(Rule rule, std::span<const std::string> words) const {
        // ISS's older links have the size first.
        const std::string side = std::to_string(board_.side());
        if (words.size() == 2 && words[0] == side + 'x' + side) words = words.subspan(1);
        std::string seen;
        for (const std::string& word : words) {
            for (const char label : word) {
                if (seen.find(label) == std::string::npos) seen += label;
                rule.numbers.push_back(static_cast<int>(seen.find(label)) + 1);
            }
        }
        return rule;
    }

    static std::vector<Rule> with_slopes(Rule rule, std::span<const std::string> words) {
        if (words.empty()) return {{rule.name, {1}}, {rule.name, {-1}}};
        for (const std::string& word : words) {
            const int slope = folded(word) == "rising" ? 1 : to_number<int>(word).value_or(0);
            rule.numbers.push_back(folded(word) == "falling" ? -1 : slope);
        }
        return {rule};
    }

    /// The second number is for the far end. A dash, or nothing, stands for no clue.
    [[nodiscard]] std::vector<Rule> with_ends(const Rule& blank, std::span<const std::string> words) const {
        std::vector<std::string> clues(words.begin(), words.end());
        const auto line = std::ranges::find_if(words, is_line_name);
        std::vector<Rule> found;
        if (std::erase_if(clues, is_line_name) == 1 && clues.size() <= 2) {
            Cells cells = line_in(*line);
            for (const std::string& clue : clues) {
                if (!clue.empty() && clue != "-") found.push_back({blank.name, {number_in(clue)}, cells});
                std::ranges::reverse(cells);
            }
        }
        if (found.empty())
            throw Error(blank.name + " takes a row or column, such as r3, and a number for one end or both");
        return found;
    }

    Puzzle puzzle_;
    rules::Board board_{puzzle_.grid.shape()};
    std::vector<DigitSet> candidates_;
    bool has_boxes_ = true;
    std::vector<Rule> open_;  // Each `any-of` or `all-of` that still lacks its end.
    std::size_t opened_at_ = 0;
};

/// A title may speak of the rules that its puzzle has.
void check_mention(const Statement& mention, const Puzzle& puzzle) {
    const std::string& rule = mention.arguments[1];
    if (rule == "boxes") {
        const int height = to_number<std::int16_t>(mention.arguments[0]).value_or(0);
        const int width = to_number<std::int16_t>(mention.arguments[2]).value_or(0);
        if (height * width != puzzle.grid.side() || height == puzzle.grid.shape().box_height()) return;
        throw ReadError(mention.line, "this speaks of other boxes than the grid shows", ReadError::Kind::unknown_boxes);
    }
    if (rule.starts_with("shape ") && stated_shape(*typed_statements(rule, mention.line)) == puzzle.grid.shape())
        return;
    const auto is_meant = [&](const Rule& other) {
        return other.name == rule || (rule == "white-dot" && other.name == "black-dot") ||
               (rule == "x" && other.name == "v") || (rule == "cage" && other.name == "sum");
    };
    if ((rule == "jigsaw" && puzzle.regions) || std::ranges::any_of(puzzle.rules, is_meant)) return;
    const std::string word = quote(mention.arguments[0]);
    throw ReadError(mention.line, (rule.empty() ? "the rule " + word + " is not supported"
                                                : word + " names a rule that the puzzle does not state; write it as '" +
                                                      rule + "' on a line of its own") +
                                      "; if it is only a note, put a # before it");
}

}  // namespace

bool is_size(const Statement& statement) { return is_named(statement.name, {"size", "shape"}); }

int nesting_of(const Statement& statement) {
    if (!statement.arguments.empty()) return 0;
    return statement.name == "Or" || statement.name == "And" ? 1 : statement.name == "End" ? -1 : 0;
}

std::optional<Shape> stated_shape(std::span<const Statement> statements) {
    const auto size = std::ranges::find_if(statements, is_size);
    return size == statements.end() ? std::nullopt : size_in(*size);
}

std::vector<int> labels_in(std::span<const std::string_view> words) {
    const bool is_word_a_cell =
        words.size() > 3 && std::ranges::all_of(words, [](std::string_view word) { return word.size() <= 2; });
    std::vector<int> labels;
    for (const std::string_view word : words) {
        if (is_word_a_cell) labels.push_back(word.size() == 1 ? word[0] : first_number * word[0] + word[1]);
        if (!is_word_a_cell) labels.insert(labels.end(), word.begin(), word.end());
    }
    return labels;
}

Statements regions_of(const std::vector<int>& labels, std::size_t line) {
    std::map<int, char> names;
    std::string written;
    for (const int label : labels) written += names.emplace(label, static_cast<char>('0' + names.size())).first->second;
    return {
        {line, "size", {std::to_string(whole_root(labels.size()))}}, {line, "no-boxes"}, {line, "jigsaw", {written}}};
}

std::pair<int, int> place_in(std::string_view cell) {
    const std::size_t middle = index_length(cell, 'r');
    return {index_in(cell.substr(0, middle)), index_in(cell.substr(middle))};
}

std::string place_key(int row, int column) { return std::to_string(row) + ',' + std::to_string(column); }

void add_facts(const Statement& statement, std::map<std::string, std::string>& facts) {
    const std::vector<std::string>& words = statement.arguments;
    const rules::Kind* const kind = kind_named(statement.name);
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (!is_place(words[at])) continue;
        const std::string place = is_cell(words[at]) ? std::apply(place_key, place_in(words[at])) : folded(words[at]);
        const bool has_one_digit = at + 1 < words.size() && (at + 2 == words.size() || is_place(words[at + 2]));
        if (folded(statement.name) == "given")
            facts[has_one_digit ? place : "candidates " + place] = has_one_digit ? words[at + 1] : "";
        if (kind != nullptr && kind->name == "cage") facts["cage " + place];
        if (kind != nullptr && is_clue(*kind) && at > 0) facts[std::string(kind->name) + place] = words[0];
    }
}

bool starts_with_cell(std::string_view word) {
    const std::string_view cell = word.substr(0, cell_length(word));
    return std::ranges::any_of(cell, is_figure) || (!cell.empty() && cell[1] >= 'a' && cell[2] == 'C');
}

std::size_t cell_length(std::string_view text) {
    const std::size_t row = index_length(text, 'r');
    const std::size_t column = row == 0 ? 0 : index_length(text.substr(row), 'c');
    return column == 0 ? 0 : row + column;
}

bool is_line_name(std::string_view word) {
    return !word.empty() && std::max(index_length(word, 'r'), index_length(word, 'c')) == word.size();
}

bool may_be_range(std::string_view word) {
    const std::size_t dash = cell_length(word);
    if (dash == 0 || !word.substr(dash).starts_with('-') || !is_cell(word.substr(dash + 1))) return false;
    const auto [top, left] = place_in(word.substr(0, dash));
    const auto [bottom, right] = place_in(word.substr(dash + 1));
    return std::abs(std::int64_t{top} - bottom) > 1 || std::abs(std::int64_t{left} - right) > 1;
}

Puzzle puzzle_of(std::span<const Statement> statements, std::optional<Puzzle> grid, const ReadSettings& settings) {
    const auto is_rule = [](const Statement& statement) { return !is_mention(statement); };
    Puzzle puzzle = grid ? std::move(*grid) : Puzzle();
    if (std::ranges::any_of(statements, is_rule)) {
        const Shape shape = shape_in(statements, grid ? puzzle.grid.shape() : settings.shape);
        const std::size_t line =
            std::min(std::ranges::find_if(statements, is_rule)->line, grid ? puzzle.line : SIZE_MAX);
        if (!grid) puzzle = empty_puzzle(shape, line);
        if (shape.lowest() == 0) count_from_zero(puzzle, line);
        PuzzleBuilder builder(std::move(puzzle));
        for (const Statement& statement : statements) blaming(statement.line, [&] { builder.add(statement); });
        puzzle = builder.finish(settings.shape);
        puzzle.line = line;
    }
    for (const Statement& statement : statements) {
        if (is_mention(statement)) check_mention(statement, puzzle);
    }
    if (!grid && std::ranges::none_of(statements, is_rule))
        throw ReadError(statements.front().line, "this title stands above no puzzle");
    return puzzle;
}

}  // namespace dlx::sudoku::text
