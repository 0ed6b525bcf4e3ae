#pragma once

/// Relaxed Sudoku: fill every cell, keep every given, and leave as few digits missing as can be.
///
/// These functions may be called from any thread, and the types are plain values.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "dlx/settings.hpp"
#include "dlx/sudoku/grid.hpp"

namespace dlx::sudoku {

/// How many digits are missing from a row, summed over the rows, and likewise for the columns and the boxes.
struct Penalty {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t boxes = 0;

    /// What relaxed Sudoku minimises.
    [[nodiscard]] std::size_t total() const { return rows + columns + boxes; }

    friend bool operator==(const Penalty&, const Penalty&) = default;
};

/// The penalty of any grid, full or not. It is zero just if the grid is a solution.
/// Throws `Error` only for a digit beyond the side.
[[nodiscard]] Penalty penalty(const Grid& grid);

/// How far `fill` has come.
struct FillProgress {
    /// The part of the time or work that is spent, from 0 to 1.
    double fraction = 0;
    /// The total penalty of the best grid so far or, while the first is being built, of the part that is filled.
    std::size_t penalty = 0;
};

/// How to fill a grid.
struct FillSettings {
    /// 0 means one for each core that the process may use. No more than 64 are used.
    unsigned threads = 1;
    /// For the random choices.
    std::uint64_t seed = 0;
    /// Called about four times a second, by one thread at a time. An exception from it leaves by way of `fill`.
    std::function<void(const FillProgress&)> on_progress = {};
    /// Work is counted in moves tried, by each thread. With neither time nor work, the time is `default_fill_time`.
    /// No limit on work cuts short a first hasty pass, nor one on time before 0.25 s. A stop takes up to 0.4 s.
    Limits limits = {};
    /// The candidates that pencil marks leave out. With any, the search is exact, on one thread, and suits small grids.
    std::vector<Placement> eliminated = {};
};

/// The answer of `fill`.
struct FillResult {
    /// Full, with every given kept.
    Grid grid;
    /// That of the grid.
    Penalty penalty;
    /// No such grid has a lower total penalty.
    std::size_t bound = 0;
    /// Moves tried, by all threads.
    std::uint64_t work = 0;

    /// Whether the grid is proved to be the best there is.
    [[nodiscard]] bool optimal() const { return penalty.total() == bound; }
};

/// Three seconds up to 900×900, and in proportion to the cells beyond. Throws nothing.
[[nodiscard]] Seconds default_fill_time(Shape shape);

/// Fills the empty cells so that the penalty is low. The givens may clash, and no perfect grid need exist.
///
/// It returns when a limit is reached, or sooner with a grid that is proved optimal. However tight the limits, the
/// grid is full. On one thread, the same seed and work limit give the same grid. Throws `Error` only for a digit beyond
/// the side, more than `max_threads`, a time that is NaN, or pencil marks that leave a cell no digit or exceed an
/// `Encoding`'s limits.
[[nodiscard]] FillResult fill(const Grid& givens, const FillSettings& settings = {});

}  // namespace dlx::sudoku
