#include "techniques/restarts/restarts.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "search/finding.hpp"
#include "search/luby.hpp"

namespace dlx::detail {
namespace {

// Tries first, with some noise, the options whose items have the fewest others. So the awkward pieces of a puzzle go in
// while there is room for them.
class RarestFirst : public Finding {
public:
    RarestFirst(const Problem& problem, std::function<void(const Solution&)> take, std::uint64_t seed)
        : Finding(std::move(take)), random_(seed), log_sizes_(problem.item_count()) {}

    Verdict enter(Tree& tree) {
        constexpr float least_effort = 48;
        constexpr std::size_t fewest_branches = 4;
        const float effort = tree.expected_effort();
        // A small subtree will be searched whole, in whatever order.
        if (effort > 0 && effort < least_effort) return Verdict::branch;
        const std::span<Step> steps = tree.branch();
        steps.size() < fewest_branches ? random_.shuffle(steps) : sort(tree, steps);
        return Verdict::branch;
    }

private:
    void sort(Tree& tree, std::span<Step> steps) {
        constexpr float bias = 4;
        constexpr std::uint32_t grain = 1 << 20;
        tree.state().for_each_open_item(
            [&](Item item, std::int32_t size) { log_sizes_[index(item)] = std::log(static_cast<float>(size)); });
        ranked_.clear();
        for (const Step step : steps) {
            // Gumbel noise, which makes this a draw in proportion to a power of the product of the sizes.
            float rank = std::log(-std::log((static_cast<float>(random_.below(grain)) + 0.5F) / grain));
            for (const Use use : tree.root().problem.uses(step.option())) rank += bias * log_sizes_[index(use.item)];
            ranked_.emplace_back(rank, step.option());
        }
        std::ranges::sort(ranked_);
        std::ranges::transform(ranked_, steps.begin(), [](const auto& entry) { return Step::take(entry.second); });
        tree.charge_effort(2 * steps.size() + tree.state().open_count() / 4);
    }

    Random random_;
    std::vector<float> log_sizes_;
    std::vector<std::pair<float, Option>> ranked_;
};

class Restarts final : public Technique {
public:
    Restarts(const Problem& problem, std::uint64_t seed, const Tuning& tuning)
        : root_(make_root(problem, {}, tuning)),
          search_(
              root_, problem, [this](const Solution& found) { solution_ = found; }, seed),
          // A run must be long enough to reach the bottom of the tree.
          unit_(root_.tuning.eager ? 1 : 400 + 2 * root_.residual.items.size()) {}

    [[nodiscard]] Weights& weights() { return search_.tree().chooser().weights(); }

    Outcome advance(Ticks ticks) override {
        constexpr std::uint64_t slice = 4;
        for (granted_ += static_cast<double>(ticks); search_.ticks() < granted_;) {
            if (search_.nodes() >= end_of_run_) {
                search_.unwind();
                search_.begin({});
                end_of_run_ = search_.nodes() + unit_ * luby_.length();
                luby_.advance();
            }
            const bool exhausted = search_.advance(slice, never_interrupted);
            if (solution_) return {Outcome::solved, *std::exchange(solution_, std::nullopt)};
            if (exhausted) return {Outcome::refuted};
        }
        return {};
    }

private:
    Root root_;
    Search<RarestFirst> search_;
    std::uint64_t unit_;
    Luby luby_;
    std::uint64_t end_of_run_ = 0;
    double granted_ = 0;
    std::optional<Solution> solution_;
};

}  // namespace

std::unique_ptr<Technique> random_restarts(const Problem& problem, std::uint64_t seed, const Tuning& tuning) {
    auto restarts = std::make_unique<Restarts>(problem, seed, tuning);
    restarts->weights().never_use();
    return restarts;
}

std::unique_ptr<Technique> weighted_restarts(const Problem& problem, std::uint64_t seed, const Tuning& tuning) {
    auto restarts = std::make_unique<Restarts>(problem, seed, tuning);
    restarts->weights().start_using();
    return restarts;
}

}  // namespace dlx::detail
