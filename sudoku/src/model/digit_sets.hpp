#pragma once

/// Rules about which digits some cells hold, in whatever order. These take an option a set, and none for an ordering.

#include <optional>
#include <vector>

#include "model/model.hpp"

namespace dlx::sudoku {

/// The subsets of `digits` with this sum, and this size if one is given. Nothing if they are too many to be options.
std::optional<std::vector<DigitSet>> sets_with_sum(DigitSet digits, int sum, std::optional<int> size = {});

/// The values that the shares of the digits have if just those of `set` are held.
std::vector<Assignment> shares_of(DigitSet set, const std::vector<Variable>& shares);

/// The cells differ, and hold one of the sets.
void hold_one_of(const Cells& cells, const std::vector<DigitSet>& sets, Model& model);

/// The share of each digit in those cells of a row or column whose `flags` are 1. `places` has its `place_in` the line.
std::vector<Variable> shares_of_flagged(const std::vector<Variable>& places, const std::vector<Variable>& flags,
                                        Model& model);

}  // namespace dlx::sudoku
