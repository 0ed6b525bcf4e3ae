#include "search/root.hpp"

#include <algorithm>
#include <string>

namespace dlx::detail {
namespace {

std::vector<bool> marked(const Problem& problem, std::span<const Option> options) {
    std::vector<bool> marks(problem.option_count());
    for (const Option option : options) marks[index(option)] = true;
    return marks;
}

}  // namespace

void Root::advance_to(State& state) {
    residual = state.residual();
    chosen.assign(state.chosen().begin(), state.chosen().end());
}

bool Root::descend(std::span<const Step> steps) {
    State state(problem, residual, chosen, tuning);
    if (!viable || !state.viable()) return viable = false;
    for (const Step step : steps) {
        if (state.is_live(step.option()) && !state.apply(step)) return viable = false;
    }
    advance_to(state);
    const std::vector<bool> is_chosen = marked(problem, chosen);
    return viable =
               std::ranges::all_of(steps, [&](Step step) { return is_chosen[index(step.option())] == step.takes(); });
}

void check_whole_search(const Settings& settings) {
    const auto& [prune, bound, branch] = settings.hooks;
    if (prune || bound || branch || settings.shard.index != 1 || settings.shard.count != 1 ||
        settings.checkpoints.save || settings.checkpoints.resume) {
        throw Error("this question takes no hooks, shard or checkpoints");
    }
}

void check_options(const Problem& problem, std::span<const Option> options) {
    for (const Option option : options) {
        if (index(option) < problem.option_count()) continue;
        throw Error("there is no option number " + std::to_string(index(option)));
    }
}

Root make_root(const Problem& problem, const Settings& settings, const Tuning& tuning) {
    check_options(problem, settings.forced);
    check_options(problem, settings.forbidden);
    Root root{problem, tuning, settings.hooks, whole(problem), {}};
    if (!tuning.memory) root.tuning.memory = std::make_shared<MemoryPool>(settings.limits.memory);
    if (!settings.forbidden.empty()) {
        const std::vector<bool> forbidden = marked(problem, settings.forbidden);
        std::erase_if(root.residual.options, [&](Option option) { return forbidden[index(option)]; });
    }
    std::vector<Step> forced;
    for (const Option option : settings.forced) forced.push_back(Step::take(option));
    if (!forced.empty()) root.descend(forced);
    return root;
}

}  // namespace dlx::detail
