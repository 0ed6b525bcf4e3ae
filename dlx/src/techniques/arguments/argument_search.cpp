#include "techniques/arguments/argument_search.hpp"

#include <algorithm>
#include <limits>

#include "techniques/arguments/counting_arguments.hpp"
#include "techniques/arguments/sizes.hpp"

namespace dlx::arguments {

// The first pass cannot be cut. It is paid for in advance, so that a large and easy problem is solved before it begins.
ArgumentSearch::ArgumentSearch(const Problem& problem)
    : problem_(problem), spent_(40 * problem.item_count() + 30 * problem.option_count()) {}

Outcome ArgumentSearch::advance(Ticks ticks) {
    granted_ += std::min(ticks, std::numeric_limits<Ticks>::max() - granted_);
    Outcome::Kind kind = Outcome::not_yet;
    while (kind == Outcome::not_yet && spent_ < granted_) kind = finders_ ? find() : builder_ ? build() : begin();
    if (kind != Outcome::not_yet) finders_.reset();
    return {kind};
}

Outcome::Kind ArgumentSearch::begin() {
    detail::Residual whole = detail::whole(problem_);
    if (accept(argument_from_sizes(problem_, whole))) return Outcome::refuted;
    builder_.emplace(problem_, std::move(whole.options));
    return Outcome::not_yet;
}

Outcome::Kind ArgumentSearch::build() {
    spent_ += builder_->step();
    if (builder_->finished()) {
        finders_.emplace(builder_->take());
        builder_.reset();
    }
    return Outcome::not_yet;
}

Outcome::Kind ArgumentSearch::find() {
    Finder& one = finders_->elimination;
    Finder& other = finders_->least_squares;
    Finder& finder = other.ended() || (!one.ended() && one.spent() <= other.spent()) ? one : other;
    spent_ += finder.step();
    if (accept(finder.found())) return Outcome::refuted;
    return one.ended() && other.ended() ? Outcome::given_up : Outcome::not_yet;
}

bool ArgumentSearch::accept(const std::optional<Argument>& found) {
    if (!found || check_argument(problem_, *found).fault) return false;
    argument_ = *found;
    return true;
}

}  // namespace dlx::arguments

std::unique_ptr<dlx::Technique> dlx::detail::counting_arguments(const Problem& problem) {
    return std::make_unique<arguments::ArgumentSearch>(problem);
}
