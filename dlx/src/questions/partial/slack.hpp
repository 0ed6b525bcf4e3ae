#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/budget.hpp"
#include "dlx/search.hpp"
#include "techniques/local_search/item_terms.hpp"

namespace dlx::detail {

/// By item: what the problem and the waivers ask of it. Throws `Error` for a bad waiver.
std::vector<ItemTerms> terms_of(const Problem& problem, std::span<const Waiver> waivers);

/// A partial cover as an exact one, in which a slack option pays for each time that an item is missing. The caller's
/// items and options keep their numbers.
class Slackened {
public:
    /// The problem must outlive it.
    Slackened(const Problem& original, std::span<const ItemTerms> terms, Budget& budget);

    [[nodiscard]] const Problem& problem() const { return problem_; }
    /// Adds the slack that makes a solution of a choice.
    [[nodiscard]] Solution complete(Solution choice) const;

private:
    /// The slack of an item: `count` options or, if that is more than one, as many pairs of one taken and one not.
    struct Slack {
        Item item;
        std::uint32_t first;
        std::uint32_t count;
    };

    void add_slack(Item item, Cost price, std::uint32_t count, Budget& budget);
    void add_fixed_charge(Cost price, std::uint32_t times);

    const Problem& original_;
    Problem problem_;
    std::vector<Slack> slacks_;
    Solution fixed_charges_;
};

}  // namespace dlx::detail
