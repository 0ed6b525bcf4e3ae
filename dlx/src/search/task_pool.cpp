#include "search/task_pool.hpp"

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

TaskPool::TaskPool(Job& job, Job::WorkerFactory make_worker)
    : job_(job),
      make_worker_(std::move(make_worker)),
      queue_(std::make_move_iterator(job.tasks_.begin()), std::make_move_iterator(job.tasks_.end())),
      slots_(job.threads_),
      spares_(job.threads_) {
    const Seconds now = job.budget_.elapsed();
    const Settings& settings = job.settings_;
    next_report_ = settings.on_progress ? now + report_interval : never;
    next_save_ = settings.checkpoints.save ? now + settings.checkpoints.interval : never;
}

bool TaskPool::run() {
    job_.interrupt_ = job_.paused_ = has_helpers_ = false;
    // Runs that all end in an early pause would never report.
    const Seconds now = job_.budget_.elapsed();
    if (busy_ > 0 && now >= next_report_) report_and_save(now);
    // Threads start only once the search has outlasted the cost of starting them.
    const Seconds delay = job_.root_.tuning.eager ? Seconds() : 2 * slice_time;
    next_event_ = std::min({next_report_, next_save_, job_.threads_ > 1 ? now + delay : never});
    {
        const std::stop_callback on_stop(job_.settings_.limits.stop, [this] { stop(); });
        work(0);
        helpers_.clear();
    }
    if (failure_) std::rethrow_exception(failure_);
    if (!stopping_ && !job_.finished_ && (busy_ > 0 || !queue_.empty())) return false;
    for (const Slot& slot : slots_) {
        if (slot.busy) queue_.push_front(slot.worker->snapshot());
        if (slot.worker) job_.tally_ += slot.worker->tally();
    }
    job_.tasks_.assign(std::make_move_iterator(queue_.begin()), std::make_move_iterator(queue_.end()));
    return true;
}

void TaskPool::put_off(Task task) {
    const Lock lock(mutex_);
    queue_.push_front(std::move(task));
    changed_.notify_all();
}

std::optional<Task> TaskPool::take(const std::function<bool(const Task&)>& is_wanted) {
    const Lock lock(mutex_);
    const auto found = std::ranges::find_if(queue_, is_wanted);
    if (found == queue_.end()) return std::nullopt;
    Task task = std::move(*found);
    queue_.erase(found);
    return task;
}

// Takes no lock, so that callbacks may ask for a stop. A busy worker passes the news on.
void TaskPool::stop() { stopping_ = job_.interrupt_ = true; }

void TaskPool::work(std::size_t thread) noexcept {
    try {
        work_through_tasks(slots_[thread], spares_[thread]);
    } catch (...) {
        const Lock lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
        stop();
    }
    const Lock lock(mutex_);
    changed_.notify_all();
}

void TaskPool::work_through_tasks(Slot& slot, Spare& spare) {
    std::unique_ptr<Worker> fresh = slot.worker ? nullptr : make_worker_();
    Lock lock(mutex_);
    if (fresh) slot.worker = std::move(fresh);
    // After a pause it is still busy with its task.
    while (slot.busy || wait_for_task(lock)) {
        std::optional<Task> task;
        if (!std::exchange(slot.busy, true)) {
            task = std::move(queue_.front());
            queue_.pop_front();
            slot.slice = 1;
            ++busy_;
        }
        lock.unlock();
        if (task) slot.worker->begin(*task);
        if (!carry_out(slot, spare)) return;
        spare = 0;
        lock.lock();
        slot.busy = false;
        if (--busy_ == held_) changed_.notify_all();
    }
}

bool TaskPool::wait_for_task(Lock& lock) {
    if (queue_.empty() && busy_ > 0 && !is_over()) start_helpers();
    ++idle_;
    changed_.wait(lock, [&] { return is_over() || (queue_.empty() ? busy_ == 0 : !taking_stock_); });
    --idle_;
    return !is_over() && !queue_.empty();
}

void TaskPool::start_helpers() {
    if (std::exchange(has_helpers_, true)) return;
    helpers_.reserve(slots_.size());
    for (std::size_t thread = 1; thread < slots_.size(); ++thread) {
        helpers_.push_back(start_thread([this, thread] { work(thread); }));
    }
}

// True if the worker finished its task, false if the run ended first.
bool TaskPool::carry_out(Slot& slot, Spare& spare) {
    Worker& worker = *slot.worker;
    std::uint64_t& slice = slot.slice;
    for (Seconds before = job_.budget_.elapsed();;) {
        const std::uint64_t nodes = worker.nodes();
        const bool done = worker.advance(std::min(slice, job_.budget_.work_left()), job_.interrupt_);
        job_.budget_.charge(worker.nodes() - nodes);

        const Seconds now = job_.budget_.elapsed();
        if (job_.budget_.is_spent()) stop();
        if (done) return true;
        if (is_over()) return false;
        if (job_.threads_ > 1) spare.store(worker.spare(), std::memory_order_relaxed);
        if (job_.interrupt_ || idle_ > 0 || now >= next_event_.load()) attend(worker, spare, now);

        const bool quick = now - before < slice_time && !job_.root_.tuning.eager;
        slice = quick ? std::min(2 * slice, max_slice) : std::max<std::uint64_t>(slice / 2, 1);
        before = now;
    }
}

void TaskPool::attend(Worker& worker, Spare& spare, Seconds now) {
    Lock lock(mutex_);
    start_helpers();
    if (taking_stock_) {
        ++held_;
        changed_.notify_all();
        changed_.wait(lock, [this] { return !taking_stock_ || is_over(); });
        --held_;
    } else if (now >= std::min(next_report_, next_save_)) {
        take_stock(lock, now);
    }
    next_event_ = std::min(next_report_, next_save_);
    while (queue_.size() < idle_ && should_give(spare, spares_, idle_ - queue_.size())) {
        queue_.push_back(worker.split());
        spare = worker.spare();
        changed_.notify_all();
    }
}

void TaskPool::take_stock(Lock& lock, Seconds now) {
    taking_stock_ = job_.interrupt_ = true;
    ++held_;
    changed_.wait(lock, [this] { return held_ == busy_ || is_over(); });
    if (!is_over()) report_and_save(now);
    --held_;
    taking_stock_ = false;
    // A stop that this hides is still seen at the end of the slice.
    job_.interrupt_ = is_over();
    changed_.notify_all();
}

// Only while no worker moves.
void TaskPool::report_and_save(Seconds now) {
    Tally tally = job_.tally_;
    std::vector<Task> tasks;
    for (const Slot& slot : slots_) {
        if (slot.worker) tally += slot.worker->tally();
        if (slot.busy) tasks.push_back(slot.worker->snapshot());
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

}  // namespace dlx::detail
