#include "fill/lacking.hpp"

#include "common/hash.hpp"

namespace dlx::sudoku::filling {

Lacking::Lacking(const Grid& grid) : stride_(grid.side() / bits + 1), words_(3 * grid.side() * stride_, ~Word{0}) {
    for_each_cell(grid, [&](Digit digit, const CellHouses& houses) { strike(houses, digit); });
    for (int house = 0; house < 3 * grid.side(); ++house) {
        words_[house * stride_] &= ~Word{1};
        words_[(house + 1) * stride_ - 1] &= ~Word{0} >> (bits - 1 - grid.side() % bits);
    }
    repeats_ = penalty().total() - 3 * grid.empty_count();
}

Penalty Lacking::penalty() const {
    const int houses = words_.size() / stride_;
    std::array<std::size_t, 3> missing{};
    for (int house = 0; house < houses; ++house) missing[3 * house / houses] += count(house);
    return {missing[0], missing[1], missing[2]};
}

int Lacking::count(int house) const {
    int digits = 0;
    for (int at = 0; at < stride_; ++at) digits += std::popcount(word(house, at));
    return digits;
}

template <class Pick>
Digit Lacking::find(const CellHouses& houses, int start, Pick pick) const {
    for (int left = stride_, at = start; left > 0; --left, at = at + 1 < stride_ ? at + 1 : 0) {
        const Word digits = pick(word(houses[0], at), word(houses[1], at), word(houses[2], at));
        if (digits != 0) return at * bits + std::countr_zero(digits);
    }
    return 0;
}

Digit Lacking::best_digit(const CellHouses& houses, std::uint32_t luck) const {
    const int start = std::uint64_t{luck} * stride_ >> 32;
    Digit digit = find(houses, start, [](Word row, Word column, Word box) { return box & row & column; });
    if (digit == 0) digit = find(houses, start, [](Word row, Word column, Word box) { return box & (row | column); });
    return digit != 0 ? digit : find(houses, start, [](Word, Word, Word box) { return box; });
}

int Lacking::fewest_clashes(const CellHouses& houses) const {
    if (find(houses, 0, [](Word row, Word column, Word box) { return box & row & column; }) != 0) return 0;
    const auto two_of = [](Word row, Word column, Word box) { return (box & (row | column)) | (row & column); };
    // The box of an empty cell always lacks a digit.
    return find(houses, 0, two_of) != 0 ? 1 : 2;
}

void fill_greedily(Grid& grid) {
    if (grid.empty_count() == 0) return;
    Lacking lacking(grid);
    std::uint64_t filled = 0;
    // Without the luck, the last cells of every line would be left with the same few digits.
    for_each_cell(grid, [&](Digit& digit, const CellHouses& houses) {
        if (digit == 0) lacking.strike(houses, digit = lacking.best_digit(houses, mix(++filled)));
    });
}

}  // namespace dlx::sudoku::filling
