#pragma once

/// Where a puzzle enters the library. A public function makes one of these from its arguments, which checks them, and
/// all that it calls trusts the result. They are cheap to copy, as they only refer to the grid and the variant.

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "dlx/sudoku/rules.hpp"
#include "rules/board.hpp"
#include "rules/houses.hpp"

namespace dlx::sudoku {

/// All that the solutions of one shape obey.
class Rulebook {
public:
    /// Rows, columns and boxes alone.
    explicit Rulebook(Shape shape) : board_{shape}, houses_(shape) {}
    /// Throws `Error` if the variant does not fit the shape.
    Rulebook(Shape shape, const Variant& variant);

    [[nodiscard]] Shape shape() const { return board_.shape; }
    [[nodiscard]] const rules::Board& board() const { return board_; }
    /// Regions and diagonals are among them, so they need no model and suit a grid of any size.
    [[nodiscard]] const Houses& houses() const { return houses_; }
    /// The rules beyond the houses, in the order of the variant's.
    [[nodiscard]] std::span<const Rule> rules() const { return board_.rules; }
    [[nodiscard]] std::span<const Placement> eliminated() const { return eliminated_; }

    /// The diagonals among the houses, as rules.
    [[nodiscard]] std::span<const Rule> diagonals() const { return diagonals_; }
    /// The regions as a `jigsaw`, then the diagonals, and then the other rules.
    [[nodiscard]] std::vector<Rule> all_rules() const;

    /// Whether there are only the rows, columns and boxes of one grid to obey, and whether there are no pencil marks
    /// either.
    [[nodiscard]] bool has_usual_rules() const {
        return rules().empty() && diagonals_.empty() && board_.regions.empty() && !shape().is_overlapping();
    }
    [[nodiscard]] bool is_plain() const { return has_usual_rules() && eliminated_.empty(); }

private:
    rules::Board board_;
    Houses houses_;
    std::span<const Rule> diagonals_;
    std::span<const Placement> eliminated_;
};

/// A grid whose digits are in range, under its rules.
class CheckedPuzzle : public Rulebook {
public:
    /// Throws `Error` for a digit out of range, or a variant that does not fit.
    CheckedPuzzle(const Grid& grid, const Variant& variant);
    /// For a grid of that shape which the library has made or checked.
    CheckedPuzzle(const Rulebook& rulebook, const Grid& grid) : Rulebook(rulebook), grid_(&grid) {}

    [[nodiscard]] const Grid& grid() const { return *grid_; }

private:
    const Grid* grid_;
};

/// As their public namesakes.
std::optional<Clash> find_clash(const CheckedPuzzle& puzzle);
std::optional<std::size_t> find_broken_rule(const CheckedPuzzle& full);

}  // namespace dlx::sudoku
