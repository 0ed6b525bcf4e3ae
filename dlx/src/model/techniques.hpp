#pragma once

/// What helps a model's mask search. Solutions and cubes are in the options of its skeleton. The model must outlive
/// them all.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "model/prepared.hpp"
#include "schedule/oracle.hpp"

namespace dlx::modelling {

/// Clause learning on the model's formula. Constraints that the formula does not say in full are checked at each
/// solution, and explain themselves if they fail. Until it is asked about a cube, it gives each solution in turn.
std::unique_ptr<detail::Oracle> model_learner(const Prepared& model, std::uint64_t seed);

/// The mask search with random guesses and restarts. Until it is asked about a cube, it gives one solution.
std::unique_ptr<detail::Oracle> mask_restarts(const Prepared& model, std::uint64_t seed);

/// Both of those, by turns.
std::unique_ptr<detail::Oracle> model_oracle(const Prepared& model, std::uint64_t seed);

/// Those two, and the library's portfolio on the model's exact-cover problem.
std::vector<TechniqueKind> model_portfolio(const Prepared& model);

/// The model's exact-cover problem, unless it has none or that is too large to be of help.
std::optional<Problem> affordable_problem(const Prepared& model);
/// About what it takes to make that and start a search on it.
Ticks problem_set_up(const Prepared& model);

}  // namespace dlx::modelling
