#include "techniques/orbits/invariant_search.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "symmetry/generators.hpp"
#include "techniques/restarts/restarts.hpp"

namespace dlx::detail {
namespace {

// Larger subgroups seldom keep a solution, but for those of a whole element.
constexpr std::uint64_t largest_subgroup = 12;
constexpr std::size_t most_subgroups = 400;
constexpr std::size_t most_points_kept = 20'000'000;
constexpr unsigned most_idle_draws = 200;
constexpr Ticks ticks_per_use = 30;
// A first run takes this many passes over the problem, and each later one as long as all before.
constexpr double first_run = 2;

std::vector<std::vector<std::uint32_t>> cycles_of(const Permutation& element) {
    std::vector<std::vector<std::uint32_t>> cycles;
    std::vector<bool> seen(element.size());
    for (std::uint32_t start = 0; start < element.size(); ++start) {
        if (!seen[start]) cycles.emplace_back();
        for (std::uint32_t point = start; !seen[point]; point = element[point]) {
            seen[point] = true;
            cycles.back().push_back(point);
        }
    }
    return cycles;
}

}  // namespace

InvariantSearch::InvariantSearch(const Problem& problem, std::span<const Permutation> generators, std::uint64_t seed,
                                 const Tuning& tuning)
    : problem_(problem), tuning_(tuning), elements_(generators, seed), seed_(seed) {
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        pass_ += ticks_per_use * problem.uses(Option{option}).size();
    }
}

void InvariantSearch::draw_subgroups() {
    const auto cycles = cycles_of(elements_.next());
    const std::size_t degree = problem_.option_count() + problem_.item_count();
    spent_ += pass_ / 4;
    std::uint64_t order = 1;
    for (const auto& cycle : cycles) {
        if ((order = std::lcm(order, cycle.size())) > UINT32_MAX) return;
    }
    for (std::uint64_t size = 2; size <= order;
         size = size == largest_subgroup ? std::max(order, size + 1) : size + 1) {
        if (order % size != 0 || subgroups_.size() >= std::min(most_subgroups, most_points_kept / degree)) continue;
        const std::uint64_t exponent = order / size;
        CycleType type;
        for (const auto& cycle : cycles) {
            const auto parts = static_cast<std::uint32_t>(std::gcd(exponent, cycle.size()));
            if (cycle.front() < problem_.option_count()) type[cycle.size() / parts] += parts;
        }
        if (type.rbegin()->first == 1 || subgroups_.contains(type)) continue;
        Subgroup& subgroup = subgroups_[type];
        subgroup.generator.resize(degree);
        for (const auto& cycle : cycles) {
            for (std::size_t at = 0; at < cycle.size(); ++at) {
                subgroup.generator[cycle[at]] = cycle[(at + exponent) % cycle.size()];
            }
        }
        // Few orbits make a small problem, and the symmetries of known designs fix little.
        const auto fixed = static_cast<double>(type[1]);
        for (const auto& [length, count] : type) subgroup.handicap += count * (fixed + 8);
        idle_draws_ = 0;
        if (size == order) break;
    }
}

bool InvariantSearch::begin_run() {
    constexpr int draws_per_run = 4;
    for (int draws = 0; draws < draws_per_run; ++draws, ++idle_draws_) draw_subgroups();
    const auto turn = [&](const Subgroup& subgroup) {
        return subgroup.handicap * (subgroup.spent + first_run * static_cast<double>(pass_));
    };
    current_ = nullptr;
    for (auto& [type, subgroup] : subgroups_) {
        if (!subgroup.generator.empty() && (current_ == nullptr || turn(subgroup) < turn(*current_)))
            current_ = &subgroup;
    }
    if (current_ == nullptr) return false;
    invariant_ = problem_of_orbits(problem_, {&current_->generator, 1});
    search_ = random_restarts(invariant_.problem, ++seed_, tuning_);
    end_of_run_ = 2 * current_->spent + first_run * static_cast<double>(pass_);
    spent_ += pass_;
    return true;
}

Outcome InvariantSearch::advance(Ticks ticks) {
    spent_ = 0;
    if (!search_ && !begin_run()) {
        return {.kind = idle_draws_ > most_idle_draws ? Outcome::given_up : Outcome::not_yet, .spent = spent_};
    }
    const Outcome outcome = search_->advance(ticks);
    current_->spent += static_cast<double>(ticks);
    if (outcome.kind == Outcome::solved) return {Outcome::solved, invariant_.expand(outcome.solution)};
    if (outcome.kind == Outcome::refuted) current_->generator = {};
    const bool is_over = outcome.kind != Outcome::not_yet;
    if (is_over || current_->spent >= end_of_run_) search_.reset();
    // A refutation mostly comes at once.
    return {.spent = spent_ + (is_over ? std::min(ticks, pass_) : ticks)};
}

}  // namespace dlx::detail
