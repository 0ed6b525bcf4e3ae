#include "fill/greedy.hpp"

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "fill/house_counts.hpp"

namespace dlx::sudoku::filling {
namespace {

constexpr int word_bits = 64;

/// For each house, a bit set of the digits, from 0, that it lacks.
class Lacking {
public:
    explicit Lacking(const Grid& grid)
        : shape_(grid.shape()),
          words_((grid.side() + word_bits - 1) / word_bits),
          bits_(3 * grid.side() * words_, ~0ULL) {
        for (int house = 0; house < 3 * grid.side(); ++house) of(house).back() >>= words_ * word_bits - grid.side();
        for (int row = 0; row < grid.side(); ++row) {
            for (int column = 0; column < grid.side(); ++column) {
                if (grid.at(row, column) != 0) strike(houses({row, column}), grid.at(row, column) - 1);
            }
        }
    }

    /// The search starts at a random word, or the last cells of every line would be left with the same few digits.
    Digit take(Cell cell, Random& random) {
        const Sets sets = houses(cell);
        const int start = random.below(words_);
        int digit = find(sets, start, [](Word row, Word column) { return row & column; });
        if (digit < 0) digit = find(sets, start, [](Word row, Word column) { return row | column; });
        if (digit < 0) digit = find(sets, start, [](Word, Word) { return ~Word{0}; });
        strike(sets, digit);
        return digit + 1;
    }

private:
    using Word = std::uint64_t;
    struct Sets {
        std::span<Word> row;
        std::span<Word> column;
        std::span<Word> box;
    };

    std::span<Word> of(int house) { return std::span(bits_).subspan(house * words_, words_); }
    Sets houses(Cell cell) {
        return {of(cell.row), of(shape_.side() + cell.column),
                of(2 * shape_.side() + shape_.box(cell.row, cell.column))};
    }

    /// A digit that the box lacks and that `suits` the lines, or -1.
    template <class Suits>
    [[nodiscard]] int find(const Sets& sets, int word, Suits suits) const {
        for (int tried = 0; tried < words_; ++tried, word = word + 1 < words_ ? word + 1 : 0) {
            const Word digits = sets.box[word] & suits(sets.row[word], sets.column[word]);
            if (digits != 0) return word * word_bits + std::countr_zero(digits);
        }
        return -1;
    }

    static void strike(const Sets& sets, int digit) {
        for (const std::span set : {sets.row, sets.column, sets.box})
            set[digit / word_bits] &= ~(1ULL << digit % word_bits);
    }

    Shape shape_;
    int words_;
    std::vector<Word> bits_;
};

}  // namespace

void fill_greedily(Grid& grid, Random& random) {
    Lacking lacking(grid);
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < grid.side(); ++column) {
            if (grid.at(row, column) == 0) grid.at(row, column) = lacking.take({row, column}, random);
        }
    }
}

}  // namespace dlx::sudoku::filling
