// A table whose header names a column of puzzles.

#include <algorithm>

#include "common/csv.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

bool is_puzzle_field(std::string_view field) {
    const Line line = classify(field);
    return starts_as_iss(field) || line.is(Line::Kind::puzzle) ||
           (line.is(Line::Kind::row) && line.marks.size() >= shortest_puzzle);
}

/// The columns of a table are its writer's own choice, so one that is not known may hold words or a number. It holds
/// no switch and no list, which could be those of a rule.
bool could_be_remark(std::string_view field) {
    return !is_switch(field) &&
           (std::ranges::count_if(field, is_letter) > std::ssize(field) / 2 || to_number<double>(field));
}

std::optional<TableHeader> header_in(const Line& line) {
    if (!line.is(Line::Kind::title) || line.text.find("..") != std::string::npos) return std::nullopt;
    TableHeader header{csv::separator_of(line.text)};
    if (header.separator == csv::blanks) return std::nullopt;
    Words names;
    csv::split(line.text, header.separator, names);
    auto puzzles =
        std::ranges::find_if(names, [](std::string_view name) { return names_puzzle(name) && !names_grid(name); });
    if (puzzles == names.end()) puzzles = std::ranges::find_if(names, names_grid);
    if (puzzles == names.end()) return std::nullopt;
    header.puzzle_column = puzzles - names.begin();
    header.names.assign(names.begin(), names.end());
    for (const std::string_view name : names) header.roles.push_back(role_of(name));
    return header;
}

std::vector<Part> take_header(Source& source) {
    const std::size_t line = source.lines.peek().number;
    source.header = header_in(source.lines.peek());
    source.lines.skip();
    const auto is_stated = [](const Statement& one) { return !is_mention(one) && !one.arguments.empty(); };
    try {
        for (const std::string& name : source.header->names) {
            if (std::ranges::any_of(read_remark(name, line, nullptr), is_stated))
                throw ReadError(line, "the heading " + quote(name) + " states a rule; put that in a column `rules`");
        }
    } catch (const ReadError& error) {
        return {{.line = line, .error = error, .is_stray = true}};
    }
    return {};
}

std::string_view puzzle_field(std::string_view row, TableHeader& header) {
    csv::split(row, header.separator, header.fields);
    return header.puzzle_column < header.fields.size() ? header.fields[header.puzzle_column] : "";
}

/// What the fields beside the puzzle say. Throws `ReadError`.
Statements read_fields(const TableHeader& header, Puzzle& puzzle) {
    for (std::size_t column = header.fields.size(); column < header.roles.size(); ++column) {
        if (header.roles[column] > Role::solution && header.roles[column] != Role::unknown)
            throw ReadError(puzzle.line, "the row has no field for " + quote(header.names[column]));
    }
    Statements all;
    for (std::size_t column = 0; column < header.fields.size(); ++column) {
        const std::string_view field = header.fields[column];
        const bool has_name = column < header.names.size();
        const Role role = has_name ? header.roles[column] : Role::remark;
        if (role == Role::solution && puzzle.solution.empty()) puzzle.solution = field;
        if (column == header.puzzle_column || (role == Role::solution && field.size() == puzzle.grid.cells().size()))
            continue;
        // Long tables hold little else than small numbers.
        if (role <= Role::count && field.size() < shortest_puzzle && std::ranges::count(field, '.') <= 1 &&
            field.find_first_not_of("0123456789.") == std::string_view::npos)
            continue;
        append(all, read_member({has_name ? header.names[column] : "", puzzle.line, csv::unescape(field)},
                                role == Role::unknown && could_be_remark(field) ? Role::remark : role, &puzzle));
    }
    return all;
}

}  // namespace

Reading read_table(const Text& text) {
    const Line& line = text[0];
    if (std::optional<TableHeader> header = header_in(line)) {
        // A title may look like a header.
        if (std::ranges::count(header->roles, Role::solution) != 0 || text.asks_for(Form::table) ||
            is_puzzle_field(puzzle_field(text[1].text, *header)))
            return {Reading::Fit::yes, 1, {}, take_header};
    }
    if (!text.source.header || line.is(Line::Kind::overlong) || words_of(line.text).empty()) return {};
    TableHeader header = *text.source.header;
    const std::string_view field = puzzle_field(line.text, header);
    if (header.fields.size() < 2) return {};
    if (!is_puzzle_field(field))
        return damaged(1, {line.number, "field " + std::to_string(header.puzzle_column + 1) + " holds no puzzle"});
    Reading reading = attempt(1, [&] {
        Puzzle puzzle = parse_embedded(field, line.number, text.settings);
        const Statements statements = read_fields(header, puzzle);
        return puzzle_of(statements, std::move(puzzle), text.settings);
    });
    reading.fit = Reading::Fit::yes;
    return reading;
}

bool read_classic_row(std::string_view text, std::size_t line, TableHeader& header, const ReadSettings& settings,
                      Puzzle& puzzle) try {
    return read_classic(puzzle_field(text, header), line, settings, puzzle) && read_fields(header, puzzle).empty();
} catch (const ReadError&) {
    return false;
}

}  // namespace dlx::sudoku::text
