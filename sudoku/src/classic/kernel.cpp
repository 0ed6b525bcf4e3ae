#include "classic/kernel.hpp"

#include <bit>

namespace dlx::sudoku::classic {
namespace {

class Search {
public:
    explicit Search(const Budget& budget) : budget_(budget) {}

    Outcome run(const Digits& givens) {
        for (std::size_t cell = 0; cell < cell_count; ++cell) {
            if (givens[cell] == 0) continue;
            if ((candidates(cell) >> givens[cell] & 1) == 0) return outcome_;
            toggle(cell, givens[cell]);
        }
        descend();
        return outcome_;
    }

private:
    static std::size_t box(std::size_t cell) { return cell / 27 * 3 + cell % 9 / 3; }

    unsigned candidates(std::size_t cell) const {
        return 0x3FEU & ~(rows_[cell / 9] | columns_[cell % 9] | boxes_[box(cell)]);
    }

    void toggle(std::size_t cell, unsigned digit) {
        grid_[cell] ^= digit;
        rows_[cell / 9] ^= 1U << digit;
        columns_[cell % 9] ^= 1U << digit;
        boxes_[box(cell)] ^= 1U << digit;
    }

    /// Returns whether the search goes on.
    bool descend() {
        std::size_t best = cell_count;
        int fewest = 10;
        for (std::size_t cell = 0; cell < cell_count && fewest > 1; ++cell) {
            if (grid_[cell] != 0 || std::popcount(candidates(cell)) >= fewest) continue;
            best = cell;
            fewest = std::popcount(candidates(cell));
        }
        if (best == cell_count) {
            if (outcome_.solutions++ == 0) outcome_.first = grid_;
            return outcome_.solutions < budget_.solutions;
        }
        for (unsigned left = candidates(best); left != 0; left &= left - 1) {
            if (!std::has_single_bit(left)) {
                outcome_.out_of_guesses = outcome_.guesses == budget_.guesses;
                if (outcome_.out_of_guesses) return false;
                ++outcome_.guesses;
            }
            toggle(best, std::countr_zero(left));
            if (!descend()) return false;
            toggle(best, std::countr_zero(left));
        }
        return true;
    }

    Budget budget_;
    Outcome outcome_;
    Digits grid_{};
    std::array<unsigned, 9> rows_{}, columns_{}, boxes_{};
};

}  // namespace

Outcome search(const Digits& givens, const Budget& budget) { return Search(budget).run(givens); }

void search(std::span<const Digits> puzzles, std::span<Outcome> outcomes, const Budget& budget) {
    for (std::size_t i = 0; i < puzzles.size(); ++i) outcomes[i] = search(puzzles[i], budget);
}

}  // namespace dlx::sudoku::classic
