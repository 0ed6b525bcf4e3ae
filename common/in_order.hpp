#pragma once

#include <condition_variable>
#include <cstddef>
#include <map>
#include <mutex>
#include <stop_token>
#include <type_traits>
#include <utility>

#include "common/threads.hpp"

namespace dlx {

/// Works through a stream of jobs on several threads, and delivers their results in the order of the stream.
///
/// Each thread has a `Job` of its own, which `take` fills until it returns false. Only `work(job, token)` runs on
/// several threads at once. The token is raised by `stop` and by the first exception, which is thrown again at the end.
template <class Job>
void run_in_order(unsigned threads, const std::stop_token& stop, auto take, auto work, auto deliver) {
    // Results may wait behind a slow job, but only so many, so that memory stays constant.
    const std::size_t most_waiting = std::size_t{64} * threads;
    std::stop_source abandon;
    const std::stop_callback relay(stop, [&] { abandon.request_stop(); });

    std::mutex taking;
    std::size_t taken = 0;
    const auto take_turn = [&](Job& job, std::size_t& ticket) {
        const std::scoped_lock lock(taking);
        ticket = taken++;
        return !abandon.stop_requested() && take(job);
    };

    std::mutex delivering;
    std::condition_variable has_room;
    std::map<std::size_t, std::invoke_result_t<decltype(work), Job&, std::stop_token>> waiting;
    std::size_t delivered = 0;
    bool has_failed = false;
    const auto serve = [&](unsigned /*lane*/) {
        Job job;
        for (std::size_t ticket = 0; take_turn(job, ticket); has_room.notify_all()) {
            auto result = work(job, abandon.get_token());
            std::unique_lock lock(delivering);
            has_room.wait(lock, [&] { return ticket < delivered + most_waiting || has_failed; });
            if (has_failed) return;
            waiting.emplace(ticket, std::move(result));
            for (; auto next = waiting.extract(delivered); ++delivered) deliver(next.mapped());
        }
    };
    run_on_threads(threads, serve, [&] {
        const std::scoped_lock lock(delivering);
        has_failed = true;
        abandon.request_stop();
        has_room.notify_all();
    });
}

}  // namespace dlx
