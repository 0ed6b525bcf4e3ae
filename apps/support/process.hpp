#pragma once

#include <stop_token>

#include "dlx/settings.hpp"

namespace dlx::app {

/// The time since the process started.
Seconds since_start();

/// The cores that the process may run on, which a scheduler or `taskset` may have narrowed.
unsigned usable_cores();

/// A token that SIGINT and SIGTERM raise. Until the first call they end the process as usual, and they do so again
/// from a second after the first of them.
std::stop_token interruption();

/// Whether that token has been raised. Asking does not start catching signals.
bool interrupted();

}  // namespace dlx::app
