#pragma once

/// The forms that a puzzle may take. Each has a file in forms/, with two functions that reader.cpp lists in its table.
///
/// `is_NAME` says whether the form starts at the current line. It may look ahead, but passes nothing.
/// `read_NAME` first takes the form's lines, and then adds its puzzles or throws `ReadError`. It never backs up.

#include <cstddef>
#include <deque>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "dlx/sudoku/text.hpp"
#include "text/lines.hpp"

namespace dlx::sudoku::text {

using Form = ReadSettings::Form;

/// The header of a table that has a puzzle in each row.
struct TableHeader {
    char delimiter = 0;
    std::size_t puzzle_column = 0;
    std::optional<std::size_t> solution_column = {};
    /// A title may look like a header, so only a second known column or a first puzzle makes this certain.
    bool is_certain = false;
    /// Those of the last row, kept for their memory.
    Words fields = {};
};

/// What the forms read from, and add to.
struct Source {
    Lines lines;
    ReadSettings settings;
    /// The last title or rule, and the last header.
    Line passed = {};
    std::optional<TableHeader> header = {};
    /// Whether nothing but titles has been read.
    bool is_at_start = true;
    /// Whether the last puzzle was in a form that holds its own rules.
    bool has_own_rules = false;
    /// Whether each line of ISS's text is a puzzle, once that is known.
    std::optional<bool> has_iss_puzzle_a_line = {};
    /// What has been read and not yet handed out.
    std::deque<std::variant<Puzzle, ReadError>> found = {};

    /// A form that is asked for yields to no other.
    [[nodiscard]] bool asks_for(Form form) const { return settings.form == form; }
    /// The title or rule that lies right above the current line, if there is one.
    const Line* above() { return passed.number != 0 && passed.number + 1 == lines.peek().number ? &passed : nullptr; }

    void add(Puzzle puzzle) { found.emplace_back(std::move(puzzle)); }
    /// Adds one of several puzzles, or its error, so that a bad one does not cost the others.
    void try_add(const auto& parse) {
        try {
            add(parse());
        } catch (const ReadError& error) {
            found.emplace_back(error);
        }
    }
};

using Detect = bool(Source&);
using Read = void(Source&);

Detect is_block, is_candidate_grid, is_game, is_garbled, is_hodoku, is_iss, is_jsudoku, is_json, is_link, is_markdown,
    is_one_line, is_packed, is_pencil_marks, is_sheet, is_stand_in, is_table_row, is_triples, is_typed_rules,
    is_unreadable, is_xml;
Read read_block, read_candidate_grid, read_game, read_garbled, read_hodoku, read_iss, read_jsudoku, read_json,
    read_link, read_markdown, read_one_line, read_packed, read_pencil_marks, read_sheet, read_stand_in, read_table_row,
    read_triples, read_typed_rules, read_unreadable, read_xml;

// What one form offers to the others.

/// Reads whatever form starts at the current line, or passes a title. An error is added like a puzzle.
void read_one_form(Source& source);

/// Whether typed rules stand right under the grid that was just read. It never waits for their first line.
bool do_rules_follow(Source& source);
void add_rules_below(Source& source, Puzzle& puzzle);
void skip_rules_below(Source& source);

/// The 81 characters that start most lines of most files, alone or in a table. These two reuse the puzzle's memory, and
/// return false, with its digits spoilt, for all else.
bool read_classic(std::string_view text, std::size_t line, const ReadSettings& settings, Puzzle& puzzle);
bool read_classic_row(std::string_view text, std::size_t line, TableHeader& header, const ReadSettings& settings,
                      Puzzle& puzzle);

std::optional<TableHeader> parse_table_header(std::string_view text);

/// A puzzle that stands within a line, such as a field or a string.
Puzzle parse_embedded(std::string_view text, std::size_t line, const ReadSettings& settings);

bool are_pencil_marks(const Line& line, const ReadSettings& settings);
Puzzle parse_pencil_marks(const Line& line, const ReadSettings& settings);

/// The groups of a line that holds nothing but groups of different digits, or else none.
Words candidate_groups(const Line& line);

/// Takes the grid whose first row is the current line.
Puzzle take_block(Source& source);
Puzzle take_candidate_grid(Source& source);

/// Throws `ReadError`, and passes the line, if the current one is not text or is too long.
void refuse_unreadable(Lines& lines);

}  // namespace dlx::sudoku::text
