#pragma once

/// The one pattern behind singles, locked candidates, subsets and fish.

#include <cstddef>
#include <optional>
#include <vector>

#include "hints/matrix.hpp"

namespace dlx::sudoku::hinting {

/// K primary items, the *bases*, whose live options all lie within K others, the *covers*. The bases take K options,
/// which use up the covers, so no other option of a cover can be chosen.
struct Pattern {
    std::vector<Item> bases = {};
    std::vector<Item> covers = {};
    /// Those other options.
    std::vector<Option> removed = {};
    /// If one base has one option, then all of that option's items are covers, and it is placed instead.
    std::optional<Option> placed = {};
};

/// Finds a base with one option.
std::optional<Pattern> find_single(const Matrix& matrix, std::size_t layer);

/// Finds a pattern of `size` bases in one layer and as many covers in another, which removes something.
std::optional<Pattern> find_pattern(const Matrix& matrix, std::size_t base_layer, std::size_t cover_layer,
                                    std::size_t size);

}  // namespace dlx::sudoku::hinting
