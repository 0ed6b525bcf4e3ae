#include "questions/best/assisted_search.hpp"

#include <algorithm>
#include <type_traits>

#include "questions/best/cover_heuristic.hpp"
#include "questions/best/destructive_bound.hpp"
#include "questions/best/primal_heuristics.hpp"

namespace dlx::detail {
namespace {

template <class Kind>
std::unique_ptr<SideSearch> make_side(const SharedState& shared, std::uint64_t seed) {
    if constexpr (std::is_constructible_v<Kind, SharedState>) {
        return std::make_unique<Kind>(shared);
    } else {
        return std::make_unique<Kind>(shared, seed);
    }
}

}  // namespace

AssistedSearch::AssistedSearch(const SharedState& shared, std::uint64_t seed)
    : BranchAndBound(shared), shared_(shared), seed_(seed) {
    if (!shared.may_ignore_tasks()) return;
    // In moves: some tens of milliseconds, in which an easy search ends.
    const std::uint64_t head_start = shared.job.root().tuning.eager ? 0 : 1'000'000;
    if (shared.is_covering) sides_.push_back({make_side<CoverHeuristic>, 0, 1, 0.125, 2});
    sides_.push_back(
        {make_side<PrimalHeuristics>, shared.is_large() && !shared.is_covering ? 0 : head_start, 1, 0.125, 8});
    // The first thread's is enough.
    if (seed == shared.job.settings().seed) sides_.push_back({make_side<DestructiveBound>, 4 * head_start, 8, 8, 8});
    next_turn_ = std::ranges::min_element(sides_, {}, &Side::next_turn)->next_turn;
}

double AssistedSearch::side_ticks() const {
    double ticks = 0;
    for (const Side& side : sides_) ticks += side.search ? side.search->ticks() : 0;
    return ticks;
}

Verdict AssistedSearch::lend_turn() {
    if (shared_.job.expired()) return Verdict::again;
    Side& side = *std::ranges::min_element(sides_, {}, &Side::next_turn);
    if (!side.search) side.search = side.make(shared_, seed_);
    const std::uint64_t before = side.search->effort();
    side.ratio = side.search->run() ? side.least_ratio : std::min(side.ratio * 1.2, side.most_ratio);
    side.next_turn += static_cast<std::uint64_t>(side.ratio * static_cast<double>(side.search->effort() - before)) + 1;
    next_turn_ = std::ranges::min_element(sides_, {}, &Side::next_turn)->next_turn;
    return Verdict::again;
}

}  // namespace dlx::detail
