#include "symmetry/orderly.hpp"

#include <algorithm>
#include <utility>

namespace dlx::detail {
namespace {

constexpr std::uint64_t work_per_move = 32;
// A node is compared with its images if its subtree takes this many times as long.
constexpr float least_subtree_to_compare = 4;

}  // namespace

Orderly::Orderly(const Problem& problem, const Group& group, const Budget& budget, Receiver receive)
    : representatives_(problem, group, budget), receive_(std::move(receive)) {}

void Orderly::charge(Tree& tree) {
    constexpr std::uint64_t long_work = 20'000;
    const std::uint64_t work = representatives_.work() - std::exchange(charged_, representatives_.work());
    tree.charge_effort(work / work_per_move);
    if (work > long_work) tree.pause_soon();
}

Representatives::Standing Orderly::follow(Tree& tree) {
    return representatives_.follow(tree.state().chosen(), [&](Option option) { return tree.state().is_live(option); });
}

bool Orderly::is_beaten(Tree& tree) {
    constexpr float most_effort = 1e6;
    const float expected = tree.root().tuning.eager ? most_effort : std::min(tree.expected_effort(), most_effort);
    if (expected <= least_subtree_to_compare * effort_of_comparing_) return false;
    const std::uint64_t before = representatives_.work();
    const bool beaten =
        representatives_.is_beaten(tree.state().chosen(), static_cast<std::uint64_t>(expected * work_per_move));
    const float effort = static_cast<float>(representatives_.work() - before) / work_per_move + 1;
    effort_of_comparing_ += (effort - effort_of_comparing_) / 16;
    charge(tree);
    return beaten;
}

Verdict Orderly::enter(Tree& tree) {
    while (settled_at_ == unsettled && !tree.state().solved()) {
        const auto [is_hopeless, useless, pivot] = follow(tree);
        charge(tree);
        if (is_hopeless || (!useless.empty() && !tree.state().drop(useless))) return Verdict::close;
        if (!useless.empty()) continue;
        if (!pivot) {
            settled_at_ = tree.depth();
            break;
        }
        if (is_beaten(tree)) return Verdict::close;
        tree.branch_on(*pivot);
        return Verdict::branch;
    }
    return !tree.state().solved() && is_beaten(tree) ? Verdict::close : Verdict::branch;
}

void Orderly::solution(Tree& tree) {
    if (settled_at_ == unsettled && follow(tree).is_hopeless) return;
    const std::optional<Count> symmetries = representatives_.symmetries_of(tree.state().chosen());
    charge(tree);
    if (!symmetries) return;
    solution_.assign(tree.state().chosen().begin(), tree.state().chosen().end());
    std::ranges::sort(solution_);
    classes_ += receive_(solution_, *symmetries) ? 1 : 0;
}

}  // namespace dlx::detail
