#pragma once

#include <cstdint>
#include <vector>

#include "dlx/problem.hpp"

namespace dlx::detail {

/// What a packing should do about an item.
struct ItemTerms {
    /// The `high` of an item that may overlap.
    static constexpr std::uint32_t any = UINT32_MAX;

    Multiplicity times;
    /// For each time that it is held too seldom.
    Cost price = 0;
    /// Whether a packing that holds it too seldom is of no use.
    bool is_required = true;
};

/// By item: those of the problem itself, which waives nothing.
inline std::vector<ItemTerms> terms_of(const Problem& problem) {
    std::vector<ItemTerms> terms(problem.item_count());
    for (std::uint32_t item = 0; item < terms.size(); ++item) terms[item].times = problem.multiplicity(Item{item});
    return terms;
}

}  // namespace dlx::detail
