#include "definition.hpp"

#include <algorithm>
#include <utility>

namespace dlx::tiling::detail {

Board::Board(Shape points, std::vector<bool> spare)
    : points_(slid_to_origin(std::move(points))),
      spare_(std::move(spare)),
      size_(extent(points_)),
      cell_at_(offset({size_[layer], 0, 0})) {
    for (Cell cell = 0; cell < points_.size(); ++cell) cell_at_[offset(points_[cell])] = cell;
}

std::size_t Board::spare_count() const { return std::count(spare_.begin(), spare_.end(), true); }

std::optional<Cell> Board::cell_at(Point point) const {
    for (const Axis axis : {layer, row, column}) {
        if (point[axis] < 0 || point[axis] >= size_[axis]) return std::nullopt;
    }
    return cell_at_[offset(point)];
}

std::size_t Board::offset(Point point) const {
    return (point[layer] * size_[row] + point[row]) * size_[column] + point[column];
}

}  // namespace dlx::tiling::detail
