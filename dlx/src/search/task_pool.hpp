#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "search/job.hpp"

namespace dlx::detail {

/// Runs a job's tasks on its threads by work stealing.
///
/// Workers advance in slices of a fraction of a millisecond. Between slices one checks the limits, gives part of its
/// task to any that is idle, and when a checkpoint or a progress report is due, holds all others still to make it.
class TaskPool {
public:
    TaskPool(Job& job, Job::WorkerFactory make_worker);

    /// Leaves the unfinished tasks and the tally in the job, unless it returns false for a pause.
    bool run();
    void put_off(Task task);
    std::optional<Task> take(const std::function<bool(const Task&)>& is_wanted);

private:
    using Lock = std::unique_lock<std::mutex>;
    using Spare = std::atomic<std::uint32_t>;
    /// What one thread works with.
    struct Slot {
        std::unique_ptr<Worker> worker;
        bool busy = false;
        std::uint64_t slice = 1;
    };

    void work(std::size_t thread) noexcept;
    void work_through_tasks(Slot& slot, Spare& spare);
    bool wait_for_task(Lock& lock);
    bool carry_out(Slot& slot, Spare& spare);
    void attend(Worker& worker, Spare& spare, Seconds now);
    void start_helpers();
    [[nodiscard]] bool is_over() const { return stopping_ || job_.finished_ || job_.paused_; }
    void take_stock(Lock& lock, Seconds now);
    void report_and_save(Seconds now);
    void stop();

    Job& job_;
    Job::WorkerFactory make_worker_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Task> queue_;
    std::vector<Slot> slots_;
    std::vector<Spare> spares_;  // By slot, as of its latest slice.
    std::vector<std::jthread> helpers_;
    bool has_helpers_ = false;
    unsigned busy_ = 0;
    unsigned held_ = 0;  // Busy workers that are waiting for `take_stock`.
    bool taking_stock_ = false;
    Seconds next_report_;
    Seconds next_save_;
    std::exception_ptr failure_;

    // These are also read without the lock, to decide whether to take it.
    std::atomic<bool> stopping_ = false;
    std::atomic<unsigned> idle_ = 0;
    std::atomic<Seconds> next_event_;
};

}  // namespace dlx::detail
