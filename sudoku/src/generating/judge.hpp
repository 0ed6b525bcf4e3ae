#pragma once

#include <optional>

#include "dlx/sudoku/generate.hpp"
#include "hints/steps.hpp"

namespace dlx::sudoku::generating {

/// Compares puzzles with the grade and the ratings of a recipe, if it has any. Each must have just one solution, except
/// that `is_easy_enough` proves as much for a grade below `uniqueness`. All throws `Budget::Expired`.
class Judge {
public:
    /// Throws `Error` for a range that holds no rating.
    Judge(const Recipe& recipe, const Rulebook& rulebook, const Budget& budget);

    bool is_easy_enough(const Grid& puzzle);
    bool is_as_wanted(const Grid& puzzle);

private:
    std::optional<Grade> grade_;
    bool has_range_;
    hinting::Rating lowest_ = 0;
    hinting::Rating highest_ = 0;
    std::optional<hinting::Stepper> stepper_;
};

}  // namespace dlx::sudoku::generating
