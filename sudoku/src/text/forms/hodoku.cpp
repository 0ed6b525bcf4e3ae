// A line of HoDoKu's library, `:TECHNIQUE:DIGITS:GRID:DELETED:...`. A `+` comes before a digit that was placed and not
// given, and a deleted candidate is its digit, row and column.

#include <algorithm>
#include <string>

#include "common/csv.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// The fields from the grid on. Other programs leave out those before it.
Words fields_from_grid(const Line& line) {
    Words fields;
    csv::split(line.body(), ':', fields);
    const bool has_technique = fields.size() > 3 && fields[0].empty() && fields[1].size() + fields[2].size() < 32;
    if (has_technique) fields.erase(fields.begin(), fields.begin() + 3);
    return fields;
}

std::string without_pluses(std::string_view grid) {
    std::string cells(grid);
    std::erase(cells, '+');
    return cells;
}

Words deleted_candidates(const Words& fields) { return split(fields.size() > 1 ? fields[1] : ""); }

}  // namespace

/// With no `+` and no deleted candidate, it is a plain line among colons.
bool is_hodoku(const Line& line) {
    if (line.text.size() < 64 || line.is_drawn()) return false;
    const Words fields = fields_from_grid(line);
    const std::string cells = without_pluses(fields.front());
    const Words deleted = deleted_candidates(fields);
    const bool is_marked =
        cells.size() < fields.front().size() ||
        (trim(line.text).starts_with(':') && !deleted.empty() && std::ranges::all_of(deleted, is_three_digits));
    return is_marked && cells.size() >= 64 && std::ranges::none_of(cells, is_separator) && looks_like_puzzle(cells);
}

Reading read_hodoku(const Text& text) {
    const Line& line = text[0];
    if (!is_hodoku(line)) return {};
    return attempt(1, [&] {
        const Words fields = fields_from_grid(line);
        Puzzle puzzle = parse_embedded(without_pluses(fields.front()), line.number, text.settings);
        if (fields.size() == 2 && trim(line.text).starts_with(':') && !fields[1].empty())
            throw ReadError(line.number, "no colon ends the deleted candidates, so the line seems cut short");
        for (const std::string_view deleted : deleted_candidates(fields)) {
            if (!is_three_digits(deleted) || puzzle.grid.side() != 9)
                throw ReadError(line.number,
                                quote(deleted) + " is not a deleted candidate: a digit, a row and a column");
            const auto cell = static_cast<std::uint32_t>(Shape().cell(deleted[1] - '1', deleted[2] - '1'));
            if (puzzle.grid.cells()[cell] == 0)
                puzzle.eliminated.push_back({cell, static_cast<Digit>(deleted[0] - '0')});
        }
        // The other fields name a technique and list what it finds.
        std::string rest;
        for (const std::string_view field : split({line.text.data(), fields.front().data()}, ":")) {
            if (field != "x") rest.append(field) += ':';
        }
        for (const std::string_view field : std::span(fields).subspan(std::min<std::size_t>(fields.size(), 2))) {
            if (!std::ranges::all_of(split(field), is_three_digits)) rest.append(field) += ':';
        }
        return puzzle_of(read_remark(rest, line.number, &puzzle), puzzle, text.settings);
    });
}

}  // namespace dlx::sudoku::text
