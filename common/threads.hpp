#pragma once

#include <sched.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "common/cpu_quota.hpp"
#include "dlx/settings.hpp"

namespace dlx {

/// The cores that the process may keep busy, which a scheduler, `taskset` or a container's quota may have narrowed.
inline unsigned usable_cores() {
#ifdef __linux__
    static const unsigned quota = cpu_quota();
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return std::min<unsigned>(CPU_COUNT(&allowed), quota);
    }
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

/// How many threads a setting of `wanted` stands for.
inline unsigned thread_count(unsigned wanted) { return wanted == 0 ? std::min(usable_cores(), max_threads) : wanted; }

/// The system's own words for a refusal, "Resource temporarily unavailable", would not say what was refused.
template <class Work>
std::jthread start_thread(Work work) {
    try {
        return std::jthread(std::move(work));
    } catch (const std::system_error& refusal) {
        throw std::system_error(refusal.code(), "out of memory or of threads: cannot start another thread");
    }
}

/// Runs `work(lane)` on `count` threads, of which lane 0 is the caller's. An exception makes it call `abandon`, which
/// should cut the other lanes short, and the first is thrown again when all have ended.
template <class Work, class Abandon>
void run_on_threads(unsigned count, Work work, Abandon abandon) {
    std::once_flag failed;
    std::exception_ptr failure;
    const auto guarded = [&](auto action) {
        try {
            action();
        } catch (...) {
            std::call_once(failed, [&] { failure = std::current_exception(); });
            abandon();
        }
    };
    std::vector<std::jthread> helpers;
    guarded([&] {
        helpers.reserve(count);
        for (unsigned lane = 1; lane < count; ++lane) {
            helpers.push_back(start_thread([&, lane] { guarded([&] { work(lane); }); }));
        }
        work(0U);
    });
    helpers.clear();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace dlx
