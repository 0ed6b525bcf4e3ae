#include "questions/best/destructive_bound.hpp"

#include <algorithm>

namespace dlx::detail {

bool DestructiveBound::run() {
    const std::uint64_t turn = shared_.job.root().tuning.eager ? 10 : 50'000;
    // With a target so high, it would only repeat the main search.
    if (is_under_way_ && target_ >= shared_.incumbents.cutoff()) {
        search_.abandon();
        is_under_way_ = false;
    }
    if (!is_under_way_ && !begin_pass()) {
        rests_ += turn;
        return false;
    }
    const std::uint64_t end = effort() + turn;
    const auto spent = [&] { return effort() >= end || shared_.job.finished() || shared_.job.expired(); };
    if (advance_until(search_, 64, spent)) end_pass();
    return false;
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
void DestructiveBound::end_pass() {
    is_under_way_ = false;
    shared_.raise_floor(std::min(target_, shared_.incumbents.cutoff()) + 1);
    const std::uint64_t spent = effort() - effort_at_start_;
    if (spent < 2 * last_effort_) stride_ = std::min(1.5 * stride_, 0.5);
    if (spent > 4 * last_effort_ && last_effort_ > 0) stride_ /= 2;
    last_effort_ = spent;
}

}  // namespace dlx::detail
