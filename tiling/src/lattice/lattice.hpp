#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace dlx::tiling::detail {

/// The position of a cell, as it lies in a drawing. Points sort in reading order.
using Point = std::array<int, 3>;
enum Axis : std::size_t { layer, row, column };

constexpr Point operator+(Point a, Point b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
constexpr bool is_even(Point point) { return (point[row] + point[column]) % 2 == 0; }

/// A set of points, sorted.
using Shape = std::vector<Point>;

/// A place in a picture, where a square cell has side 1 and `y` grows downward.
struct Spot {
    double x = 0;
    double y = 0;

    friend Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
    friend Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
    friend Spot operator*(double factor, Spot a) { return {factor * a.x, factor * a.y}; }
};

/// A rotation or reflection that keeps a lattice.
struct Motion {
    std::function<Point(Point)> map;
    /// It is false for the identity, and for the mirror that swaps left and right.
    bool turns = false;
    bool mirrors = false;
};

/// How a row of cells is typed.
enum class Typing {
    /// Straight below the row above.
    columns,
    /// Half a cell to the side of the row above. A cell takes two columns.
    staggered,
    /// Between slashes, which show the way that each cell points.
    slashes,
};

struct NamedBoard {
    std::string_view name;
    Shape (*with_side)(int);
};

/// All that the rest of the library knows of the shape of a cell.
struct Lattice {
    /// As after `grid`.
    std::string_view name;
    /// Whether only slides by an even number of rows and columns together map cells onto cells.
    bool keeps_parity = false;
    /// From a cell to each of its neighbours.
    std::span<const Point> (*steps)(Point) = nullptr;
    /// The identity comes first. Their order is that of the options in an exported problem.
    std::vector<Motion> motions;
    /// What a size such as 6x10 stands for.
    Shape (*block)(Point size) = nullptr;
    std::vector<NamedBoard> boards;
    Typing typing = Typing::columns;
    /// A cell as it is drawn. The side that begins at corner `i` faces step `i`.
    std::vector<Spot> (*corners)(Point) = nullptr;
};

const Lattice& square_lattice();
/// It has the square lattice's name, and takes its place on a board of several layers.
const Lattice& cubic_lattice();
const Lattice& hexagonal_lattice();
const Lattice& triangular_lattice();

/// The flat lattice of this name, or null.
const Lattice* find_lattice(std::string_view name);

/// Every point of a box of this size.
Shape box(Point size);

/// Adds every `stride`th point of a row, from column `first` to column `last`.
void add_run(Shape& shape, int at_row, int first, int last, int stride);

/// The twelve motions that a sixth of a turn and the mirror make.
std::vector<Motion> sixfold_motions(Point (*turn)(Point));

}  // namespace dlx::tiling::detail
