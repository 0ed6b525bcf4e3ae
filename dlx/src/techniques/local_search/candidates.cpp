#include "techniques/local_search/candidates.hpp"

#include <numeric>
#include <span>

namespace dlx::detail {

Candidates::Candidates(const Problem& problem) : starts_(problem.item_count() + 1) {
    const auto is_forbidden = [&](Use use) { return problem.multiplicity(use.item).high == 0; };
    const auto is_required = [&](Use use) { return problem.multiplicity(use.item).low > 0; };
    const auto for_each_use = [&](auto visit) {
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
            const std::span uses = problem.uses(Option{option});
            if (std::ranges::none_of(uses, is_required) || std::ranges::any_of(uses, is_forbidden)) continue;
            for (const Use use : uses) visit(Option{option}, index(use.item));
        }
    };
    for_each_use([&](Option, std::size_t item) { ++starts_[item]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    options_.resize(starts_.back());
    for_each_use([&](Option option, std::size_t item) { options_[--starts_[item]] = option; });
}

}  // namespace dlx::detail
