#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "dlx/sudoku/encoding.hpp"

namespace dlx::sudoku {

/// Throws `Error` unless there is one weight for each cell and none is beyond `max_weight`.
inline void check_weights(std::span<const Cost> weights, Shape shape) {
    if (weights.size() != shape.cell_count()) {
        throw Error("there are " + std::to_string(weights.size()) + " weights for " +
                    std::to_string(shape.cell_count()) + " cells");
    }
    if (std::ranges::any_of(weights, [](Cost weight) { return weight < -max_weight || weight > max_weight; })) {
        throw Error("a weight must lie within " + std::to_string(max_weight) + " of 0");
    }
}

}  // namespace dlx::sudoku
