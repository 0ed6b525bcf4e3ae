#include "questions/best/neighbourhoods.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace dlx::detail {
namespace {

template <class Range>
auto pick(const Range& range, Random& random) {
    return range[random.below(range.size())];
}

}  // namespace

Neighbourhoods::Neighbourhoods(const Problem& problem, const Relaxation& relaxation)
    : problem_(problem), kept_holders_(problem.item_count()) {
    std::vector<std::pair<double, Option>> ranked;
    ranked.reserve(relaxation.columns.size());
    for (const Relaxation::Column& column : relaxation.columns) {
        ranked.emplace_back(column.reduced - column.value * relaxation.penalty, column.option);
    }
    std::ranges::sort(ranked);
    std::vector<Option> options;
    options.reserve(ranked.size());
    for (const auto& [reduced, option] : ranked) options.push_back(option);
    holders_ = holders_of(problem, options);
}

// Starting from one option, it keeps freeing whatever clashes with a cheap rival of one already freed.
std::vector<Option> Neighbourhoods::keep_all_but(std::span<const Option> solution, std::size_t count, Random& random) {
    if (count >= solution.size()) return {};
    for (std::vector<Option>& holders : kept_holders_) holders.clear();
    for (const Option option : solution) {
        for (const Use use : problem_.uses(option)) kept_holders_[index(use.item)].push_back(option);
    }

    std::vector<Option> freed;
    const auto release = [&](Option option) {
        freed.push_back(option);
        for (const Use use : problem_.uses(option)) std::erase(kept_holders_[index(use.item)], option);
    };
    // A part that is closed to the rest soon yields nothing more, and then another is begun.
    constexpr std::size_t tries_per_start = 30;
    for (std::size_t fruitless = 0; freed.size() < count;) {
        if (freed.empty() || ++fruitless > tries_per_start) {
            const Option start = pick(solution, random);
            if (std::ranges::count(freed, start) > 0) continue;
            release(start);
            fruitless = 0;
        }
        for (const Use use : problem_.uses(cheap_rival(pick(freed, random), random))) {
            const std::vector<Option>& in_the_way = kept_holders_[index(use.item)];
            if (in_the_way.empty()) continue;
            release(pick(in_the_way, random));
            fruitless = 0;
        }
    }

    std::ranges::sort(freed);
    std::vector<Option> kept;
    std::ranges::set_difference(solution, freed, std::back_inserter(kept));
    return kept;
}

/// An option that shares an item with this one, and most likely one of the cheapest.
Option Neighbourhoods::cheap_rival(Option option, Random& random) const {
    const std::span<const Option> rivals = holders_[index(pick(problem_.uses(option), random).item)];
    if (rivals.empty()) return option;
    std::size_t rank = 0;
    while (random.below(3) != 0) ++rank;
    return rivals[rank % rivals.size()];
}

}  // namespace dlx::detail
