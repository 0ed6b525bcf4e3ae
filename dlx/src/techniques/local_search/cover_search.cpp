#include "techniques/local_search/cover_search.hpp"

#include <algorithm>
#include <tuple>

namespace dlx::detail {

CoverSearch::CoverSearch(const Problem& problem, const std::vector<Cost>& costs, std::uint64_t seed)
    : problem_(problem),
      costs_(costs),
      candidates_(problem),
      random_(seed),
      options_(problem.option_count()),
      lacking_(problem.item_count()) {
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        items_.push_back({-std::int64_t{problem.multiplicity(Item{item}).low}});
        lacking_.insert(Item{item});
    }
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        options_[option].score = std::ssize(problem.uses(Option{option}));
        options_[option].cheapness = 1 / static_cast<float>(costs[option]);
    }
}

std::optional<Solution> CoverSearch::advance(Ticks ticks, Cost limit) {
    std::optional<Solution> found;
    limit_ = std::min(limit_, limit);
    for (const Ticks end = ticks_ + ticks; ticks_ < end;) {
        if (!lacking_.empty()) {
            step();
            continue;
        }
        if (cost_ <= limit_) {
            found = chosen_;
            limit_ = cost_ - 1;
        }
        ticks_ += 1 + chosen_.size() / 4;
        if (!chosen_.empty()) drop_least_useful(chosen_.size());
    }
    return found;
}

void CoverSearch::step() {
    ++steps_;
    add_best_for(lacking_.draw(random_));
    if (cost_ <= limit_) return;
    // The option just added is the last, and stays so.
    while (cost_ > limit_ && chosen_.size() > 1) drop_least_useful(chosen_.size() - 1);
    raise_weights();
}

void CoverSearch::add_best_for(Item item) {
    const auto rank = [](const OptionState& state) {
        return std::tuple(!state.is_chosen, !state.is_tabu, state.worth(), ~state.moved);
    };
    const std::span<const Option> rivals = candidates_.of(item);
    const Option best = std::ranges::max(rivals, {}, [&](Option option) { return rank(options_[index(option)]); });
    ticks_ += 30 + 4 * rivals.size();

    options_[index(best)].is_chosen = true;
    options_[index(best)].moved = steps_;
    chosen_.push_back(best);
    cost_ += costs_[index(best)];
    for (const Use use : problem_.uses(best)) {
        ItemState& state = items_[index(use.item)];
        if (++state.surplus == 0) lacking_.erase(use.item);
        if (state.surplus == 0 || state.surplus == 1) shift_scores(use.item, best, state.surplus == 1, -state.weight);
        state.holders ^= static_cast<std::uint32_t>(best);
    }
    ticks_ += 8 * problem_.uses(best).size();
}

/// Looks `among` so many of the chosen options, from the first, or at a sample of them.
void CoverSearch::drop_least_useful(std::size_t among) {
    constexpr std::size_t sample = 256;
    std::size_t place = random_.below(among);
    const OptionState* least = &options_[index(chosen_[place])];
    float least_worth = least->worth();
    for (std::size_t looked = 0; looked < std::min(among, sample); ++looked) {
        const std::size_t other = among <= sample ? looked : random_.below(among);
        const OptionState& state = options_[index(chosen_[other])];
        const float worth = state.worth();
        if (worth > least_worth || (worth == least_worth && state.moved >= least->moved)) continue;
        place = other;
        least = &state;
        least_worth = worth;
    }
    const Option dropped = chosen_[place];
    chosen_[place] = chosen_[among - 1];
    chosen_[among - 1] = chosen_.back();
    chosen_.pop_back();
    cost_ -= costs_[index(dropped)];

    for (const Use use : problem_.uses(dropped)) {
        ItemState& state = items_[index(use.item)];
        state.holders ^= static_cast<std::uint32_t>(dropped);
        if (--state.surplus == -1) lacking_.insert(use.item);
        if (state.surplus == 0 || state.surplus == -1)
            shift_scores(use.item, dropped, state.surplus == 0, state.weight);
    }
    OptionState& state = options_[index(dropped)];
    state = {.score = state.score, .moved = steps_, .cheapness = state.cheapness, .is_tabu = true};
    ticks_ += 30 + 2 * std::min(among, sample) + 8 * problem_.uses(dropped).size();
}

/// Changes the scores of those of an item's options that are `chosen`, or of those that are not, but for the mover's.
void CoverSearch::shift_scores(Item item, Option mover, bool chosen, std::int64_t change) {
    if (chosen && problem_.multiplicity(item).low == 1) {
        options_[items_[index(item)].holders].score += change;
        return;
    }
    for (const Option option : candidates_.of(item)) {
        OptionState& state = options_[index(option)];
        if (state.is_chosen != chosen || option == mover) continue;
        state.score += change;
        state.is_tabu = false;
    }
    ticks_ += 2 * candidates_.of(item).size();
}

void CoverSearch::raise_weights() {
    constexpr std::size_t most = 64;
    for (std::size_t left = std::min(lacking_.size(), most); left > 0; --left) {
        const Item item = lacking_.draw(random_);
        ++items_[index(item)].weight;
        for (const Option option : candidates_.of(item)) ++options_[index(option)].score;
        ticks_ += 10 + candidates_.of(item).size();
    }
}

}  // namespace dlx::detail
