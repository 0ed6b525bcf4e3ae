// A matrix in brackets, as NumPy prints it or as JSON.

#include <string>
#include <vector>

#include "formats/builder.hpp"
#include "formats/readers.hpp"
#include "formats/tokens.hpp"

namespace dlx::formats {
namespace {

constexpr std::string_view numpy_marks = "[](),";

/// Takes the start of a call such as `array(`, if there is one.
bool take_call(Tokens& tokens) {
    const std::string_view name = tokens.peek();
    return name != "[" && tokens.take(name) && tokens.take_here("(");
}

void refuse_ellipsis(Tokens& tokens) {
    if (!tokens.peek().starts_with("...")) return;
    throw Error("this print is elided, so '...' stands for cells that are lost; write all of them with numpy.savetxt");
}

std::vector<bool> read_row(Tokens& tokens) {
    refuse_ellipsis(tokens);
    if (!tokens.take("[")) throw Error("expected '[' or ']', not " + quote(tokens.name("'[' or ']'")));
    std::vector<bool> row;
    for (; !tokens.take("]"); tokens.take(",")) {
        refuse_ellipsis(tokens);
        std::string_view cell = tokens.name("a cell or ']'");
        if (cell.size() > 2 && (cell[0] == '"' || cell[0] == '\'') && cell.back() == cell[0]) {
            cell = cell.substr(1, cell.size() - 2);
        }
        const std::optional<bool> held = cell == "true" || cell == "false" ? cell == "true" : bit(cell);
        if (!held) throw Error(quote(cell) + " in column " + std::to_string(row.size() + 1) + " is not 0 or 1");
        row.push_back(*held);
    }
    return row;
}

Tokens tokens_after_comments(Lines& lines) {
    for (Lines ahead = lines; ahead.next() && trim(ahead.text()).starts_with('#');) lines = ahead;
    return {lines, numpy_marks};
}

}  // namespace

bool may_be_numpy(Lines lines) {
    Tokens tokens = tokens_after_comments(lines);
    return (tokens.peek() == "[" || take_call(tokens)) && tokens.take("[") && tokens.take("[");
}

ReadResult read_numpy(Lines& lines) {
    Builder builder(Format::numpy);
    Tokens tokens = tokens_after_comments(lines);
    const bool is_call = take_call(tokens);
    if (!tokens.take("[")) throw Error("a NumPy matrix starts with '[['");
    do {
        const std::vector<bool> row = read_row(tokens);
        if (row.empty()) throw Error("this row has no cells");
        if (builder.problem().option_count() == 0) builder.add_numbered_items(row.size());
        if (row.size() != builder.problem().item_count()) {
            throw Error("this row has " + std::to_string(row.size()) + " cells, but the first has " +
                        std::to_string(builder.problem().item_count()));
        }
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (row[column]) builder.add_use(static_cast<Item>(column));
        }
        builder.end_option(lines.number());
        tokens.take(",");
    } while (!tokens.take("]"));
    // A call's other arguments, such as dtype=int8, say nothing about the cells.
    while (is_call && !tokens.peek().empty() && tokens.peek() != "[") tokens.take(tokens.peek());
    if (!tokens.peek().empty()) throw Error(quote(tokens.peek()) + " follows the end of the matrix");
    return builder.finish();
}

}  // namespace dlx::formats
