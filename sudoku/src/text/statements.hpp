#pragma once

/// Rules as text has them. ISS's text and the plain form differ only in how a line is cut into statements.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/sudoku/text.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::text {

/// A rule, a size or some givens, as written.
struct Statement {
    std::size_t line = 0;
    std::string name;
    std::vector<std::string> arguments = {};
};

/// A name in lower case, without blanks and dashes, so that `Anti-knight` and `AntiKnight` are one.
std::string folded(std::string_view name);

/// The kind of rule that has this name, if any.
const rules::Kind* kind_named(std::string_view name);
/// Whether it names a kind of rule, or is one of `size`, `shape`, `no-boxes` and `given`.
bool is_known_name(std::string_view name);

/// How much of the start of `text` is a cell, such as `r1c3`, `R10C12` or `RaCc`, or else 0.
std::size_t cell_length(std::string_view text);
/// Such as `r3` or `Cb`.
bool is_line_name(std::string_view word);
/// Whether a dash joins two cells that are not neighbours, as in `r1c1-r1c5`.
bool may_be_range(std::string_view word);

/// What the statements make, alone or of a grid that came with them. Throws `ReadError`.
Puzzle puzzle_of(std::span<const Statement> statements, std::optional<Puzzle> grid, const ReadSettings& settings);

}  // namespace dlx::sudoku::text
