#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "dlx/problem.hpp"
#include "dlx/search.hpp"
#include "dlx/sudoku/grid.hpp"
#include "dlx/sudoku/rules.hpp"

namespace dlx::sudoku {

/// The most options that the encoding of a grid may have: enough for an empty 144×144 grid.
inline constexpr std::size_t max_placements = 4'000'000;

/// The greatest magnitude of a cell's weight, at which no score can overflow.
inline constexpr Cost max_weight = 10'000'000;

/// A digit in a cell: what an option stands for.
struct Placement {
    std::uint32_t cell = 0;
    Digit digit = 0;

    friend bool operator==(const Placement&, const Placement&) = default;
};

/// What a grid is encoded for.
struct Job {
    Variant variant = {};
    /// None, or one for each cell. A placement then costs its digit times its cell's weight.
    std::span<const Cost> weights = {};
    /// Whether digits may clash, at a price of 1 for each digit that a row, column or box then lacks.
    bool relaxed = false;
    /// Whether the problem is to stand alone, as in a file. It then keeps the filled cells, each with one option, and
    /// names its items, counting from 1: `p2.3` is the cell in row 2 and column 3, and `r2.7`, `c2.7`, `b2.7` and
    /// `d2.7` are digit 7 in the second row, column, box or region, and diagonal.
    bool standalone = false;
};

/// A grid as an exact-cover problem. Immutable, so threads may share one.
///
/// There is an item for each empty cell, and one for each digit that a row, column, box or diagonal still lacks.
/// An option puts a digit in a cell, and holds the cell's item and those of the digit.
class Encoding {
public:
    /// Says whether a filled cell puts `digit` in `house`. With side S, the rows are houses 0 to S - 1, the columns
    /// follow from S, the boxes or regions from 2S, and the falling and rising diagonals are 3S and 3S + 1.
    using Settled = std::function<bool(int house, Digit digit)>;

    /// Encodes a whole grid. Throws `Error` if the job does not fit it, or beyond `max_placements` or `max_weight`.
    explicit Encoding(const Grid& grid, const Job& job = {});

    /// Encodes a window of a grid, at a cost that does not grow with the grid unless it has regions or weights.
    ///
    /// The items are only those that the candidates hold, and the options keep the candidates' order. Unless the job
    /// is relaxed, a candidate whose digit is settled is left out. Also throws `Error` for one outside the shape.
    Encoding(Shape shape, std::span<const Placement> candidates, const Settled& settled, const Job& job = {});

    [[nodiscard]] const Problem& problem() const { return problem_; }

    /// What `dlx::partial` needs for a relaxed job: a waiver, with overlap, for each digit's item.
    [[nodiscard]] const std::vector<Waiver>& waivers() const { return waivers_; }

    /// What one of the problem's options stands for.
    [[nodiscard]] Placement placement(Option option) const { return placements_[index(option)]; }

    /// Writes the digits of the problem's `options` into a grid of the encoded shape.
    void place(std::span<const Option> options, Grid& grid) const;

private:
    class Builder;

    Problem problem_;
    std::vector<Waiver> waivers_;
    std::vector<Placement> placements_;
};

}  // namespace dlx::sudoku
