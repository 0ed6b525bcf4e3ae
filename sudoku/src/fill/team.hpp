#pragma once

/// How `fill` spends its budget, whose work is counted in moves of a local search, by each thread apart.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stop_token>
#include <vector>

#include "common/budget.hpp"
#include "common/threads.hpp"

namespace dlx::sudoku::filling {

/// About what a move takes.
inline constexpr Ticks ticks_per_move = 128;

/// Only the choice of methods depends on this, so a time is converted roughly.
inline double moves_left(const Budget& budget) {
    constexpr double moves_per_second = 7e6;
    if (budget.is_spent()) return 0;
    return budget.work_left() != unlimited_work ? budget.left().work : budget.left().seconds * moves_per_second;
}

/// For a search by the exact-cover library, in whose short turns remembering more would not help.
inline Limits limits_in_nodes(const Budget& budget, std::uint64_t moves_per_node) {
    Limits limits = budget.limits();
    limits.memory = std::min<std::size_t>(limits.memory, 16 << 20);
    if (limits.work) *limits.work /= moves_per_node;
    return limits;
}

/// The threads of one call of `fill`. The fields belong to the calling thread.
struct Team {
    unsigned size = 1;
    /// The moves of the other threads.
    std::uint64_t helpers_work = 0;
    /// The repeats or empty cells that the search has left, for the progress report.
    std::size_t faults = 0;

    /// Runs `runner(thread, budget)` on so many threads, each with what is left of the budget. Thread 0 is the
    /// caller. A runner that returns true, or throws, has ended the race: the others find their budgets spent.
    template <class Runner>
    void race(unsigned threads, const Budget& budget, Runner runner) {
        std::stop_source over;
        const auto end_race = [&] { over.request_stop(); };
        const std::stop_callback on_stop(budget.limits().stop, end_race);
        std::vector<std::uint64_t> work(threads);
        const auto run = [&](unsigned thread) {
            const Budget own = budget.fork(over.get_token());
            if (runner(thread, own)) end_race();
            work[thread] = own.work_done() - budget.work_done();
        };
        run_on_threads(threads, run, end_race);
        for (unsigned thread = 1; thread < threads; ++thread) helpers_work += work[thread];
        budget.charge(work[0]);
    }
};

}  // namespace dlx::sudoku::filling
