#include <memory>

#include "questions/count/counting.hpp"
#include "questions/questions.hpp"
#include "techniques/portfolio.hpp"

namespace dlx {

CountResult detail::count(const Problem& problem, const Settings& settings, const Tuning& tuning) {
    Job job(problem, settings, tuning, "count");
    const Root& root = job.root();
    const auto memory = CountingMemory::where_allowed(root);
    const auto make_search = [&] { return std::make_unique<Search<Counting>>(root, root, memory.get()); };
    return job.count_result(job.run(on_schedule(job, with_portfolio(job, make_search))));
}

CountResult count(const Problem& problem, const Settings& settings) {
    return detail::count(problem, settings, {settings.engine});
}

}  // namespace dlx
