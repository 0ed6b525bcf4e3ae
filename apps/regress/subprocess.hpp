#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "dlx/settings.hpp"

namespace dlx::regress {

/// The most that a tested program may print, in bytes.
inline constexpr std::size_t max_output = std::size_t{128} << 20;

struct Finished {
    enum class End { exited, signalled, stopped, flooded };

    End end = End::exited;
    /// The exit status, or the number of the signal.
    int code = 0;
    std::string output;
    /// The end of its standard error.
    std::string errors;
};

/// Runs a shell command on `input`, which it gets on standard input and as a temporary file named by each `{}`.
/// Its whole process group is killed when it ends or reaches the limits' time or stop.
/// Throws `std::system_error` if it cannot be started.
Finished run_command(std::string_view command, std::string_view input, const Limits& limits);

}  // namespace dlx::regress
