#include "search/scheduler.hpp"

#include <algorithm>
#include <stop_token>
#include <utility>

#include "common/threads.hpp"

namespace dlx::detail {
namespace {

constexpr Seconds never = Seconds::max();
constexpr Seconds report_interval{0.25};
constexpr Seconds slice_time{100e-6};
constexpr std::uint64_t max_slice = 4096;

}  // namespace

Scheduler::Scheduler(Job& job, const Job::WorkerFactory& make_worker)
    : job_(job),
      make_worker_(make_worker),
      queue_(std::make_move_iterator(job.tasks_.begin()), std::make_move_iterator(job.tasks_.end())) {
    const Seconds now = job.budget_.elapsed();
    const Settings& settings = job.settings_;
    next_report_ = settings.on_progress ? now + report_interval : never;
    next_save_ = settings.checkpoints.save ? now + settings.checkpoints.interval : never;
    // Threads start only once the search has outlasted the cost of starting them.
    const Seconds hiring = job.root_.tuning.eager ? now : now + 2 * slice_time;
    next_event_ = std::min({next_report_, next_save_, job.threads_ > 1 ? hiring : never});
}

void Scheduler::run() {
    job_.interrupt_ = false;
    {
        const std::stop_callback on_stop(job_.settings_.limits.stop, [this] { stop(); });
        work();
        helpers_.clear();
    }
    if (failure_) std::rethrow_exception(failure_);
    job_.tasks_.assign(std::make_move_iterator(queue_.begin()), std::make_move_iterator(queue_.end()));
    for (const Seat& seat : seats_) job_.tally_ += seat.worker->tally();
}

// Takes no lock, so that callbacks may ask for a stop. A busy worker passes the news on.
void Scheduler::stop() { stopping_ = job_.interrupt_ = true; }

void Scheduler::work() noexcept {
    try {
        work_through_tasks();
    } catch (...) {
        const Lock lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
        stop();
    }
    const Lock lock(mutex_);
    changed_.notify_all();
}

void Scheduler::work_through_tasks() {
    std::unique_ptr<Worker> hired = make_worker_();
    Worker& worker = *hired;
    Lock lock(mutex_);
    Seat& seat = seats_.emplace_back(Seat{std::move(hired)});
    Spare& spare = spares_.emplace_back();
    while (wait_for_task(lock)) {
        const Task task = std::move(queue_.front());
        queue_.pop_front();
        seat.busy = true;
        ++busy_;
        lock.unlock();
        worker.begin(task);
        const bool done = carry_out(worker, spare);
        spare = 0;
        lock.lock();
        if (!done) queue_.push_front(worker.snapshot());
        seat.busy = false;
        if (--busy_ == held_) changed_.notify_all();
    }
}

bool Scheduler::wait_for_task(Lock& lock) {
    const auto over = [this] { return stopping_ || job_.finished_; };
    ++idle_;
    changed_.wait(lock, [&] { return over() || (queue_.empty() ? busy_ == 0 : !taking_stock_); });
    --idle_;
    return !over() && !queue_.empty();
}

// True if the worker finished its task, false if the job ended first.
bool Scheduler::carry_out(Worker& worker, Spare& spare) {
    std::uint64_t slice = 1;
    for (Seconds before = job_.budget_.elapsed();;) {
        const std::uint64_t nodes = worker.nodes();
        const bool done = worker.advance(std::min(slice, job_.budget_.work_left()), job_.interrupt_);
        job_.budget_.charge(worker.nodes() - nodes);

        const Seconds now = job_.budget_.elapsed();
        if (job_.budget_.is_spent()) stop();
        if (done) return true;
        if (stopping_ || job_.finished_) return false;
        if (job_.threads_ > 1) spare.store(worker.spare(), std::memory_order_relaxed);
        if (job_.interrupt_ || idle_ > 0 || now >= next_event_.load()) attend(worker, spare, now);

        const bool quick = now - before < slice_time && !job_.root_.tuning.eager;
        slice = quick ? std::min(2 * slice, max_slice) : std::max<std::uint64_t>(slice / 2, 1);
        before = now;
    }
}

void Scheduler::attend(Worker& worker, Spare& spare, Seconds now) {
    Lock lock(mutex_);
    if (taking_stock_) {
        ++held_;
        changed_.notify_all();
        changed_.wait(lock, [this] { return !taking_stock_ || stopping_; });
        --held_;
    } else if (now >= std::min(next_report_, next_save_)) {
        take_stock(lock, now);
    }
    if (!std::exchange(hired_, true)) {
        helpers_.reserve(job_.threads_);
        while (helpers_.size() + 1 < job_.threads_) helpers_.push_back(start_thread([this] { work(); }));
    }
    next_event_ = std::min(next_report_, next_save_);
    while (queue_.size() < idle_ && should_give(spare, spares_, idle_ - queue_.size())) {
        queue_.push_back(worker.split());
        spare = worker.spare();
        changed_.notify_all();
    }
}

void Scheduler::take_stock(Lock& lock, Seconds now) {
    taking_stock_ = job_.interrupt_ = true;
    ++held_;
    changed_.wait(lock, [this] { return held_ == busy_ || stopping_; });
    if (!stopping_ && !job_.finished_) {
        Tally tally = job_.tally_;
        std::vector<Task> tasks;
        for (const Seat& seat : seats_) {
            tally += seat.worker->tally();
            if (seat.busy) tasks.push_back(seat.worker->snapshot());
        }
        tasks.insert(tasks.end(), queue_.begin(), queue_.end());
        if (now >= next_report_) {
            job_.report(tasks, tally);
            next_report_ = job_.budget_.elapsed() + report_interval;
        }
        if (now >= next_save_) {
            job_.save(std::move(tasks), tally);
            next_save_ = job_.budget_.elapsed() + job_.settings_.checkpoints.interval;
        }
    }
    --held_;
    taking_stock_ = false;
    // A stop that this hides is still seen at the end of the slice.
    job_.interrupt_ = stopping_ || job_.finished_;
    changed_.notify_all();
}

}  // namespace dlx::detail
