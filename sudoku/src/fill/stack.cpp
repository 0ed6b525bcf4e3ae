#include "fill/stack.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace dlx::sudoku::filling {
namespace {

/// The mean of the sizes, each counted as often as it is large, as a random empty cell would see it.
class SizeBiasedMean {
public:
    void add(double size) {
        sum_ += size;
        squares_ += size * size;
    }
    [[nodiscard]] double mean() const { return squares_ / std::max(sum_, 1.0); }

private:
    double sum_ = 0;
    double squares_ = 0;
};

double mean_size(const std::vector<Columns>& sets) {
    SizeBiasedMean sizes;
    for (const Columns set : sets) sizes.add(std::popcount(set));
    return sizes.mean();
}

}  // namespace

Stack::Stack(const Grid& grid, int index)
    : side(grid.side()),
      height(grid.shape().box_height()),
      width(grid.shape().box_width()),
      left(index * width),
      empty(side),
      column_lacks(side + 1, ~Columns{0} >> (max_stack_width - width)),
      box_lacks(column_lacks) {
    // Until the end, an empty cell counts as a digit, which saves a branch.
    std::array<int, max_stack_width> empty_in_column{};
    for (int row = 0; row < side; ++row) {
        const Columns band = column_bit(row / height);
        for (int column = 0; const Digit digit : grid.cells().subspan(grid.shape().cell(row, left), width)) {
            empty[row] |= Columns{digit == 0} << column;
            empty_in_column[column] += digit == 0;
            column_lacks[digit] &= ~column_bit(column++);
            box_lacks[digit] &= ~band;
        }
    }
    for (std::vector<Columns>* lacks : {&column_lacks, &box_lacks}) lacks->erase(lacks->begin());

    SizeBiasedMean column_sizes;
    for (const int cells : empty_in_column) {
        empty_cells += cells;
        column_sizes.add(cells);
    }
    if (empty_cells == 0) return;
    const double live_columns = empty_cells / column_sizes.mean();
    open_columns = mean_size(empty) * mean_size(column_lacks) / live_columns;
    open_part = open_columns / live_columns;
}

OpenRows::OpenRows(const Grid& grid)
    : side_(grid.side()),
      height_(grid.shape().box_height()),
      slices_per_band_((height_ + slice_height - 1) / slice_height),
      rows_(static_cast<std::size_t>(slices_per_band_) * grid.shape().box_width() * side_) {
    std::vector<std::uint8_t> lacks;
    for (int row = 0; row < side_; ++row) {
        const unsigned place = padded_.emplace_back(row / height_ * slices_per_band_ * slice_height + row % height_);
        lacks.assign(side_ + 1, 1);
        for (const Digit digit : grid.cells().subspan(grid.shape().cell(row, 0), side_)) lacks[digit] = 0;
        const std::span by_digit = std::span(rows_).subspan(place / slice_height * side_, side_);
        for (int digit = 0; Rows & rows : by_digit) rows |= Rows{lacks[++digit]} << place % slice_height;
    }
}

}  // namespace dlx::sudoku::filling
