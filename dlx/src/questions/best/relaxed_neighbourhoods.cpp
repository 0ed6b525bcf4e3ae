#include "questions/best/relaxed_neighbourhoods.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace dlx::detail {

RelaxedNeighbourhoods::RelaxedNeighbourhoods(const SharedState& shared, const CutRoot& root, std::uint64_t seed)
    : shared_(shared), root_(root), random_(seed), plunger_(shared, root, Plunger::Aim::solutions) {}

bool RelaxedNeighbourhoods::is_due(const Plunger& guide) const {
    // A small tree finds its own solutions, but no tree is small while the incumbent is far from the bound.
    const auto floor = static_cast<double>(shared_.incumbents.floor());
    const bool is_far = static_cast<double>(shared_.incumbents.cutoff()) - floor > std::abs(floor);
    const double head_start = is_far || shared_.job.root().tuning.eager ? 0 : 5e8;
    const double searched = static_cast<double>(guide.work()) - head_start;
    return open_ || (!guide.values().empty() && static_cast<double>(work()) < share_ * searched);
}

void RelaxedNeighbourhoods::step(const Plunger& guide, Ticks work) {
    constexpr Ticks roots_per_search = 2, searches_per_run = 50;
    constexpr double fading = 0.7, least_share = 0.1, change = 0.2;
    if (!open_) {
        const std::optional<Solution> incumbent = shared_.incumbents.cheapest();
        keeps_incumbent_ = incumbent && !keeps_incumbent_;
        Restriction near = keeps_incumbent_ ? shared_with(*incumbent, guide.values()) : Restriction();
        open_.emplace(*shared_.job.root().tuning.memory);
        open_->add({.path = {std::make_shared<const Restriction>(std::move(near))}, .basis = root_.basis});
        work_ += guide.values().size();
        deadline_ = this->work() + roots_per_search * root_.first_work + guide.work() / searches_per_run;
        records_ = shared_.incumbents.records();
    }
    const bool is_exhausted = !plunger_.step(*open_, work);
    if (!is_exhausted && this->work() < deadline_) return;
    plunger_.give_up();
    open_.reset();
    if (keeps_incumbent_) kept_ += change * (is_exhausted ? -kept_ : 1 - kept_);
    share_ = shared_.incumbents.records() != records_ ? 1 : std::max(fading * share_, least_share);
}

Restriction RelaxedNeighbourhoods::shared_with(const Solution& incumbent, std::span<const double> values) {
    constexpr double noise = 3e-4;
    std::vector<std::pair<double, Option>> ranked;
    for (const Option option : incumbent) {
        const lp::Variable column = root_.formulation.columns[index(option)];
        if (column == lp::no_variable || root_.formulation.program.bounds[column] != lp::Interval{0, 1}) continue;
        ranked.emplace_back(noise * random_.below(1000) - values[column], option);
    }
    std::ranges::sort(ranked);
    ranked.resize(static_cast<std::size_t>(kept_ * static_cast<double>(ranked.size())));
    Restriction near;
    for (const auto& [rank, option] : ranked) near.taken.push_back(option);
    return near;
}

}  // namespace dlx::detail
