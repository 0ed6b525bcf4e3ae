// The JSON of f-puzzles, and the links that hold it compressed.

#include <algorithm>

#include "text/remarks.hpp"

namespace dlx::sudoku::text {

bool is_fpuzzles(const Member& member) {
    // Compressed, every such text starts in the same way.
    if (member.text.starts_with("N4Ig") || member.text.starts_with("fpuzzlesN4Ig")) return true;
    const auto grid = std::ranges::find(member.members, "grid", &Member::name);
    if (grid == member.members.end() || grid->members.empty()) return false;
    const std::vector<Member>& row = grid->members.front().members;
    return !row.empty() && row.front().kind == Member::Kind::object;
}

Puzzle parse_fpuzzles(const Member& member, const ReadSettings& /*settings*/) {
    throw ReadError(member.line, "this is a puzzle of f-puzzles, whose form is not read; type its rules instead");
}

}  // namespace dlx::sudoku::text
