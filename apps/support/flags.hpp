#pragma once

#include <string>

#include "dlx/settings.hpp"
#include "support/arguments.hpp"

namespace dlx::app {

/// The flags that mean the same wherever they apply. A command lists those that it honours.
namespace flag {

inline constexpr Flag threads{"threads", "N", "threads to use (default: the cores we may use)"};
/// For commands whose answer could depend on the number of threads.
inline constexpr Flag threads_default_one{"threads", "N", "threads to use (default: 1; 0: the cores we may use)"};
inline constexpr Flag time_limit{"time-limit", "SECONDS", "stop when the whole run has taken this long"};
inline constexpr Flag work_limit{"work-limit", "N", "stop after N nodes of the search; repeats exactly on one thread"};
inline constexpr Flag memory_limit{"memory-limit", "SIZE",
                                   "memory for remembered subproblems and bit sets (default: 1G)"};
inline constexpr Flag seed{"seed", "N", "seed for random choices (default: 0)"};
inline constexpr Flag engine{"engine", "auto|links|bits",
                             "auto is the fastest; links and bits use dancing links or bit sets alone"};
inline constexpr Flag output{"output", "FILE", "write the answer to FILE, once it is whole"};
inline constexpr Flag json{"json", "", "print the answer as JSON"};
inline constexpr Flag stats{"stats", "", "report the work done, on standard error"};
inline constexpr Flag quiet{"quiet", "", "leave out warnings, explanations and progress"};

}  // namespace flag

/// As a number of threads.
inline constexpr unsigned all_cores = 0;

/// The settings that the common flags ask for. From this call on, the caller minds the limits: see `interruption`.
///
/// The time limit is what is left of `--time-limit` now, so call this after reading and just before each search,
/// or renew `limits.time` with `time_left`.
Settings search_settings(const Arguments& arguments, unsigned usual_threads = all_cores);

/// What a stopped run says of itself, as in "incomplete: stopped by a signal; the count is a lower bound".
std::string incomplete(const Arguments& arguments, const std::string& caveat = {});

/// Reports a run that was stopped before its search. An answer on standard output gets its mark; no file is touched.
Exit end_early(const Arguments& arguments, const Failure& cause);

}  // namespace dlx::app
