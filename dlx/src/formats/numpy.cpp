// A matrix in brackets: JSON, or else Python as it is typed or as NumPy prints it.

#include <optional>
#include <string>
#include <utility>

#include "common/json.hpp"
#include "formats/builder.hpp"
#include "formats/cells.hpp"
#include "formats/readers.hpp"
#include "formats/words.hpp"

namespace dlx::formats {
namespace {

constexpr std::string_view numpy_marks = "[](),=";

/// Makes options of rows, cell by cell.
class BracketedRows {
public:
    void add_cell(std::string_view cell) {
        if (cell.starts_with("...")) refuse_ellipsis();
        const std::optional<bool> held = cell.empty() ? std::nullopt : bit(cell);
        if (!held) throw Error(quote(cell) + " in column " + std::to_string(width_ + 1) + " is not 0 or 1");
        if (*held) builder_.add_use(static_cast<Item>(width_));
        ++width_;
    }

    void end_row(std::size_t line) {
        if (width_ == 0) throw Error("this row has no cells");
        if (builder_.problem().option_count() == 0) builder_.add_numbered_items(width_);
        if (width_ != builder_.problem().item_count()) {
            throw Error("this row has " + std::to_string(width_) + " cells, but the first has " +
                        std::to_string(builder_.problem().item_count()));
        }
        builder_.end_option(line);
        width_ = 0;
    }

    [[noreturn]] static void refuse_ellipsis() {
        throw Error(
            "this print is elided, so '...' stands for cells that are lost; write all of them with numpy.savetxt");
    }

    ReadResult finish() { return builder_.finish(); }

private:
    Builder builder_{Format::numpy};
    std::size_t width_ = 0;
};

/// Nothing if the text is not JSON.
std::optional<ReadResult> read_json_rows(TextLines& lines) {
    const std::string_view text = lines.rest();
    BracketedRows rows;
    const auto line_of = [&](std::size_t offset) {
        while (text.size() - lines.rest().size() < offset && lines.next()) continue;
        return lines.number();
    };
    const auto add = [&](std::string_view cell, std::size_t offset) {
        line_of(offset);
        rows.add_cell(cell);
    };
    if (!Json::read_rows(text, add, [&](std::size_t offset) { rows.end_row(line_of(offset)); })) return std::nullopt;
    return rows.finish();
}

void expect(Words& words, std::string_view mark) {
    if (words.take(mark)) return;
    if (words.peek().starts_with("...")) BracketedRows::refuse_ellipsis();
    throw Error(words.at_end() ? "the file ends where " + quote(mark) + " should be"
                               : "expected " + quote(mark) + ", not " + quote(words.peek()));
}

/// Takes what may come before the brackets, as in `A = np.array(`. Returns whether that opens a call.
bool take_preface(Words& words) {
    for (int names = 0; names < 2 && words.peek() != "["; ++names) {
        const std::string_view name = words.next();
        if (words.take("=")) continue;
        if (!words.take("(")) throw Error("a NumPy matrix starts with '[['");
        if (ignorable::mentions(name, "array asarray matrix mat tensor dataframe")) return true;
        throw Error(quote(name) + " may change the matrix; give its result instead");
    }
    return false;
}

/// As in 1, '1', np.int64(1) or np.True_.
std::string_view take_cell(Words& words) {
    std::string_view cell = words.name("a cell or ']'");
    if (cell.starts_with("np.") && words.take("(")) {
        cell = words.name("a cell");
        expect(words, ")");
    }
    if (cell == "np.True_" || cell == "np.False_") return cell == "np.True_" ? "1" : "0";
    const bool in_quotes = cell.size() > 2 && (cell[0] == '"' || cell[0] == '\'') && cell.back() == cell[0];
    return in_quotes ? cell.substr(1, cell.size() - 2) : cell;
}

}  // namespace

bool may_be_numpy(TextLines lines) {
    Words words(lines, "#", numpy_marks);
    constexpr int longest_preface = 4;
    for (int taken = 0; taken < longest_preface && words.peek() != "["; ++taken) words.next();
    return words.take("[") && (words.take("[") || words.take("("));
}

ReadResult read_numpy(TextLines& lines) {
    const TextLines top = lines;
    if (std::optional<ReadResult> result = read_json_rows(lines)) return std::move(*result);
    lines = top;
    BracketedRows rows;
    Words words(lines, "#", numpy_marks);
    const bool is_call = take_preface(words);
    expect(words, "[");
    do {
        const bool is_tuple = words.take("(");
        if (!is_tuple) expect(words, "[");
        for (; !words.take(is_tuple ? ")" : "]"); words.take(",")) rows.add_cell(take_cell(words));
        rows.end_row(lines.number());
        words.take(",");
    } while (!words.take("]"));
    if (is_call) {
        if (words.take(",") && words.peek() != ")") {
            if (words.take("dtype")) expect(words, "=");
            if (const std::string_view type = words.name("a type"); is_digits(type.substr(0, 1))) {
                throw Error(quote(type) + " follows the end of the matrix");
            }
        }
        expect(words, ")");
    }
    words.take(";");
    if (!words.at_end()) throw Error(quote(words.peek()) + " follows the end of the matrix");
    return rows.finish();
}

}  // namespace dlx::formats
