#pragma once

#include <atomic>
#include <vector>

#include "dlx/technique.hpp"
#include "questions/best/shared_state.hpp"

namespace dlx::detail {

/// Branch and cut on the simplex method, with a copy for each thread, or none for a huge problem. They share one tree
/// of their own, raise the bound, hand in solutions, and end the job when that tree is done.
///
/// It takes most of the work from the search beside it, unless its program is very large, or it `should_yield` and
/// its program is not far smaller than the problem. Both references must outlive it.
std::vector<TechniqueKind> branch_and_cut(const SharedState& shared, Ticks start,
                                          const std::atomic<bool>& should_yield);

}  // namespace dlx::detail
