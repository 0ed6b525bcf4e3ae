#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/sudoku/grid.hpp"
#include "grid/cells.hpp"

namespace dlx::sudoku {

/// The sets of cells that hold each digit once.
///
/// With side S, the rows are houses 0 to S - 1, the columns follow from S, the boxes or regions from 2S, and the
/// falling and rising diagonals are 3S and 3S + 1. Where grids overlap, their rows also come before their columns and
/// their boxes, and a house that two of them share counts once.
class Houses {
public:
    /// The houses of one cell, which may lie in three rows and three columns where grids overlap.
    class List {
    public:
        void add(int house) { houses_[size_++] = house; }
        [[nodiscard]] const int* begin() const { return houses_.data(); }
        [[nodiscard]] const int* end() const { return houses_.data() + size_; }

    private:
        std::array<int, 7> houses_{};
        std::size_t size_ = 0;
    };

    /// `regions`, if there are any, number each cell's from 1 and must outlive it.
    explicit Houses(Shape shape, std::span<const Digit> regions = {}, bool has_diagonals = false);

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] List of(std::size_t cell) const;
    /// The cells of each house.
    [[nodiscard]] std::vector<Cells> members() const;

    /// A dense number, below `slot_count()`, for a digit in a house.
    [[nodiscard]] std::size_t slot(int house, Digit digit) const {
        return static_cast<std::size_t>(house) * shape_.digit_count() + digit - 1;
    }
    [[nodiscard]] std::size_t slot_count() const { return slot(count(), 1); }

    /// 0 for a row, 1 for a column, 2 for a box or region, and 3 for a diagonal.
    [[nodiscard]] int sort(int house) const;
    /// Such as "row" or "diagonal".
    [[nodiscard]] std::string_view kind(int house) const;
    /// Its place among those of its kind, from 1.
    [[nodiscard]] int number(int house) const;
    /// Such as "row 3" or "the rising diagonal".
    [[nodiscard]] std::string name(int house) const;

private:
    struct Overlap;

    Shape shape_;
    std::span<const Digit> regions_;
    bool has_diagonals_;
    int count_;
    std::array<int, 4> firsts_;  // Of each sort.
    std::shared_ptr<const Overlap> overlap_;
};

}  // namespace dlx::sudoku
