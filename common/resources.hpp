#pragma once

#include <cmath>
#include <string>

#include "dlx/settings.hpp"

namespace dlx {

/// Throws `Error` for what no search can keep to, whether or not this one would have come to need it.
inline void check_resources(unsigned threads, const Limits& limits) {
    if (threads > max_threads) throw Error("the most threads that can be asked for is " + std::to_string(max_threads));
    if (limits.time && std::isnan(limits.time->count())) throw Error("the time limit is not a number");
}

}  // namespace dlx
