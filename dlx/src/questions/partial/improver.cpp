#include "questions/partial/improver.hpp"

#include <algorithm>
#include <utility>

namespace dlx::detail {
namespace {

/// After a record it is promising until its work has grown this many times, which spans three more annealings.
constexpr Ticks patience = 12;

/// The caller's forced options, and the only option of each item that must be covered. Sorted, and each once.
Solution all_forced(const Candidates& candidates, std::span<const ItemTerms> terms, const Settings& settings) {
    Solution forced = settings.forced;
    for (std::uint32_t item = 0; item < terms.size(); ++item) {
        const std::span options = candidates.of(Item{item});
        if (terms[item].is_required && terms[item].times.low > 0 && options.size() == 1) forced.push_back(options[0]);
    }
    std::ranges::sort(forced);
    forced.erase(std::unique(forced.begin(), forced.end()), forced.end());
    return forced;
}

/// Takes the forced options off the items' bounds, and bars them and the options that they rule out. Returns whether
/// they fit together.
bool impose(const Problem& problem, const Solution& forced, const Solution& forbidden, std::vector<ItemTerms>& terms,
            WrittenOptions& options) {
    for (const Option option : forbidden) options.is_chosen(option) = 1;
    std::vector<Colour> colours(terms.size());
    const auto is_primary = [&](Use use) { return problem.is_primary(use.item); };
    for (const Option option : forced) {
        if (std::exchange(options.is_chosen(option), 1) != 0) return false;
        if (std::ranges::none_of(problem.uses(option), is_primary)) return false;
        for (const Use use : problem.uses(option)) {
            Multiplicity& times = terms[index(use.item)].times;
            Colour& colour = colours[index(use.item)];
            if (times.high == 0 && (colour == Colour::none || colour != use.colour)) return false;
            colour = use.colour;
            times.low -= times.low > 0 ? 1 : 0;
            times.high -= times.high > 0 && times.high != ItemTerms::any ? 1 : 0;
        }
    }
    const auto is_ruled_out = [&](Use use) {
        return terms[index(use.item)].times.high == 0 &&
               (use.colour == Colour::none || use.colour != colours[index(use.item)]);
    };
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        if (std::ranges::any_of(problem.uses(Option{option}), is_ruled_out)) options.is_chosen(Option{option}) = 1;
    }
    // What is left of a coloured item is open to any number of options, for they all agree.
    for (std::size_t item = 0; item < terms.size(); ++item) {
        if (colours[item] != Colour::none) terms[item].times.high = ItemTerms::any;
    }
    return true;
}

}  // namespace

Improver::Improver(const Problem& problem, const Slackened& slackened, std::span<const ItemTerms> asked,
                   const Settings& settings, const Budget& budget, std::uint64_t seed)
    : slackened_(slackened), budget_(budget) {
    WrittenOptions options(problem, true);
    forced_ = all_forced(options, asked, settings);
    std::vector<ItemTerms> terms(asked.begin(), asked.end());
    if (!impose(problem, forced_, settings.forbidden, terms, options)) return;
    // An item that can never be covered would only take up steps.
    for (std::uint32_t item = 0; item < terms.size(); ++item) {
        const auto is_open = [&](Option option) { return options.is_chosen(option) == 0; };
        const auto open = static_cast<std::uint32_t>(std::ranges::count_if(options.of(Item{item}), is_open));
        if (!terms[item].is_required) terms[item].times.low = std::min(terms[item].times.low, open);
    }
    OptionTally tally;
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        tally.add(problem.uses(Option{option}), problem.cost(Option{option}), terms);
    }
    search_.emplace(std::move(options), terms, tally, seed);
}

Outcome Improver::advance(Ticks ticks) {
    if (!search_) return {.kind = Outcome::given_up, .spent = 0};
    std::optional<Solution> choice;
    const auto record = [&](const SharedPacking<WrittenOptions>& packing) { choice = packing.options(); };
    if (!search_->run(ticks, budget_, record)) search_.reset();
    spent_ += ticks;
    if (!choice) return {.is_promising = spent_ < patience * spent_at_record_};
    spent_at_record_ = spent_;
    choice->insert(choice->end(), forced_.begin(), forced_.end());
    return {Outcome::solved, slackened_.complete(std::move(*choice))};
}

}  // namespace dlx::detail
