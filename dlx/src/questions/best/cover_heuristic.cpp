#include "questions/best/cover_heuristic.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "questions/best/covering.hpp"

namespace dlx::detail {
namespace {

Root core_of(const SharedState& shared) {
    constexpr std::uint32_t options_per_item = 40;
    Root core = shared.job.root();
    take_free_options(core, shared.objective);

    // Before the LP is solved all reduced costs are 0, and the cost for each item decides.
    std::vector<std::tuple<double, double, Option>> ranked;
    for (const Relaxation::Column& column : shared.root.relaxation.columns) {
        if (column.cost <= 0 || column.begin == column.end) continue;
        ranked.emplace_back(column.reduced / column.cost, column.cost / (column.end - column.begin), column.option);
    }
    std::ranges::stable_sort(ranked, {},
                             [](const auto& entry) { return std::pair(std::get<0>(entry), std::get<1>(entry)); });
    std::vector<std::uint32_t> wanted(core.problem.item_count());
    for (const Demand& demand : core.residual.items) wanted[index(demand.item)] = 2 * demand.need + options_per_item;
    const auto is_wanted = [&](Use use) { return wanted[index(use.item)] > 0; };
    core.residual.options.clear();
    for (const auto& [reduced, unit_cost, option] : ranked) {
        if (std::ranges::none_of(core.problem.uses(option), is_wanted)) continue;
        core.residual.options.push_back(option);
        for (const Use use : core.problem.uses(option)) wanted[index(use.item)] -= is_wanted(use) ? 1 : 0;
    }
    std::ranges::sort(core.residual.options);
    return core;
}

Problem problem_of(const Root& core) {
    std::vector<std::uint32_t> scratch(core.problem.item_count());
    return extract(core.problem, core.residual, scratch);
}

std::vector<Cost> costs_of(const Root& core, const Objective& objective) {
    std::vector<Cost> costs;
    for (const Option option : core.residual.options) costs.push_back(objective.cost(option));
    return costs;
}

}  // namespace

CoverHeuristic::CoverHeuristic(const SharedState& shared, std::uint64_t seed)
    : shared_(shared),
      core_(core_of(shared)),
      problem_(problem_of(core_)),
      search_(problem_, costs_of(core_, shared.objective), seed) {}

Outcome CoverHeuristic::advance(Ticks ticks) {
    // A small core is soon searched, and the main search may need no more help than that.
    const Ticks turn = std::min<Ticks>(ticks, 500 * problem_.option_count() + 1);
    const Ticks start = search_.ticks();
    const Cost limit = shared_.incumbents.dearest_kept() - shared_.objective.cost(core_.chosen);
    std::optional<Solution> cover = search_.advance(turn, limit);
    if (!cover) return {.spent = turn};
    for (Option& option : *cover) option = core_.residual.options[index(option)];
    cover->insert(cover->end(), core_.chosen.begin(), core_.chosen.end());
    return {.kind = Outcome::solved, .solution = std::move(*cover), .spent = search_.ticks() - start};
}

}  // namespace dlx::detail
