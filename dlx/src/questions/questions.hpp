#pragma once

#include <memory>
#include <span>

#include "dlx/search.hpp"
#include "dlx/symmetry.hpp"
#include "dlx/viable.hpp"
#include "engine/tuning.hpp"

namespace dlx::detail {

/// The public questions with a choice of techniques, through which tests reach each of them.
FirstResult first(const Problem& problem, const Settings& settings, const Tuning& tuning);
CountResult for_each(const Problem& problem, const Visitor& visit, const Settings& settings, const Tuning& tuning);
CountResult sample(const Problem& problem, const Visitor& visit, const Settings& settings, const Tuning& tuning);
CountResult count(const Problem& problem, const Settings& settings, const Tuning& tuning);
BestResult best(const Problem& problem, const Goal& goal, const Settings& settings, const Tuning& tuning);
DistinctResult count_distinct(const Problem& problem, const Generators& generators, const Settings& settings,
                              const Tuning& tuning);
DistinctResult for_each_distinct(const Problem& problem, const ClassVisitor& visit, const Generators& generators,
                                 const Settings& settings, const Tuning& tuning);

class Oracle;

/// `viable_among`, where the solutions are only those of the problem's that this oracle gives.
OptionsResult viable_by(std::unique_ptr<Oracle> oracle, const Problem& problem, std::span<const Option> options,
                        const Settings& settings);

}  // namespace dlx::detail
