// The line reads the same from both ends.

#include <functional>

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

Pairs mirrored_pairs(const Rule& rule, const Board& /*board*/) {
    const Cells& line = rule.cells;
    Pairs pairs;
    for (std::size_t at = 0; at < line.size() / 2; ++at) pairs.emplace_back(line[at], line[line.size() - 1 - at]);
    return pairs;
}

using Mirrored = Pairwise<mirrored_pairs, always<std::equal_to<>>>;

void draw_palindrome(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.band(rule.cells, "#c4c4cc", "palindrome");
}

}  // namespace

extern const Kind palindrome{"palindrome", "Palindrome",    "a grey line reads the same from both ends",
                             Takes::cells, Mirrored::holds, Mirrored::encode,
                             Layer::lines, draw_palindrome};

}  // namespace dlx::sudoku::rules
