#pragma once

#include <cstddef>

#include "dlx/on_demand.hpp"

namespace dlx::detail {

/// The public question, with the most items over all options that are still written out.
OnDemandResult partial(const Problem& items, const OptionLister& list, const PartialGoal& goal,
                       const Settings& settings, std::size_t most_written);

}  // namespace dlx::detail
