#include "techniques/local_search/beliefs.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace dlx::detail {
namespace {

constexpr std::uint64_t sweeps_per_round = 24;
constexpr Ticks ticks_per_item = 25;
constexpr Ticks ticks_per_judgement = 20;

/// The odds that are granted to leaving a required item uncovered. They keep its messages finite.
constexpr double odds_of_a_hole = 0.003;
/// How far a message moves an option's average.
constexpr double averaging_rate = 0.01;
/// No option is taken to be less likely, for the estimates can be wrong.
constexpr double least_probability = 1e-4;
/// The penalty for being e times less likely.
constexpr double penalty_per_nat = weight_step;

Ticks ticks_per_message(const Candidates& candidates) { return 13 + candidates.ticks_per_option() / 6; }

}  // namespace

Beliefs::Beliefs(const Problem& problem, const Candidates& candidates, std::uint64_t seed)
    : problem_(problem),
      candidates_(candidates),
      random_(seed),
      messages_(candidates.size(), 1),
      options_(problem.option_count()) {}

Ticks Beliefs::ticks_per_round(const Candidates& candidates) {
    return sweeps_per_round * ticks_per_message(candidates) * (candidates.size() + 1);
}

bool Beliefs::propagate(Ticks& ticks, Biases& biases) {
    for (; items_updated_ < sweeps_per_round * problem_.item_count(); ++items_updated_) {
        if (ticks == 0) return false;
        ticks -= std::min(ticks, update(static_cast<Item>(items_updated_ % problem_.item_count())));
    }
    for (; options_judged_ < options_.size(); ++options_judged_) {
        if (ticks == 0) return false;
        ticks -= std::min(ticks, ticks_per_judgement);
        const double probability = options_[options_judged_].average;
        const double penalty = -penalty_per_nat * std::log(std::clamp(probability, least_probability, 1.0));
        biases.penalties[options_judged_] = static_cast<std::uint8_t>(std::lround(penalty));
        total_probability_ += probability;
        total_penalty_ += probability * biases.penalties[options_judged_];
    }
    biases.usual_penalty = total_probability_ > 0 ? std::lround(total_penalty_ / total_probability_) : 0;
    items_updated_ = options_judged_ = 0;
    total_probability_ = total_penalty_ = 0;
    restart();
    return true;
}

/// Messages that go on for long freeze into a wrong answer, which traps the search. So each round starts afresh, with a
/// slight random taste for each option to make it take another course. Only the averages last.
void Beliefs::restart() {
    constexpr std::uint32_t tastes = 256;
    std::ranges::fill(messages_, 1);
    for (OptionState& option : options_) option.odds = 0.975 + 0.05 * random_.below(tastes) / tastes;
}

Ticks Beliefs::update(Item item) {
    // Options of very many items would otherwise leave the range of the types.
    constexpr double tiny = 1e-30;
    constexpr double huge = 1e100;
    const std::span holders = candidates_.of(item);
    const std::span messages = std::span(messages_).subspan(candidates_.start_of(item), holders.size());

    // The sum of the others is added up from both ends, since taking one off the whole would leave only its rounding.
    sums_before_.resize(std::max(sums_before_.size(), holders.size()));
    double sum = problem_.multiplicity(item).low > 0 ? odds_of_a_hole : 1;
    for (std::size_t at = 0; at < holders.size(); ++at) {
        sums_before_[at] = sum;
        sum += options_[index(holders[at])].odds / messages[at];
    }
    double sum_after = 0;
    for (std::size_t at = holders.size(); at-- > 0;) {
        OptionState& option = options_[index(holders[at])];
        const double told = option.odds / messages[at];
        // The geometric mean of the old message and the new one damps the swings.
        messages[at] = static_cast<float>(std::max(tiny, std::sqrt(messages[at] / (sums_before_[at] + sum_after))));
        sum_after += told;
        option.odds = std::clamp(told * messages[at], 1 / huge, huge);
        option.average += averaging_rate * (told / sum - option.average);
    }
    return ticks_per_item + holders.size() * ticks_per_message(candidates_);
}

}  // namespace dlx::detail
