#pragma once

#include <optional>
#include <span>

#include "common/budget.hpp"
#include "dlx/model.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "rules/rulebook.hpp"

namespace dlx::sudoku {

/// The encoding for a search with these settings, or nothing if its budget expires first. A search with checkpoints
/// always gets one, since they name the whole problem. Any weights have been checked.
std::optional<Encoding> encode(const CheckedPuzzle& puzzle, const Settings& settings, const Budget& budget,
                               std::span<const Cost> weights = {});

/// The settings without a checkpoint whose steps are those of an earlier encoding of rules, so that the search starts
/// afresh. A shard keeps it and is refused, since the other shards of its run were cut from that encoding too.
Settings resumable(const Rulebook& rulebook, Settings settings);

/// Whether a puzzle is asked of its model: it has rules, and the settings speak of no encoding.
bool suits_model(const Rulebook& rulebook, const Settings& settings);
/// The puzzle as a model whose first variables are its cells, or nothing if the budget expires first.
std::optional<Model> model_of(const CheckedPuzzle& puzzle, Budget budget);

}  // namespace dlx::sudoku
