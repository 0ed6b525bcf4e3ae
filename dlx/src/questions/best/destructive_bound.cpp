#include "questions/best/destructive_bound.hpp"

#include <algorithm>

namespace dlx::detail {

Outcome DestructiveBound::advance(Ticks ticks) {
    // With a target so high, it would only repeat the main search.
    if (is_under_way_ && target_ >= shared_.incumbents.cutoff()) {
        search_.unwind();
        is_under_way_ = false;
    }
    const double start = search_.ticks();
    if (!is_under_way_ && !begin_pass()) return {};
    const double end = start + static_cast<double>(ticks);
    const auto spent = [&] { return search_.ticks() >= end || shared_.job.finished() || shared_.job.expired(); };
    Outcome outcome;
    if (advance_until(search_, 64, spent)) outcome = {.kind = Outcome::bounded, .bound = end_pass()};
    outcome.spent = static_cast<Ticks>(std::max(0.0, search_.ticks() - start));
    return outcome;
}

bool DestructiveBound::begin_pass() {
    const Incumbents& incumbents = shared_.incumbents;
    const Cost floor = incumbents.floor();
    if (incumbents.records() == 0 || floor >= incumbents.cutoff()) return false;
    target_ = floor + static_cast<Cost>(stride_ * static_cast<double>(incumbents.cutoff() - floor));
    effort_at_start_ = effort();
    search_.question().ignore_above(target_);
    search_.begin({});
    return is_under_way_ = true;
}

// Passes that grow about threefold waste little, and still come often.
Cost DestructiveBound::end_pass() {
    is_under_way_ = false;
    const std::uint64_t spent = effort() - effort_at_start_;
    if (spent < 2 * last_effort_) stride_ = std::min(1.5 * stride_, 0.5);
    if (spent > 4 * last_effort_ && last_effort_ > 0) stride_ /= 2;
    last_effort_ = spent;
    return shared_.objective.convert(std::min(target_, shared_.incumbents.cutoff()) + 1);
}

}  // namespace dlx::detail
