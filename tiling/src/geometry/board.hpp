#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/shape.hpp"

namespace dlx::tiling::detail {

/// A board's cells are numbered from 0 in reading order.
using Cell = std::uint32_t;

/// A spare cell may stay empty. A given one has its tile already.
enum class Role : std::uint8_t { plain, spare, given };

class Board {
public:
    /// There is a role for each point.
    Board(const Lattice& lattice, Shape points, std::vector<Role> roles);

    [[nodiscard]] const Lattice& lattice() const { return *lattice_; }
    [[nodiscard]] std::size_t cell_count() const { return points_.size(); }
    [[nodiscard]] std::size_t spare_count() const { return spare_count_; }
    [[nodiscard]] Role role(Cell cell) const { return roles_[cell]; }
    [[nodiscard]] bool is_spare(Cell cell) const { return roles_[cell] == Role::spare; }
    /// By cell, slid to the origin.
    [[nodiscard]] const Shape& points() const { return points_; }
    [[nodiscard]] Point size() const { return size_; }
    [[nodiscard]] bool is_flat() const { return size_[layer] == 1; }
    /// Nothing for a hole or a point outside.
    [[nodiscard]] std::optional<Cell> cell_at(Point point) const;

private:
    [[nodiscard]] std::size_t offset(Point point) const;

    const Lattice* lattice_;
    Shape points_;
    std::vector<Role> roles_;
    std::size_t spare_count_;
    Point size_{};
    std::vector<std::optional<Cell>> cell_at_;
};

}  // namespace dlx::tiling::detail
