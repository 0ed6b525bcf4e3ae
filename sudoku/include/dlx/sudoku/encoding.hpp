#pragma once

/// Grids as exact-cover problems, for questions that the other headers do not ask.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "dlx/problem.hpp"
#include "dlx/search.hpp"
#include "dlx/sudoku/grid.hpp"
#include "dlx/sudoku/rules.hpp"

namespace dlx {
class Budget;
}  // namespace dlx

namespace dlx::sudoku {

class CheckedPuzzle;
struct EncodingPurpose;

/// The most candidates that the empty cells of an encoded grid may have: enough for an empty 144×144 grid.
inline constexpr std::size_t max_placements = 4'000'000;

/// What a grid is encoded for.
struct EncodeSettings {
    /// The rules that the solutions obey.
    Variant variant = {};
    /// None, or one for each cell. A placement then costs its digit times its cell's weight.
    std::vector<Cost> weights = {};
    /// Whether digits may clash, at a price of 1 for each digit that a row, column or box then lacks.
    bool relaxed = false;
    /// Whether the problem is to stand alone, as in a file. It then keeps the filled cells, each with one option, and
    /// names its items, counting from 1: `p2.3` is the cell in row 2 and column 3, and `r2.7`, `c2.7`, `b2.7` and
    /// `d2.7` are digit 7 in the second row, column, box or region, and diagonal. The colour of `v2.3` is the digit in
    /// that cell, and `cage4.1` is the first item of the fourth rule.
    bool standalone = false;
};

/// A grid as an exact-cover problem. Immutable, so threads may share one. Only the constructor throws `Error`.
///
/// There is an item for each empty cell, and one for each digit that a row, column, box or diagonal still lacks.
/// An option puts a digit in a cell, and holds the cell's item and those of the digit.
///
/// With rules, the filled cells are kept too, and the rules' own items and options follow those of the grid.
class Encoding {
public:
    /// Throws `Error` if the settings do not fit the grid, for rules in a relaxed one, for rules that need too
    /// many options, or beyond `max_placements` or `max_weight`.
    explicit Encoding(const Grid& grid, const EncodeSettings& settings = {});

    /// Unless it is relaxed, its solutions are the grid's completions, one for one.
    [[nodiscard]] const Problem& problem() const { return problem_; }

    /// What `dlx::partial` needs for a relaxed grid: a waiver, with overlap, for each digit's item.
    [[nodiscard]] const std::vector<Waiver>& waivers() const { return waivers_; }

    /// How many options put a digit in a cell. They come first, and any others serve the rules.
    [[nodiscard]] std::size_t placement_count() const { return placements_.size(); }

    /// What one of the problem's own options stands for. One that serves a rule has the digit 0.
    [[nodiscard]] Placement placement(Option option) const {
        return index(option) < placements_.size() ? placements_[index(option)] : Placement();
    }

    /// The grid with the digits of some of the problem's own options filled in.
    [[nodiscard]] Grid decode(std::span<const Option> options) const;

private:
    friend struct EncodingAccess;
    Encoding(const CheckedPuzzle& puzzle, const EncodingPurpose& purpose, Budget budget);

    Grid grid_;
    Problem problem_;
    std::vector<Waiver> waivers_;
    std::vector<Placement> placements_;
};

}  // namespace dlx::sudoku
