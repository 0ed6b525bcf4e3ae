#include "dlx/few.hpp"

#include <algorithm>

#include "common/budget.hpp"
#include "search/root.hpp"
#include "techniques/learning/encoding.hpp"
#include "techniques/learning/solver.hpp"

namespace dlx {

FewResult few(const Problem& problem, std::size_t most, const Settings& settings) {
    using namespace detail::learning;
    if (most == 0) throw Error("cannot find up to 0 solutions");
    if (settings.hooks.prune || settings.hooks.bound || settings.hooks.branch || settings.shard.index != 1 ||
        settings.shard.count != 1 || settings.checkpoints.save || settings.checkpoints.resume) {
        throw Error("this question takes no hooks, shard or checkpoints");
    }
    FewResult result;
    if (settings.engine != Engine::automatic || !settings.forced.empty() || !settings.forbidden.empty() ||
        set_up_ticks(problem) > longest_set_up) {
        const auto keep = [&](std::span<const Option> options) {
            result.solutions.emplace_back(options.begin(), options.end());
            return result.solutions.size() == most ? Next::stop : Next::more;
        };
        const CountResult counted = for_each(problem, keep, settings);
        result.status = counted.status;
        result.statistics = counted.statistics;
        return result;
    }
    const Budget budget(settings);
    const Encoding encoding(problem, Encoding::Tables::as_clauses);
    Solver solver(encoding.formula(), settings.seed, Solver::Aim::all_models);
    result.status = Status::stopped;
    while (!budget.is_spent() && result.status == Status::stopped) {
        const std::uint64_t before = solver.conflicts();
        const Solver::Answer answer = solver.solve(1'000'000);
        budget.charge(solver.conflicts() - before);
        if (answer == Solver::Answer::unsatisfiable)
            result.status = result.solutions.empty() ? Status::no_solution : Status::solved;
        if (answer != Solver::Answer::satisfiable) continue;
        std::ranges::sort(
            result.solutions.emplace_back(encoding.decode([&](Literal literal) { return solver.is_true(literal); })));
        if (result.solutions.size() == most) result.status = Status::solved;
        solver.exclude_model();
    }
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx
