#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

#include "dlx/search.hpp"

namespace dlx::app {

/// The exit status of the process. That of a closed pipe is what a shell reports for SIGPIPE.
enum class Exit { answered = 0, no_solution = 1, bad_input = 2, stopped = 3, closed_pipe = 141 };

constexpr Exit exit_for(Status status) {
    if (status == Status::stopped) return Exit::stopped;
    return status == Status::solved ? Exit::answered : Exit::no_solution;
}

/// The status of a run over many puzzles: the highest, except that bad input outranks a stop.
constexpr Exit worse(Exit one, Exit other) {
    if (one == Exit::bad_input || other == Exit::bad_input) return Exit::bad_input;
    return one > other ? one : other;
}

/// "FILE:LINE", or "FILE" for line 0.
inline std::string place(const std::string& file, std::size_t line) {
    return line == 0 ? file : file + ":" + std::to_string(line);
}

/// Ends the command when thrown. `what()` is the whole line for standard error.
class Failure : public std::runtime_error {
public:
    explicit Failure(const std::string& cause, Exit status = Exit::bad_input)
        : std::runtime_error("dlx: " + cause), status_(status) {}
    /// Line 0 blames the file as a whole.
    Failure(const std::string& file, std::size_t line, const std::string& cause)
        : std::runtime_error(place(file, line) + ": " + cause), line_(line) {}

    [[nodiscard]] Exit status() const { return status_; }
    [[nodiscard]] std::size_t line() const { return line_; }

private:
    Exit status_ = Exit::bad_input;
    std::size_t line_ = 0;
};

}  // namespace dlx::app
