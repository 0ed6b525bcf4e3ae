#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

#include "schedule/scheduled_search.hpp"

namespace dlx::detail {

/// Runs a job that pauses at each solution. Its threads may find a few more before they notice. The job must outlive
/// it.
template <class Found>
class Pulling {
public:
    explicit Pulling(Job& job) : job_(job) {}

    /// The plan's search must `offer` its solutions.
    void set_plan(Plan plan) { make_worker_ = on_schedule(job_, std::move(plan)); }
    void offer(Found found) {
        const std::scoped_lock lock(mutex_);
        waiting_.push_back(std::move(found));
        job_.pause();
    }

    std::optional<Found> next() {
        if (waiting_.empty() && !std::exchange(has_ended_, true)) {  // It stays so if a callback throws.
            is_complete_ = job_.run(make_worker_);
            has_ended_ = is_complete_ || waiting_.empty() || job_.budget().is_spent();
        }
        if (waiting_.empty()) return std::nullopt;
        Found found = std::move(waiting_.front());
        waiting_.pop_front();
        ++handed_over_;
        return found;
    }

    [[nodiscard]] CountResult result() const {
        const Status ending = handed_over_ == 0 ? Status::no_solution : Status::solved;
        return {is_complete_ && waiting_.empty() ? ending : Status::stopped, handed_over_, job_.budget().statistics()};
    }

private:
    Job& job_;
    Job::WorkerFactory make_worker_;
    std::mutex mutex_;
    std::deque<Found> waiting_;
    std::uint64_t handed_over_ = 0;
    bool has_ended_ = false;
    bool is_complete_ = false;
};

}  // namespace dlx::detail
