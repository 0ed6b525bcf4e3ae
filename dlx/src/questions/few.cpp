#include "dlx/few.hpp"

namespace dlx {

FewResult few(const Problem& problem, std::size_t most, const Settings& settings) {
    if (most == 0) throw Error("cannot find up to 0 solutions");
    FewResult result;
    const auto keep = [&](std::span<const Option> options) {
        result.solutions.emplace_back(options.begin(), options.end());
        return result.solutions.size() == most ? Next::stop : Next::more;
    };
    const CountResult counted = for_each(problem, keep, settings);
    result.status = counted.status;
    result.statistics = counted.statistics;
    return result;
}

}  // namespace dlx
