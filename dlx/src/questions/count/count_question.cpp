#include <memory>

#include "questions/count/counting.hpp"
#include "questions/questions.hpp"
#include "schedule/schedule.hpp"

namespace dlx {

CountResult detail::count(const Problem& problem, const Settings& settings, const Tuning& tuning) {
    Job job(problem, settings, tuning, "count");
    const Root& root = job.root();
    const auto memory = CountingMemory::where_allowed(root);
    return job.count_result(
        run_on_schedule(job, [&] { return std::make_unique<Search<Counting>>(root, root, memory.get()); }));
}

CountResult count(const Problem& problem, const Settings& settings) {
    return detail::count(problem, settings, {settings.engine});
}

}  // namespace dlx
