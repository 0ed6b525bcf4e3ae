#pragma once

#include <condition_variable>
#include <cstddef>
#include <map>
#include <mutex>
#include <stop_token>
#include <utility>

#include "common/threads.hpp"
#include "sudoku/printer.hpp"

namespace dlx::app {

/// Works through a stream of batches on several threads, and prints their reports in the order of the stream.
///
/// Each thread has a `Batch` of its own, which `take` fills until it returns false. Only `work` runs on several threads
/// at once. The first exception raises `abandon`, which should cut short the work of the others, and leaves by `run`.
template <class Batch>
class InOrder {
public:
    InOrder(Printer& printer, std::stop_source abandon) : printer_(printer), abandon_(std::move(abandon)) {}

    template <class Take, class Work>
    void run(unsigned threads, Take take, Work work) {
        const auto serve = [&](unsigned /*lane*/) {
            Batch batch;
            for (std::size_t ticket = 0; take_turn(take, batch, ticket);) deliver(ticket, work(batch));
        };
        most_waiting_ = waiting_per_thread * threads;
        run_on_threads(threads, serve, [this] { fail(); });
    }

private:
    /// Reports may wait behind a slow batch, but only so many, so that memory stays constant.
    static constexpr std::size_t waiting_per_thread = 64;

    template <class Take>
    bool take_turn(Take& take, Batch& batch, std::size_t& ticket) {
        const std::scoped_lock lock(input_mutex_);
        ticket = taken_++;
        return !abandon_.stop_requested() && take(batch);
    }

    void deliver(std::size_t ticket, Report report) {
        std::unique_lock lock(output_mutex_);
        has_room_.wait(lock, [&] { return ticket < printed_ + most_waiting_ || has_failed_; });
        if (has_failed_) return;
        waiting_.emplace(ticket, std::move(report));
        while (auto next = waiting_.extract(printed_)) {
            printer_.print(next.mapped());
            ++printed_;
        }
        has_room_.notify_all();
    }

    void fail() {
        const std::scoped_lock lock(output_mutex_);
        has_failed_ = true;
        abandon_.request_stop();
        has_room_.notify_all();
    }

    Printer& printer_;
    std::stop_source abandon_;
    std::size_t most_waiting_ = 0;

    std::mutex input_mutex_;
    std::size_t taken_ = 0;

    std::mutex output_mutex_;
    std::condition_variable has_room_;
    std::map<std::size_t, Report> waiting_;
    std::size_t printed_ = 0;
    bool has_failed_ = false;
};

}  // namespace dlx::app
