#include "geometry/board.hpp"

#include <algorithm>
#include <utility>

namespace dlx::tiling::detail {

Board::Board(const Lattice& lattice, Shape points, std::vector<Role> roles)
    : lattice_(&lattice),
      points_(slid_to_origin(lattice, std::move(points))),
      roles_(std::move(roles)),
      spare_count_(std::ranges::count(roles_, Role::spare)),
      size_(extent(points_)),
      cell_at_(offset({size_[layer], 0, 0})) {
    for (Cell cell = 0; cell < points_.size(); ++cell) cell_at_[offset(points_[cell])] = cell;
}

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
