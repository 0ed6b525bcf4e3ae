#include "arguments/argument_search.hpp"

#include <algorithm>
#include <limits>

#include "arguments/counting_arguments.hpp"
#include "arguments/sizes.hpp"

namespace dlx::arguments {

using detail::Outcome;

ArgumentSearch::ArgumentSearch(const Problem& problem)
    : problem_(problem), setting_up_(40 * problem.item_count() + 80 * problem.option_count()) {}

Outcome ArgumentSearch::advance(Ticks ticks) {
    granted_ += std::min(ticks, std::numeric_limits<Ticks>::max() - granted_);
    // Setting up is paid for in advance, so that a large and easy problem is solved before it begins.
    if (granted_ < setting_up_) return {};
    if (!finders_) {
        if (accept(argument_from_sizes(problem_, detail::whole(problem_)))) return {Outcome::refuted};
        finders_.emplace(problem_);
    }
    Finder& one = finders_->elimination;
    Finder& other = finders_->least_squares;
    while (setting_up_ + one.spent() + other.spent() < granted_) {
        Finder& finder = other.ended() || (!one.ended() && one.spent() <= other.spent()) ? one : other;
        finder.step();
        if (accept(finder.found())) return {Outcome::refuted};
        if (one.ended() && other.ended()) {
            finders_.reset();
            return {Outcome::given_up};
        }
    }
    return {};
}

bool ArgumentSearch::accept(const std::optional<Argument>& found) {
    if (!found || check_argument(problem_, *found).fault) return false;
    argument_ = *found;
    return true;
}

}  // namespace dlx::arguments

std::unique_ptr<dlx::detail::Technique> dlx::detail::counting_arguments(const Problem& problem) {
    return std::make_unique<arguments::ArgumentSearch>(problem);
}
