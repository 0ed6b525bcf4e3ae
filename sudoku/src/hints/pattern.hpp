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

/// So many bases in one layer, and as many covers in another.
struct PatternKind {
    std::size_t base_layer;
    std::size_t cover_layer;
    std::size_t size;
    /// It must leave another item of the bases' layer one option, which it places instead of removing anything.
    bool is_direct = false;
};

/// These find a pattern that removes something: any, or one with that base.
std::optional<Pattern> find_pattern(const Matrix& matrix, PatternKind kind);
std::optional<Pattern> find_pattern_with(Item base, const Matrix& matrix, PatternKind kind);

}  // namespace dlx::sudoku::hinting
