#include "dlx/why.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <variant>

#include "common/budget.hpp"
#include "search/root.hpp"
#include "techniques/arguments/argument_search.hpp"
#include "techniques/arguments/conflict.hpp"
#include "techniques/arguments/narrow.hpp"
#include "techniques/arguments/plainer.hpp"
#include "techniques/arguments/words.hpp"

namespace dlx {
namespace arguments {
namespace {

/// The search for an argument, which remembers how it ended.
struct Arguing final : Technique {
    explicit Arguing(const Problem& problem) : search(problem) {}
    Outcome advance(Ticks ticks) override { return {ending = search.advance(ticks).kind}; }

    ArgumentSearch search;
    Outcome::Kind ending = Outcome::not_yet;
};

/// One call of `why`. `first` refutes a simplified problem, so an argument about this one needs a search of its own.
class Inquiry {
public:
    /// `rest` is the problem as the settings narrow it.
    Inquiry(const Problem& problem, const Problem& rest, const Settings& settings, const Budget& budget)
        : problem_(problem), rest_(rest), settings_(settings), budget_(budget), arguing_(rest) {}

    WhyResult run() {
        result_.status = Status::stopped;
        if (budget_.is_spent()) return result_;
        // Either could go on for ages where the other ends at once.
        constexpr Quota quota{.share = 12};
        Settings both = budget_.limit(settings_);
        both.techniques.push_back(lend(arguing_, quota));
        FirstResult found = first(problem_, both);
        budget_.charge(found.statistics);
        result_.status = found.status;
        result_.solution = std::move(found.solution);
        if (result_.status != Status::no_solution) return result_;
        // A small conflict in a huge problem should not wait for fractions that converge slowly.
        argue((2'000'000'000 + 10'000 * rest_.option_count()) / ticks_per_node);
        if (arguing_.ending == Outcome::refuted) {
            give_argument();
        } else {
            Conflict conflict = minimal_conflict(rest_, settings_, budget_);
            result_.explanation = in_words(problem_, conflict);
            result_.conflict = std::move(conflict.items);
            result_.minimal = conflict.minimal;
        }
        return result_;
    }

private:
    void argue(std::uint64_t work) {
        while (work > 0 && arguing_.ending == Outcome::not_yet && !budget_.is_spent()) {
            const std::uint64_t slice = std::min({work, budget_.work_left(), step_length / ticks_per_node});
            arguing_.advance(slice * ticks_per_node);
            budget_.charge(slice);
            work -= slice;
        }
    }

    void give_argument() {
        Argument argument = plainer(rest_, arguing_.search.argument(), budget_);
        if (check_argument(rest_, argument).fault) argument = arguing_.search.argument();
        const ArgumentCheck totals = check_argument(problem_, argument, settings_);
        if (totals.fault) throw std::logic_error("an argument fails for the problem as given: " + *totals.fault);
        result_.explanation = in_words(problem_, argument, totals);
        if (!settings_.forced.empty()) {
            result_.explanation += "These totals are for what the forced options leave.\n";
        }
        result_.argument = std::move(argument);
    }

    const Problem& problem_;
    const Problem& rest_;
    const Settings& settings_;
    const Budget& budget_;
    Arguing arguing_;
    WhyResult result_;
};

WhyResult inquire(const Problem& problem, const Settings& settings, const Budget& budget) {
    if (settings.forced.empty() && settings.forbidden.empty()) return Inquiry(problem, problem, settings, budget).run();
    const std::variant<Problem, Clash> left = narrowed(problem, settings);
    if (const auto* rest = std::get_if<Problem>(&left)) return Inquiry(problem, *rest, settings, budget).run();
    WhyResult clash;
    clash.minimal = true;
    clash.explanation = in_words(problem, std::get<Clash>(left));
    return clash;
}

}  // namespace
}  // namespace arguments

WhyResult why(const Problem& problem, const Settings& settings) {
    detail::check_whole_search(settings);
    detail::check_options(problem, settings.forced);
    detail::check_options(problem, settings.forbidden);
    Settings silent = settings;
    silent.on_progress = nullptr;
    const Budget budget(silent);
    WhyResult result = arguments::inquire(problem, silent, budget);
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx
