#pragma once

/// Rules as text has them. ISS's text and the plain form differ only in how a line is cut into statements.

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dlx/sudoku/text.hpp"
#include "rules/kinds.hpp"
#include "text/words.hpp"

namespace dlx::sudoku::text {

/// A rule, a size or some givens, as written.
struct Statement {
    std::size_t line = 0;
    std::string name;
    std::vector<std::string> arguments = {};
    bool is_iss = false;
};

using Statements = std::vector<Statement>;

inline constexpr std::size_t most_words_in_name = 3;

/// The statements of ISS's text, and those of a typed line if it holds nothing else.
bool starts_as_iss(std::string_view text);
Statements iss_statements(std::string_view text, std::size_t line);
std::optional<Statements> typed_statements(std::string_view text, std::size_t line);
inline std::optional<Statements> stated_rules(std::string_view text, std::size_t line) {
    return starts_as_iss(text) ? iss_statements(text, line) : typed_statements(text, line);
}

/// A mention has no name. Its arguments are a title's word for a rule, and our name for that if we have one. For
/// `2x3` they are 2, `boxes` and 3.
Statements mentions_in(std::string_view text, std::size_t line);
inline bool is_mention(const Statement& statement) { return statement.name.empty(); }

bool is_size(const Statement& statement);
std::optional<Shape> stated_shape(std::span<const Statement> statements);

/// 1 for an `Or` or an `And`, whose rules run up to an `End`; -1 for that; and else 0.
int nesting_of(const Statement& statement);
inline bool is_pattern(std::string_view word) { return word.size() > 1 && word.front() == '/' && word.back() == '/'; }

inline void append(Statements& all, const Statements& more) { all.insert(all.end(), more.begin(), more.end()); }

/// The label of each cell, from words that are one each or rows of them, and the statements of such regions.
std::vector<int> labels_in(std::span<const std::string_view> words);
Statements regions_of(const std::vector<int>& labels, std::size_t line);

/// Adds what a statement says of each place: a cell's digit, that it has a cage, or the clue beside a row.
void add_facts(const Statement& statement, std::map<std::string, std::string>& facts);
std::string place_key(int row, int column);

/// The kind of rule that has this name, if any.
const rules::Kind* kind_named(std::string_view name);
/// Whether it is also an everyday word, such as `even`, which says nothing without its cells.
bool is_everyday_name(std::string_view name);
/// Whether it names a kind of rule, or is one of `size`, `shape`, `no-boxes` and `given`.
bool is_known_name(std::string_view name);

/// How much of the start of `text` is a cell, such as `r1c3`, `R10C12` or `RaCc`, or else 0.
std::size_t cell_length(std::string_view text);
/// The row and column of a cell's name, from 0.
std::pair<int, int> place_in(std::string_view cell);
/// Whether it starts with a cell, unlike a word such as `Race`.
bool starts_with_cell(std::string_view word);
/// Such as `r3` or `Cb`.
bool is_line_name(std::string_view word);
inline bool is_cell(std::string_view word) { return !word.empty() && cell_length(word) == word.size(); }
inline bool is_place(std::string_view word) { return is_line_name(word) || is_cell(word); }
/// Whether a dash joins two cells that are not neighbours, as in `r1c1-r1c5`.
bool may_be_range(std::string_view word);

/// What the statements make, alone or of a grid that came with them. Throws `ReadError`.
Puzzle puzzle_of(std::span<const Statement> statements, std::optional<Puzzle> grid, const ReadSettings& settings);

}  // namespace dlx::sudoku::text
