#pragma once

#include <vector>

#include "dlx/problem.hpp"
#include "dlx/settings.hpp"
#include "engine/residual.hpp"
#include "engine/state.hpp"
#include "engine/tuning.hpp"

namespace dlx::detail {

/// Where every thread of a search starts.
struct Root {
    const Problem& problem;
    Tuning tuning;
    Hooks hooks;
    Residual residual;
    std::vector<Option> chosen;
    /// False if it is already known that there is no solution.
    bool viable = true;

    [[nodiscard]] bool hooked() const { return hooks.prune || hooks.bound || hooks.branch; }
    /// Whether the search may reshape or skip parts of the tree, which hooks must not notice.
    [[nodiscard]] bool may_shortcut() const { return tuning.engine == Engine::automatic && !hooked(); }
    /// Moves the root to the node at which `state` stands.
    void advance_to(State& state);
    /// Moves it down by these steps. Returns whether it is still viable.
    bool descend(std::span<const Step> steps);
};

/// Throws `Error` for hooks, a shard or checkpoints.
void check_whole_search(const Settings& settings);

/// Throws `Error` unless the problem has all of these options.
void check_options(const Problem& problem, std::span<const Option> options);

/// The problem with its forced and forbidden options applied. Throws `Error` if one is unknown.
Root make_root(const Problem& problem, const Settings& settings, const Tuning& tuning);

}  // namespace dlx::detail
