#pragma once

#include <atomic>
#include <cstdint>

#include "dlx/search.hpp"
#include "search/task.hpp"

namespace dlx::detail {

/// What a search has done so far.
struct Tally {
    Count solutions;
    std::uint64_t nodes = 0;
    std::uint64_t remembered = 0;

    Tally& operator+=(const Tally& other) {
        solutions += other.solutions;
        nodes += other.nodes;
        remembered += other.remembered;
        return *this;
    }
};

/// For a search that is run in slices by another, and not by a job.
inline const std::atomic<bool> never_interrupted = false;

/// A search as a job sees it: something that works through one task at a time, in slices.
class Worker {
public:
    virtual ~Worker() = default;

    /// Takes on a task. The one before must be finished.
    virtual void begin(const Task& task) = 0;
    /// Right after `begin`: goes down toward a solution, in ascending order, so that it comes first if it is there.
    virtual void follow(const Solution& solution) = 0;
    /// Gives up what is left of a task. What it has found there still counts.
    virtual void abandon() = 0;
    /// Leaves the node at this depth of its snapshot's path, which has no solution. False if it cannot do so in place.
    virtual bool prune(std::size_t /*depth*/) { return false; }
    /// Tries up to `nodes` more branches, or fewer if `interrupt` is raised. True if the task is finished.
    virtual bool advance(std::uint64_t nodes, const std::atomic<bool>& interrupt) = 0;
    /// What is left of an unfinished task.
    [[nodiscard]] virtual Task snapshot() const = 0;
    /// The least depth on that snapshot's path below which nothing has been found or given away.
    [[nodiscard]] virtual std::size_t barren_depth() const = 0;
    /// How large a part `split` would give, on a scale that all workers share; 0 if none.
    [[nodiscard]] virtual std::uint32_t spare() const = 0;
    /// Gives part of an unfinished task away. It must have some to spare.
    virtual Task split() = 0;

    [[nodiscard]] virtual std::uint64_t nodes() const = 0;
    /// Its work so far, as a `Technique` would count it.
    [[nodiscard]] virtual double ticks() const = 0;
    /// Over all tasks, the unfinished one included.
    [[nodiscard]] virtual Tally tally() const = 0;
};

/// Runs a worker's task in slices of so many nodes. True if it finished before `spent` said so.
template <class Spent>
bool advance_until(Worker& worker, std::uint64_t slice, Spent spent) {
    while (!worker.advance(slice, never_interrupted)) {
        if (spent()) return false;
    }
    return true;
}

/// Whether a worker is among those with the most to spare, when `wanted` tasks are. If any worker gave, most tasks
/// would be crumbs that take longer to hand over than to do.
template <class Spares>
bool should_give(std::uint32_t spare, const Spares& everyones, std::size_t wanted) {
    std::size_t richer = 0;
    for (const std::uint32_t other : everyones) richer += other > spare ? 1 : 0;
    return spare > 0 && richer < wanted;
}

}  // namespace dlx::detail
