#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "techniques/arguments/finder.hpp"
#include "techniques/arguments/system.hpp"

namespace dlx::arguments {

/// The sparse half of structured Gaussian elimination, which holds for every modulus.
///
/// If each column is to sum to 0, then a column with one row of unknown number settles that row. Where there is no such
/// column, a row is made a parameter. A tiling of any size has a handful of those. Rows that are not exact stay 0.
class Peeling {
public:
    /// The number of `row` is minus the sum of the others in `column`, which were all settled before it.
    struct Pivot {
        std::uint32_t row;
        std::uint32_t column;
    };

    /// The system must outlive it.
    explicit Peeling(const System& system);

    Ticks step();

    [[nodiscard]] bool finished() const { return finished_; }
    [[nodiscard]] const System& system() const { return system_; }
    [[nodiscard]] std::span<const std::uint32_t> parameters() const { return parameters_; }
    [[nodiscard]] std::span<const Pivot> pivots() const { return pivots_; }

private:
    Ticks count_next();
    Ticks index_next();
    Ticks settle_next();
    Ticks settle(std::uint32_t row);
    void enqueue(std::uint32_t column);

    const System& system_;
    std::vector<std::uint32_t> parameters_;
    std::vector<Pivot> pivots_;
    bool finished_ = false;

    std::vector<std::uint32_t> starts_;         // Of each exact row's columns in `columns_`.
    std::unique_ptr<std::uint32_t[]> columns_;  // Not a vector, as to clear it would be a long step.
    std::uint32_t indexed_ = 0;                 // Columns.
    std::vector<std::uint32_t> unknowns_;       // Of each column.
    std::vector<bool> settled_;
    std::uint32_t first_unsettled_ = 0;
    std::array<std::vector<std::uint32_t>, 4> nearly_settled_;  // Columns that once had N + 1 unknown rows.
};

}  // namespace dlx::arguments
