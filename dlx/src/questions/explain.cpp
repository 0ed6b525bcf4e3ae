#include <algorithm>

#include "dlx/search.hpp"
#include "problem/describe.hpp"
#include "search/root.hpp"
#include "techniques/arguments/sizes.hpp"

namespace dlx {
namespace {

using detail::Demand;
using detail::describe;
using detail::plural;
using detail::Root;
using detail::State;
using Reason = std::optional<std::string>;

Reason item_short_of_options(const Root& root, bool some_forbidden) {
    std::vector<std::uint32_t> sizes(root.problem.item_count());
    for (const Option option : root.residual.options) {
        for (const Use use : root.problem.uses(option)) ++sizes[index(use.item)];
    }
    const std::string allowed = some_forbidden ? "allowed option" : "option";
    for (const Demand& demand : root.residual.items) {
        const std::uint32_t size = sizes[index(demand.item)];
        if (size >= demand.need) continue;
        if (size == 0) return describe(root.problem, demand.item) + " is in no " + allowed;
        return describe(root.problem, demand.item) + " must be held " +
               plural(root.problem.multiplicity(demand.item).low, "time") + ", but is in only " + plural(size, allowed);
    }
    return std::nullopt;
}

Reason sizes_that_cannot_add_up(const Root& root) {
    std::uint64_t wanted = 0;
    for (const Demand& demand : root.residual.items) {
        if (demand.need != demand.room) return std::nullopt;
        wanted += demand.need;
    }
    const std::optional<Argument> argument = arguments::argument_from_sizes(root.problem, root.residual);
    if (!argument) return std::nullopt;
    return "every option holds a multiple of " + std::to_string(argument->modulus) +
           " primary items, but a solution holds " + std::to_string(wanted);
}

Reason forced_dead_end(const Problem& problem, State& state, const std::vector<Option>& forced) {
    const auto wipe_out = [&] { return describe(problem, state.wiped_out()) + " with too few options"; };
    if (!state.viable()) return "the options that are some item's only choice leave " + wipe_out();
    for (const Option option : forced) {
        if (state.is_live(option) && !state.take(option)) return "the forced options leave " + wipe_out();
    }
    Solution chosen(state.chosen().begin(), state.chosen().end());
    std::ranges::sort(chosen);
    if (std::ranges::all_of(forced, [&](Option option) { return std::ranges::binary_search(chosen, option); })) {
        return std::nullopt;
    }
    return "a forced option is forbidden, has no primary item, or clashes with an option that must be chosen";
}

Reason item_whose_options_all_block(const Problem& problem, State& state) {
    const std::vector<Demand> items = state.residual().items;
    const std::uint64_t effort_limit = state.links().hidings() + 2'000'000;
    std::vector<detail::Step> steps;
    const auto blocks = [&](detail::Step step) {
        if (state.links().hidings() > effort_limit) return false;
        if (!state.apply(step)) return true;
        state.undo();
        return false;
    };
    for (const Demand& demand : items) {
        if (!demand.exact()) continue;
        steps.clear();
        state.offer(demand.item, steps);
        if (std::ranges::all_of(steps, blocks)) {
            return "each way to cover " + describe(problem, demand.item) + " leaves another with too few options, " +
                   "such as " + describe(problem, state.wiped_out());
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> explain(const Problem& problem, const Settings& settings) {
    detail::check_options(problem, settings.forced);
    Settings unforced;
    unforced.forbidden = settings.forbidden;
    const Root root = detail::make_root(problem, unforced, {Engine::links});
    if (Reason reason = item_short_of_options(root, !settings.forbidden.empty())) return reason;
    if (Reason reason = sizes_that_cannot_add_up(root)) return reason;
    State state(problem, root.residual, {}, root.tuning);
    if (Reason reason = forced_dead_end(problem, state, settings.forced)) return reason;
    return item_whose_options_all_block(problem, state);
}

}  // namespace dlx
