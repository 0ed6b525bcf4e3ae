#include <memory>

#include "counting/counting.hpp"
#include "questions.hpp"
#include "search/job.hpp"

namespace dlx {

CountResult detail::count(const Problem& problem, const Settings& settings, const Tuning& tuning) {
    Job job(problem, settings, tuning, "count");
    const Root& root = job.root();
    const auto memory = CountingMemory::where_allowed(root);
    return job.count_result(job.run([&] { return std::make_unique<Search<Counting>>(root, root, memory.get()); }));
}

CountResult count(const Problem& problem, const Settings& settings) {
    return detail::count(problem, settings, {settings.engine});
}

}  // namespace dlx
