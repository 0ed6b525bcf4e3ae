#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hints/pattern.hpp"

namespace dlx::sudoku::hinting {

struct Technique;

/// In tenths, on Sukaku Explainer's scale.
using Rating = int;

constexpr double in_units(Rating rating) { return rating / 10.0; }

/// If `from` is false then `to` is true, or for a weak link the other way round.
struct Link {
    Option from;
    Option to;
    bool is_strong;
};

struct Step {
    /// What it places or removes, with any bases and covers.
    Pattern pattern;
    /// Why, in words. It is empty if the pattern says it all.
    std::string reason = {};
    /// The candidates that the reason speaks of, besides those of the bases.
    std::vector<Option> premises = {};
    std::vector<Link> links = {};
    /// A search sets the name only if it has a more telling one than the technique's, and the rating only to what it
    /// adds to the technique's.
    std::string_view name = {};
    Rating rating = 0;
    const Technique* technique = nullptr;
};

}  // namespace dlx::sudoku::hinting
