#include "questions/partial/improver.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace dlx::detail {
namespace {

constexpr Ticks ticks_per_turn = 500'000;
/// The work of the local searches for each tick of the branch and bound: at most, and at least.
constexpr double most_ratio = 20;
constexpr double least_ratio = 0.125;
/// A limit on work counts only the nodes of the branch and bound, and should still say roughly how long a run takes.
constexpr double most_ratio_under_work_limit = 2;
/// After a record they may go on until their work has grown this many times, which spans three more annealings.
constexpr double patience = 12;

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

Improver::Improver(const Problem& problem, std::vector<ItemTerms> terms, std::optional<Cost> better_than,
                   const Settings& settings, const Budget& budget)
    : problem_(problem),
      terms_(std::move(terms)),
      settings_(settings),
      budget_(budget),
      to_beat_(better_than.value_or(std::numeric_limits<Cost>::max())) {}

std::optional<Solution> Improver::keep_up_with(double ticks) {
    theirs_ += static_cast<Ticks>(ticks);
    if (!is_due()) return {};
    for (Lane& lane : lanes_) {
        const std::unique_lock lock(lane.mutex, std::try_to_lock);
        if (!lock) continue;
        bool has_record = false;
        while (is_due() && !budget_.expired()) has_record = take_turn(lane) || has_record;
        const std::scoped_lock record_lock(record_mutex_);
        return has_record ? choice_ : std::nullopt;
    }
    return {};
}

bool Improver::is_due() const {
    const auto theirs = static_cast<double>(theirs_);
    const double earned = ours_at_record_ > 0 ? patience * static_cast<double>(ours_at_record_) : theirs;
    const double most = settings_.limits.work ? most_ratio_under_work_limit : most_ratio;
    return !is_over_ &&
           static_cast<double>(ours_ + ticks_per_turn) <= std::min(most * theirs, earned + least_ratio * theirs);
}

void Improver::start(Lane& lane) {
    WrittenOptions options(problem_, true);
    lane.forced = all_forced(options, terms_, settings_);
    std::vector<ItemTerms> terms = terms_;
    if (!impose(problem_, lane.forced, settings_.forbidden, terms, options)) is_over_ = true;
    // An item that can never be covered would only take up steps.
    for (std::uint32_t item = 0; item < terms.size(); ++item) {
        const auto is_open = [&](Option option) { return options.is_chosen(option) == 0; };
        const auto open = static_cast<std::uint32_t>(std::ranges::count_if(options.of(Item{item}), is_open));
        if (terms[item].is_required || open >= terms[item].times.low) continue;
        lane.fixed_cost += (std::exchange(terms[item].times.low, open) - open) * terms[item].price;
    }
    for (const Option option : lane.forced) lane.fixed_cost += problem_.cost(option);
    OptionTally tally;
    for (std::uint32_t option = 0; option < problem_.option_count(); ++option) {
        tally.add(problem_.uses(Option{option}), problem_.cost(Option{option}), terms);
    }
    lane.search.emplace(std::move(options), terms, tally,
                        settings_.seed + static_cast<std::uint64_t>(&lane - lanes_.data()));
}

/// Returns whether it set a record.
bool Improver::take_turn(Lane& lane) {
    if (!lane.search) start(lane);
    if (is_over_) return false;
    ours_ += ticks_per_turn;
    bool has_record = false;
    const bool goes_on = lane.search->run(ticks_per_turn, budget_, [&](const SharedPacking<WrittenOptions>& packing) {
        const std::scoped_lock lock(record_mutex_);
        if (lane.fixed_cost + packing.cost() >= to_beat_) return;
        choice_ = packing.options();
        choice_->insert(choice_->end(), lane.forced.begin(), lane.forced.end());
        std::ranges::sort(*choice_);
        to_beat_ = lane.fixed_cost + packing.cost();
        ours_at_record_ = ours_.load();
        has_record = true;
    });
    if (!goes_on) is_over_ = true;
    return has_record;
}

}  // namespace dlx::detail
