// A table whose header names a column of puzzles.

#include <algorithm>

#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

std::string_view field_at(const TableHeader& header, std::size_t column) {
    return column < header.fields.size() ? header.fields[column] : "";
}

std::string_view puzzle_field(std::string_view row, TableHeader& header) {
    split_fields(row, header.delimiter, header.fields);
    return field_at(header, header.puzzle_column);
}

bool holds_puzzle(std::string_view field) {
    const Line line = classify(field);
    return line.is(Line::Kind::puzzle) || (line.is(Line::Kind::row) && line.marks.size() >= shortest_puzzle);
}

void finish_row(TableHeader& header, Puzzle& puzzle) {
    header.is_certain = true;
    if (header.solution_column) puzzle.solution = field_at(header, *header.solution_column);
}

}  // namespace

std::optional<TableHeader> parse_table_header(std::string_view text) {
    const char delimiter = delimiter_of(text);
    if (delimiter == 0) return std::nullopt;
    Words names;
    split_fields(text, delimiter, names);
    const auto column = [&](bool (*is_wanted)(std::string_view)) -> std::optional<std::size_t> {
        const auto found = std::ranges::find_if(names, is_wanted);
        return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
    };
    auto puzzles = column([](std::string_view name) {
        return is_named(name, {"puzzle", "quiz", "quizze", "question", "problem"});
    });
    if (!puzzles) puzzles = column([](std::string_view name) { return is_named(name, {"sudoku", "grid", "board"}); });
    if (!puzzles) return std::nullopt;
    const std::optional<std::size_t> solutions = column(names_solution);
    return TableHeader{delimiter, *puzzles, solutions, solutions.has_value()};
}

bool is_table_row(Source& source) {
    const Line& line = source.lines.peek();
    if (!source.header || is_unreadable(source)) return false;
    TableHeader& header = *source.header;
    if (holds_puzzle(puzzle_field(line.text, header))) return true;
    return (header.is_certain || source.asks_for(Form::table)) && header.fields.size() > 1 &&
           !words_of(line.text).empty() && !parse_table_header(line.text);
}

void read_table_row(Source& source) {
    const Line line = source.lines.take();
    if (!source.header) return;
    const std::string_view field = puzzle_field(line.text, *source.header);
    if (!holds_puzzle(field)) {
        throw ReadError(line.number, "field " + std::to_string(source.header->puzzle_column + 1) + " holds no puzzle");
    }
    Puzzle puzzle = parse_embedded(field, line.number, source.settings);
    finish_row(*source.header, puzzle);
    source.add(std::move(puzzle));
}

bool read_classic_row(std::string_view text, std::size_t line, TableHeader& header, const ReadSettings& settings,
                      Puzzle& puzzle) {
    if (read_classic(puzzle_field(text, header), line, settings, puzzle)) {
        finish_row(header, puzzle);
        return true;
    }
    return header.fields.size() == 1 && read_classic(text, line, settings, puzzle);
}

}  // namespace dlx::sudoku::text
