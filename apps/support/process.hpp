#pragma once

/// What holds for the whole process: its clock, its signals and its standard streams.

#include <optional>
#include <stop_token>

#include "dlx/settings.hpp"

namespace dlx::app {

/// Makes failures that would end the process in silence, or spoil a file, into ones that it can explain.
void prepare_process();

/// The time since the process started.
Seconds since_start();

/// Sets the limit on the whole run, before any thread is started.
void set_time_limit(std::optional<Seconds> limit);
/// What is left of that limit. Never negative.
std::optional<Seconds> time_left();
inline bool time_is_up() { return time_left() == Seconds(0); }

/// A token that SIGINT, SIGTERM and SIGHUP raise. Until the first call they end the process as usual, and they do so
/// again from a second after the first of them.
std::stop_token interruption();

/// Whether that token has been raised. Asking does not start catching signals.
bool interrupted();

}  // namespace dlx::app
