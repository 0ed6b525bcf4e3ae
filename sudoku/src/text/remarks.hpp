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
/// The same for its size in bytes, since it is held whole.
inline constexpr std::size_t largest_document = std::size_t{1} << 28;

/// What is done with a name that is not known. In a table and a link, names are the writer's own choice.
enum class Names { closed, open };

bool names_puzzle(std::string_view name);
bool names_solution(std::string_view name);

/// What a member that is not the grid says about it.
Statements read_member(const Member& member, Names names, const Puzzle* puzzle);

/// The puzzles of a document, each with what its other members say, or their errors. It does not throw.
std::vector<Part> read_members(const Member& root, Names names, const ReadSettings& settings);

/// f-puzzles' JSON, as an object or as the compressed parameter of a link.
bool is_fpuzzles(const Member& member);
Puzzle parse_fpuzzles(const Member& member, const ReadSettings& settings);

}  // namespace dlx::sudoku::text
