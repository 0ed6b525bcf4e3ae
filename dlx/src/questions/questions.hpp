#pragma once

#include "dlx/search.hpp"
#include "engine/tuning.hpp"

namespace dlx::detail {

/// The public questions with a choice of techniques, through which tests reach each of them.
FirstResult first(const Problem& problem, const Settings& settings, const Tuning& tuning);
CountResult for_each(const Problem& problem, const Visitor& visit, const Settings& settings, const Tuning& tuning);
CountResult sample(const Problem& problem, const Visitor& visit, const Settings& settings, const Tuning& tuning);
CountResult count(const Problem& problem, const Settings& settings, const Tuning& tuning);

/// A heuristic that works beside `best`. It is told of each stretch of the search's work, in ticks, by the thread that
/// did it, and may hand in a solution.
using Companion = std::function<std::optional<Solution>(double ticks)>;
BestResult best(const Problem& problem, const Goal& goal, const Settings& settings, const Tuning& tuning,
                const Companion& companion = {});

}  // namespace dlx::detail
