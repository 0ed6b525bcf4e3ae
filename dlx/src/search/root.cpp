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

bool force(Root& root, std::span<const Option> forced) {
    State state(root.problem, root.residual, {}, root.tuning);
    if (!state.viable()) return false;
    for (const Option option : forced) {
        if (state.is_live(option) && !state.take(option)) return false;
    }
    root.advance_to(state);
    const std::vector<bool> chosen = marked(root.problem, root.chosen);
    return std::ranges::all_of(forced, [&](Option option) { return chosen[index(option)]; });
}

}  // namespace

void Root::advance_to(State& state) {
    residual = state.residual();
    chosen.assign(state.chosen().begin(), state.chosen().end());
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
    if (!settings.forced.empty()) root.viable = force(root, settings.forced);
    return root;
}

}  // namespace dlx::detail
