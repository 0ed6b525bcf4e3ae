#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "schedule/scheduled_search.hpp"

namespace dlx::detail {

/// A row of the table of the library's techniques.
struct BuiltInTechnique {
    const char* name;
    /// The problem must outlive the technique.
    std::unique_ptr<Technique> (*make)(const Problem& problem, std::uint64_t seed, const Tuning& tuning);
    /// Its part of the work beside the others', where items have few options and where they have hundreds. There
    /// a learned clause or an ejection says little, and the engines' speed counts most.
    double narrow_share, wide_share;
    /// Whether it lives on luck. Then it starts afresh after each solution, and spare threads get copies.
    bool is_randomised = false;
};

std::span<const BuiltInTechnique> built_in_techniques();

/// Gives a schedule's next turn, and returns how that ended.
Outcome next_outcome(Schedule& schedule, Ticks ticks);

/// All of them, for what is left at a root.
std::vector<TechniqueKind> portfolio_at(const Root& root, unsigned threads);

/// The plan in which the library's techniques and the caller's own help a search, as far as its settings allow.
Plan with_portfolio(const Job& job, Job::WorkerFactory search);

/// One clause learner for all cubes, joined by the whole portfolio for a cube that resists it. The root and the
/// settings must outlive it.
std::unique_ptr<Oracle> make_oracle(const Root& root, const Settings& settings, std::uint64_t seed);

}  // namespace dlx::detail
