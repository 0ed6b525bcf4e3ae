#include "encoding/house_digits.hpp"

#include <bit>

namespace dlx::sudoku {

HouseDigits::HouseDigits(const Grid& grid, const Houses& houses)
    : grid_(grid), houses_(houses), words_(grid.side() / 64 + 1), bits_(words_ * houses.count()) {
    for (std::size_t cell = 0; cell < grid.cells().size(); ++cell) {
        const Digit digit = grid.cells()[cell];
        if (digit == 0) continue;
        for (const int house : houses.of(cell)) bits_[house * words_ + digit / 64] |= std::uint64_t{1} << (digit % 64);
    }
}

std::size_t HouseDigits::candidate_count(std::size_t enough) const {
    std::size_t count = 0;
    for (std::size_t cell = 0; cell < grid_.cells().size() && count <= enough; ++cell) {
        if (grid_.cells()[cell] != 0 || grid_.shape().is_hole(cell)) continue;
        const Houses::List list = houses_.of(cell);
        count += grid_.shape().digit_count();
        for (std::size_t word = 0; word < words_; ++word) {
            std::uint64_t seen = 0;
            for (const int house : list) seen |= bits_[house * words_ + word];
            count -= std::popcount(seen);
        }
    }
    return count;
}

}  // namespace dlx::sudoku
