#pragma once

#include <functional>
#include <optional>

#include "model/model.hpp"

namespace dlx::sudoku {

/// A finite automaton that reads digits, from state 0. No state is negative.
struct Automaton {
    /// The state after the digit at a place, if it may stand there.
    std::function<std::optional<int>(int place, int state, int digit)> step;
    std::function<bool(int state)> accepts;
};

/// The automaton accepts the digits of the cells. Each gets a choice among its transitions, and variables for the
/// states chain these.
void accept(const Cells& cells, const Automaton& automaton, Model& model);

}  // namespace dlx::sudoku
