#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#include "schedule/allowance.hpp"
#include "schedule/oracle.hpp"
#include "search/job.hpp"

namespace dlx::detail {

/// Techniques that keep pace with a search for as long as it runs, whatever it finds. Any thread may call `keep_up`.
class SideSearches {
public:
    SideSearches(std::vector<TechniqueKind> kinds, std::uint64_t seed, Schedule::Receiver receive)
        : schedule_(std::move(kinds), seed), receive_(std::move(receive)) {}

    /// Notes more work of the search, and gives a turn if one is due. Returns the work of that turn.
    Ticks keep_up(Ticks searched, Ticks turn = 2'000'000);

private:
    Schedule schedule_;
    Schedule::Receiver receive_;
    std::atomic<Ticks> searched_ = 0;
};

/// What works on a question. Any member but the search may be empty.
struct Plan {
    Job::WorkerFactory search;
    /// Techniques for the whole problem, which the threads share. It is called if they are ever needed.
    std::function<std::vector<TechniqueKind>()> portfolio = {};
    /// For the subtrees in which one thread's search is stuck.
    std::function<std::unique_ptr<Oracle>(std::uint64_t seed)> oracle = {};
    std::vector<SideSearches*> sides = {};
    /// One that may take over from the search, so that its work counts as nodes.
    SideSearches* rival = nullptr;

    /// The part of the search's forecast work that the portfolio and the oracle get at first.
    double fraction = Allowance::least_fraction;
    /// The most that they get for each tick of the search, until that has been stuck for seconds.
    double ratio = Allowance::most_ratio;
    /// For a question that needs only one solution of them: receives it, and says whether it has one. Any threads may
    /// call these at once. Otherwise the search is steered to each of their solutions.
    std::function<void(const Solution&)> take = {};
    std::function<bool()> has_solution = {};
    /// Is told now and then what one thread's search has done in all, and the part of the whole tree that as much
    /// again would finish at its latest pace.
    std::function<void(double searched, double part)> note_pace = {};
};

/// Makes workers that take turns between the search and the rest of the plan. The job must outlive them.
Job::WorkerFactory on_schedule(Job& job, Plan plan);

/// Sorts a technique's solution, and says whether it keeps to the forced and forbidden options. Throws `Error` if it is
/// no solution at all. Every solution that the search did not find itself passes through here.
bool verify_found(const Problem& problem, const Settings& settings, Solution& solution);

}  // namespace dlx::detail
