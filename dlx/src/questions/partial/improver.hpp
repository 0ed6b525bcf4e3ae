#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "common/budget.hpp"
#include "dlx/technique.hpp"
#include "questions/partial/slack.hpp"
#include "techniques/local_search/partial_search.hpp"
#include "techniques/local_search/written_options.hpp"

namespace dlx::detail {

/// The local search beside the branch and bound of `partial`. Its solutions are those of the problem with slack, each
/// cheaper than the last, and heed the forced and forbidden options.
class Improver final : public Technique {
public:
    /// The problems and the budget must outlive it.
    Improver(const Problem& problem, const Slackened& slackened, std::span<const ItemTerms> terms,
             const Settings& settings, const Budget& budget, std::uint64_t seed);

    Outcome advance(Ticks ticks) override;

private:
    const Slackened& slackened_;
    const Budget& budget_;
    Solution forced_;
    std::optional<PartialSearch<WrittenOptions>> search_;  // Until it has nothing left to try.
    Ticks spent_ = 0;
    Ticks spent_at_record_ = 0;
};

}  // namespace dlx::detail
