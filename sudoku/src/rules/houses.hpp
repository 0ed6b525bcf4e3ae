#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "dlx/sudoku/grid.hpp"
#include "grid/cells.hpp"

namespace dlx::sudoku {

/// The sets of cells that hold each digit once.
///
/// With side S, the rows are houses 0 to S - 1, the columns follow from S, the boxes or regions from 2S, and the
/// falling and rising diagonals are 3S and 3S + 1.
class Houses {
public:
    /// The three to five houses of one cell.
    class List {
    public:
        void add(int house) { houses_[size_++] = house; }
        [[nodiscard]] const int* begin() const { return houses_.data(); }
        [[nodiscard]] const int* end() const { return houses_.data() + size_; }

    private:
        std::array<int, 5> houses_{};
        std::size_t size_ = 0;
    };

    /// `regions`, if there are any, number each cell's from 1 and must outlive it.
    explicit Houses(Shape shape, std::span<const Digit> regions = {}, bool has_diagonals = false)
        : shape_(shape), regions_(regions), has_diagonals_(has_diagonals) {}

    [[nodiscard]] int count() const { return 3 * shape_.side() + (has_diagonals_ ? 2 : 0); }
    [[nodiscard]] List of(std::size_t cell) const;
    /// The cells of each house.
    [[nodiscard]] std::vector<Cells> members() const;

    /// A dense number, below `slot_count()`, for a digit in a house.
    [[nodiscard]] std::size_t slot(int house, Digit digit) const { return shape_.cell(house, digit - 1); }
    [[nodiscard]] std::size_t slot_count() const { return shape_.cell(count(), 0); }

    /// Such as "row" or "diagonal".
    [[nodiscard]] std::string_view kind(int house) const;

private:
    Shape shape_;
    std::span<const Digit> regions_;
    bool has_diagonals_;
};

}  // namespace dlx::sudoku
