#include "fill/greedy.hpp"

#include <bit>

#include "fill/lacking.hpp"

namespace dlx::sudoku::filling {
namespace {

using Word = Lacking::Word;

/// A digit that the box lacks and that `suits` the lines, or -1.
template <class Suits>
int find_digit(const Lacking::Sets& sets, std::size_t word, Suits suits) {
    for (std::size_t left = sets.box.size(); left > 0; --left, word = word + 1 < sets.box.size() ? word + 1 : 0) {
        const Word digits = sets.box[word] & suits(sets.row[word], sets.column[word]);
        if (digits != 0) return word * Lacking::word_bits + std::countr_zero(digits);
    }
    return -1;
}

/// The search starts at a random word, or the last cells of every line would be left with the same few digits.
Digit take_digit(const Lacking::Sets& sets, Random& random) {
    const std::size_t start = random.below(sets.box.size());
    int digit = find_digit(sets, start, [](Word row, Word column) { return row & column; });
    if (digit < 0) digit = find_digit(sets, start, [](Word row, Word) { return row; });
    if (digit < 0) digit = find_digit(sets, start, [](Word, Word column) { return column; });
    if (digit < 0) digit = find_digit(sets, start, [](Word, Word) { return ~Word{0}; });
    sets.strike(digit);
    return digit + 1;
}

}  // namespace

void fill_greedily(Grid& grid, Random& random) {
    Lacking lacking(grid);
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < grid.side(); ++column) {
            if (grid.at(row, column) == 0) grid.at(row, column) = take_digit(lacking.around({row, column}), random);
        }
    }
}

}  // namespace dlx::sudoku::filling
