#include <mutex>

#include "questions/questions.hpp"
#include "search/finding.hpp"
#include "techniques/portfolio.hpp"

namespace dlx {

FirstResult detail::first(const Problem& problem, const Settings& settings, const Tuning& tuning) {
    Job job(problem, settings, tuning);
    std::once_flag claimed;
    std::optional<Solution> solution;
    const auto take = [&](const Solution& found) {
        std::call_once(claimed, [&] { solution = found; });
        job.finish();
    };
    const auto order = settings.seed == 0 ? std::nullopt : std::optional(Random(settings.seed));
    const auto make_search = [&] { return std::make_unique<Search<Finding>>(job.root(), take, order); };
    Plan plan = with_portfolio(job, make_search);
    plan.fraction = Allowance::most_fraction;
    // In a shard only the search can tell whether a solution belongs.
    if (settings.shard.count == 1) plan.take = take;
    const bool complete = job.run(on_schedule(job, std::move(plan)));
    const Status ending = complete ? Status::no_solution : Status::stopped;
    return {solution ? Status::solved : ending, solution.value_or(Solution{}), job.statistics()};
}

FirstResult first(const Problem& problem, const Settings& settings) {
    return detail::first(problem, settings, {settings.engine});
}

}  // namespace dlx
