#pragma once

/// The forms that a record may take. Each has a file in forms/, and a row in the table of reader.cpp.
///
/// Every form is asked about every record, and none moves on in the text, so their order means nothing.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dlx/sudoku/text.hpp"
#include "text/assembler.hpp"
#include "text/lines.hpp"
#include "text/remarks.hpp"

namespace dlx::sudoku::text {

using Form = ReadSettings::Form;

/// The header of a table that has a puzzle in each row.
struct TableHeader {
    char separator = 0;
    std::vector<std::string> names = {};
    std::size_t puzzle_column = 0;
    std::vector<Role> roles = {};
    /// Those of the last row, kept for their memory.
    Words fields = {};
};

/// What lasts from one record to the next.
struct Source {
    Source(std::istream& in, const ReadSettings& asked) : lines(in), settings(asked) {}

    Lines lines;
    ReadSettings settings;
    /// The last line that meant nothing.
    Line passed = {};
    std::optional<TableHeader> header = {};
    /// Whether nothing but titles has been read.
    bool is_at_start = true;
};

/// The lines from some line on.
struct Text {
    Source& source;
    const ReadSettings& settings;
    std::size_t offset = 0;

    const Line& operator[](std::size_t distance) const { return source.lines.peek(offset + distance); }
    [[nodiscard]] bool is_silent(std::size_t distance) const { return source.lines.is_silent(offset + distance); }
    [[nodiscard]] Text from(std::size_t distance) const { return {source, settings, offset + distance}; }
    [[nodiscard]] bool asks_for(Form form) const { return settings.form == form; }
    /// The title or border right above the first line, or else an end.
    [[nodiscard]] const Line& above() const;
};

/// What a form says to a record.
struct Reading {
    enum class Fit {
        no,
        damaged,  ///< It would be in this form but for a fault, which counts only if no form says yes.
        yes,
    };

    Fit fit = Fit::no;
    /// How many lines the record takes.
    std::size_t height = 0;
    std::vector<Part> parts = {};
    /// If set, this takes the chosen record in place of the above, since it is too long to hold or changes the source.
    std::vector<Part> (*take)(Source&) = nullptr;
};

/// Yes, with the puzzle that `parse` returns, unless it throws.
Reading attempt(std::size_t height, const auto& parse) {
    Reading reading{Reading::Fit::yes, height};
    reading.parts.push_back(part_of(parse));
    if (reading.parts.front().error) reading.fit = Reading::Fit::damaged;
    return reading;
}

inline Reading damaged(std::size_t height, const ReadError& error) {
    return {Reading::Fit::damaged, height, {{.line = error.line(), .error = error}}};
}

/// JSON or XML, from byte `start` of the first line to the end of the line at which `is_whole` says so.
struct Document {
    /// It is held whole.
    static constexpr std::size_t largest = std::size_t{1} << 28;

    Document(const Text& lines, std::size_t start, const auto& is_whole) : text(lines[0].text.substr(start)) {
        for (; text.size() <= largest; ++height) {
            const Line& last = lines[height - 1];
            const bool is_cut = last.is(Line::Kind::overlong) && lines[height].number == last.number;
            if ((is_whole(text) && !is_cut) || lines[height].is(Line::Kind::end)) break;
            text.append(lines[height].number - last.number, '\n') += lines[height].text;
        }
    }

    std::string text;
    std::size_t height = 1;
};

using Read = Reading(const Text&);

Read read_block, read_candidate_grid, read_foreign, read_game, read_hodoku, read_iss, read_jsudoku, read_json,
    read_links, read_markdown, read_one_line, read_overlap, read_packed, read_region_map, read_sheet, read_short_killer,
    read_table, read_triples, read_typed_rules, read_unreadable, read_xml;

// What one form offers to the others.

/// The 81 characters that start most lines of most files, alone or in a table. These two reuse the puzzle's memory, and
/// return false, with its digits spoilt, for all else.
bool read_classic(std::string_view text, std::size_t line, const ReadSettings& settings, Puzzle& puzzle);
bool read_classic_row(std::string_view text, std::size_t line, TableHeader& header, const ReadSettings& settings,
                      Puzzle& puzzle);
/// Whether a line is sure to start another such puzzle, and so adds nothing to the last.
bool starts_classic(std::string_view text);

/// A puzzle that is the whole of a field or a string. Throws `ReadError`.
Puzzle parse_embedded(std::string_view text, std::size_t line, const ReadSettings& settings);

/// Whether the first line is a whole puzzle or a row, or `any` if it and those under it could be either.
Form line_or_block(const Text& text);

bool is_hodoku(const Line& line);
bool is_link(std::string_view word);
bool are_packed_triples(const Line& line, const ReadSettings& settings);
bool are_pencil_marks(const Line& line, const ReadSettings& settings);
Puzzle parse_pencil_marks(const Line& line, const ReadSettings& settings);

/// The groups of a line that holds nothing but groups of different digits, or else none.
Words candidate_groups(const Line& line);

}  // namespace dlx::sudoku::text
