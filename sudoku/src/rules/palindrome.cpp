// The line reads the same from both ends.

#include <algorithm>

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

bool palindrome_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<int> digits = digits_in(rule.cells, grid);
    return std::equal(digits.begin(), digits.end(), digits.rbegin());
}

void encode_palindrome(const Rule& rule, const Board& /*board*/, GridModel& model) {
    const Cells& line = rule.cells;
    for (std::size_t at = 0; at < line.size() / 2; ++at) {
        model.relate(line[at], line[line.size() - 1 - at], std::equal_to());
    }
}

void draw_palindrome(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.band(rule.cells, "#c4c4cc", "palindrome");
}

}  // namespace

extern const Kind palindrome{"palindrome", "Palindrome",     "a grey line reads the same from both ends",
                             Takes::cells, palindrome_holds, encode_palindrome,
                             Layer::lines, draw_palindrome};

}  // namespace dlx::sudoku::rules
