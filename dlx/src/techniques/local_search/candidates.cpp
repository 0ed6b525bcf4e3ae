#include "techniques/local_search/candidates.hpp"

#include <span>

namespace dlx::detail {

Candidates::Candidates(const Problem& problem) {
    const auto is_forbidden = [&](Use use) { return problem.multiplicity(use.item).high == 0; };
    const auto is_required = [&](Use use) { return problem.multiplicity(use.item).low > 0; };
    std::vector<Option> useful;
    for (auto option = static_cast<std::uint32_t>(problem.option_count()); option-- > 0;) {
        const std::span uses = problem.uses(Option{option});
        if (std::ranges::any_of(uses, is_required) && std::ranges::none_of(uses, is_forbidden))
            useful.push_back(Option{option});
    }
    holders_ = holders_of(problem, useful);
}

}  // namespace dlx::detail
