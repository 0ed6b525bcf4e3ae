#pragma once

/// The patterns of a setter's own rules. A digit above 9 is a letter in them.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/sudoku/grid.hpp"
#include "grid/cells.hpp"

namespace dlx::sudoku::rules {

/// It starts in state 0, and need not be deterministic.
struct Automaton {
    struct Arc {
        int from;
        /// By their values.
        DigitSet digits;
        int to;
    };

    [[nodiscard]] bool accepts(std::span<const int> digits) const;

    std::vector<Arc> arcs;
    /// For each state.
    std::vector<bool> is_accepting;
};

// These two throw `Error` for a bad or very large pattern.

/// Such as `1[2-4]*(5|6.){2,3}`.
Automaton read_regex(std::string_view pattern, Shape shape);
/// Such as `start a; a [135] b; b 2 a; accept a b`.
Automaton read_automaton(std::string_view pattern, Shape shape);

/// Such as `7` or `[135]`.
std::string write_digits(DigitSet digits);

}  // namespace dlx::sudoku::rules
