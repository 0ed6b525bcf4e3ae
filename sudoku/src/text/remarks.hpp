#pragma once

/// What stands beside a puzzle. It is rules, or means nothing, or is an error. All of these throw `ReadError`.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "text/assembler.hpp"

namespace dlx::sudoku::text {

/// The rules that a title mentions, which its puzzle must then have.
Statements read_title(const Line& line);

/// Whether the text is a few words that could be the name of a variant.
bool could_be_name(std::string_view text);

/// What the text before or after a puzzle on its line says. That may be the puzzle's solution.
Statements read_remark(std::string_view text, std::size_t line, const Puzzle* puzzle = nullptr);

/// A JSON member, an XML element or attribute, a parameter of a link or a field of a table.
struct Member {
    enum class Kind { text, list, object };

    std::string name = {};
    std::size_t line = 0;
    std::string text = {};
    Kind kind = Kind::text;
    std::vector<Member> members = {};
};

/// A document that is nested more deeply is refused.
inline constexpr std::size_t deepest_member = 32;

/// What a member holds, by its name. The first four tell about a puzzle, and leave it as it is.
enum class Role { origin, remark, count, solution, regions, size, kind, rules, rule, unknown };

Role role_of(std::string_view name);
bool names_puzzle(std::string_view name);
/// The names that say no more than that it is a Sudoku.
inline bool names_grid(std::string_view name) { return is_named(name, {"sudoku", "grid", "board"}); }
inline bool is_switch(std::string_view value) { return is_named(value, {"1", "true", "ye", "on"}); }

/// What a member that is not the grid says about it.
Statements read_member(const Member& member, Role role, const Puzzle* puzzle);

/// The puzzles of a document, each with what its other members say, or their errors. It does not throw.
std::vector<Part> read_members(const Member& root, const ReadSettings& settings);

Member parse_json(const std::string& text, std::size_t line);

/// Compressed, the JSON of f-puzzles always starts so. SudokuPad puts `fpuzzles` or `fpuz` before it.
inline constexpr std::string_view packed_start = "N4Ig";
bool is_packed_fpuzzles(std::string_view word);
/// Whether such text runs just to its end.
bool is_whole_fpuzzles(std::string_view text);
/// f-puzzles' JSON, as an object or as the compressed parameter of a link.
bool is_fpuzzles(const Member& member);
Puzzle parse_fpuzzles(const Member& member, const ReadSettings& settings);

}  // namespace dlx::sudoku::text
