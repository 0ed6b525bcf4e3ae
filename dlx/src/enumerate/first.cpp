#include "questions.hpp"

namespace dlx {

FirstResult detail::first(const Problem& problem, const Settings& settings, const Tuning& tuning) {
    FirstResult result;
    const auto keep = [&](std::span<const Option> solution) {
        result.solution.assign(solution.begin(), solution.end());
        return Next::stop;
    };
    const CountResult visited = for_each(problem, keep, settings, tuning);
    result.status = visited.status;
    result.statistics = visited.statistics;
    return result;
}

FirstResult first(const Problem& problem, const Settings& settings) {
    return detail::first(problem, settings, {settings.engine});
}

}  // namespace dlx
