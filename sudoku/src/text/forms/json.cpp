// JSON, or a list as Python prints it, in which a puzzle is a string or an array of rows.

#include <algorithm>
#include <string>
#include <vector>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// A grid, written again as one line, under the last key of its object.
struct Value {
    std::string text;
    std::string key;
    std::size_t object = 0;
};

/// Gathers the grids of a text. Nothing but brackets and keys matters for that, so any fragment will do.
class Gatherer {
public:
    explicit Gatherer(std::string_view text) {
        while (!text.empty()) text.remove_prefix(take_token(text));
        if (in_array_ && std::ranges::count_if(row_, is_grid) > 1) close_row();
    }

    /// Of each object, those under its first key that is not the solution's, or else under that.
    [[nodiscard]] std::vector<std::string> puzzles() const {
        std::vector<std::string> texts;
        for (auto first = values_.begin(), last = first; first != values_.end(); first = last) {
            last =
                std::find_if(first, values_.end(), [&](const Value& value) { return value.object != first->object; });
            const auto other = std::find_if(first, last, [](const Value& value) { return !names_solution(value.key); });
            const std::string& key = (other == last ? first : other)->key;
            for (const Value& value : std::span(first, last)) {
                if (value.key == key) texts.push_back(value.text);
            }
        }
        return texts;
    }

private:
    std::size_t take_token(std::string_view text) {
        const char first = text.front();
        const bool is_string = first == '"' || first == '\'';
        if (!is_string && is_separator(first)) {
            take_punctuation(first);
            return 1;
        }
        const std::size_t end =
            std::min(is_string ? text.find(first, 1) : text.find_first_of(",:[]{} \t"), text.size());
        const std::string_view token = is_string ? text.substr(1, end - 1) : text.substr(0, end);
        const std::size_t size = std::min(end + (is_string ? 1 : 0), text.size());
        if (trim(text.substr(size)).starts_with(':')) {
            key_ = token;
            in_array_ = false;
        } else if (in_array_) {
            row_.push_back(token.empty() || token == "None" ? "." : token);
        } else if (is_string && (is_grid(token) || (is_named(key_, {"puzzle", "quiz"}) && looks_like_puzzle(token)))) {
            add(std::string(token));
        }
        return size;
    }

    void take_punctuation(char sign) {
        if (sign == '{') ++object_;
        if (sign == ']') in_array_ ? close_row() : close_rows();
        if (sign == '[' || sign == ']' || sign == '{' || sign == '}') {
            if (sign != '[' && (sign != ']' || !in_array_)) rows_.clear();
            in_array_ = sign == '[';
            row_.clear();
        }
    }

    /// An innermost array holds puzzles, the rows of one, or cells.
    void close_row() {
        if (row_.empty()) return;
        const bool are_rows =
            row_.size() >= shortest_row && row_.size() <= max_compact_side && row_.front().size() == row_.size();
        if (const std::size_t grids = are_rows ? 0 : std::ranges::count_if(row_, is_grid); grids != 0) {
            // In a list of puzzles anything else is a bad one, but a record has other things beside its puzzle.
            for (const std::string_view text : row_) {
                if (2 * grids > row_.size() || is_grid(text)) add(std::string(text));
            }
            return;
        }
        std::string text;
        for (const std::string_view part : row_) text.append(part).append(are_rows ? "" : " ");
        if (!classify(text).is(Line::Kind::title)) {
            if (are_rows || (rows_.empty() && !key_.empty() && row_.size() == 81)) return add(text);
            rows_.push_back(text);
        }
    }

    /// An array of arrays of cells is one grid, unless each of them is one.
    void close_rows() {
        const std::size_t width = rows_.empty() ? 0 : split(rows_.front()).size();
        if (width >= shortest_puzzle && width != rows_.size() && whole_root(width) != 0) {
            for (const std::string& row : rows_) add(row);
            return;
        }
        std::string text;
        for (const std::string& row : rows_) text += row;
        if (width * rows_.size() >= shortest_puzzle && rows_.size() > 1) add(text);
    }

    /// Dates and keys look like short puzzles, but have not their size.
    static bool is_grid(std::string_view text) {
        if (text.size() < shortest_puzzle) return false;
        const Line line = classify(text);
        return (line.is(Line::Kind::puzzle) || line.is(Line::Kind::row)) && line.marks.size() >= shortest_puzzle &&
               (line.marks.size() > 64 ||
                (whole_root(line.marks.size()) != 0 && text.find('-') == std::string_view::npos));
    }

    void add(std::string text) { values_.push_back({std::move(text), key_, object_}); }

    std::vector<Value> values_;
    std::string key_;
    std::size_t object_ = 0;
    bool in_array_ = false;
    Words row_;
    std::vector<std::string> rows_;
};

/// How many lines an array takes that is printed with a bracket or a cell on each, or 0 if there is none here.
std::size_t tall_array_height(Lines& lines) {
    constexpr std::size_t most = 20'000;
    constexpr std::ptrdiff_t deepest = 2;
    std::ptrdiff_t depth = 0;
    for (std::size_t height = 0; height < most; ++height) {
        const std::string_view text = trim(lines.peek(height).body());
        const bool is_cell = text.size() <= 5 && words_of(text).size() <= 1;
        if (height == 0 ? !text.ends_with('[') : text.empty() || !is_cell) return 0;
        depth += height == 0 ? 1 : std::ranges::count(text, '[') - std::ranges::count(text, ']');
        if (depth <= 0 || depth > deepest) return depth <= 0 ? height + 1 : 0;
    }
    return 0;
}

/// The line, if it has a bracket with no puzzle before it. One from the middle of an array gets a bracket, unless its
/// second string is full, as the solution in a row of CSV is.
std::string json_in(const Line& line) {
    const std::string_view text = trim(line.text);
    const std::size_t start = std::min(text.find_first_of("[{"), text.size());
    const Words before = words_of(text.substr(0, start));
    if (std::ranges::none_of(before, looks_like_puzzle)) return std::string(start == text.size() ? "" : text);
    const bool is_middle = (text.starts_with('"') || text.starts_with('\'')) &&
                           (text.ends_with(',') || text.find(']') != std::string_view::npos) && before.size() > 1 &&
                           before[1].size() == before[0].size() &&
                           before[1].find_first_of(".0") != std::string_view::npos;
    return is_middle ? '[' + std::string(text) : "";
}

bool is_its_puzzle(const Line& line, std::string_view text) {
    return line.is(Line::Kind::puzzle) && std::ranges::equal(line.marks, text);
}

}  // namespace

/// A lone string or array of cells is a line, with its remark, and arrays that take a line each are a block.
bool is_json(Source& source) {
    const Line& line = source.lines.peek();
    if (line.text.find_first_of("[\"'") == std::string::npos) return false;
    if (tall_array_height(source.lines) > shortest_puzzle) return true;
    const std::vector<std::string> puzzles = Gatherer(json_in(line)).puzzles();
    return puzzles.size() == 1 ? !is_its_puzzle(line, puzzles.front()) : !puzzles.empty();
}

void read_json(Source& source) {
    const std::vector<Line> lines = source.lines.take(std::max<std::size_t>(tall_array_height(source.lines), 1));
    std::string text = json_in(lines.front());
    for (const Line& line : std::span(lines).subspan(1)) text += ' ' + line.text;
    std::vector<std::string> puzzles = Gatherer(text).puzzles();
    if (puzzles.empty()) puzzles.push_back(text);
    for (const std::string& puzzle : puzzles) {
        source.try_add([&] { return parse_embedded(puzzle, lines.front().number, source.settings); });
    }
}

}  // namespace dlx::sudoku::text
