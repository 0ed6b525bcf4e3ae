#include "generating/judge.hpp"

#include <algorithm>
#include <cmath>

namespace dlx::sudoku::generating {

Judge::Judge(const Recipe& recipe, const Rulebook& rulebook, const Budget& budget)
    : grade_(recipe.grade), has_range_(recipe.ratings.has_value()) {
    if (recipe.ratings) {
        constexpr double easiest = 1.2, hardest = 11;
        // A tenth has no exact binary form.
        constexpr double slack = 1e-6;
        const double lowest = std::ceil(10 * std::max(recipe.ratings->lowest, easiest) - slack);
        const double highest = std::floor(10 * std::min(recipe.ratings->highest, hardest) + slack);
        if (!(lowest <= highest)) throw Error("that range holds no rating; they go in tenths from 1.2 to 11 at most");
        lowest_ = static_cast<hinting::Rating>(lowest);
        highest_ = static_cast<hinting::Rating>(highest);
    }
    if (grade_ || has_range_) stepper_.emplace(rulebook, budget);
}

bool Judge::is_easy_enough(const Grid& puzzle) {
    if (grade_ && grade_ != Grade::beyond) {
        stepper_->start(puzzle);
        stepper_->suppose_unique();
        if (!stepper_->finish(*grade_)) return false;
    }
    if (!has_range_) return true;
    stepper_->run_by_rating(puzzle, highest_);
    return stepper_->is_solved();
}

bool Judge::is_as_wanted(const Grid& puzzle) {
    if (!stepper_) return true;
    stepper_->start(puzzle);
    if (grade_ == Grade::beyond && stepper_->finish(Grade::fish)) return false;
    if (grade_ == Grade::beyond && !has_range_) return true;
    const hinting::Hardest hardest = stepper_->assess(puzzle);
    if (grade_ && grade_ != Grade::beyond && hardest.grade != grade_) return false;
    return !has_range_ || (lowest_ <= hardest.rating && hardest.rating <= highest_);
}

}  // namespace dlx::sudoku::generating
