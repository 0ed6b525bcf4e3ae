#pragma once

/// How the libraries fail. Beside these, any function that allocates may throw `std::bad_alloc`, and any that starts
/// threads `std::system_error`. Nothing aborts, prints or keeps state between calls.

#include <cstddef>
#include <stdexcept>
#include <string>

namespace dlx {

/// Thrown for anything that the caller got wrong. `what()` is for people, and its wording may change.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Thrown for text that cannot be read. `what()` gives the cause alone.
class ParseError : public Error {
public:
    /// Blames `line` for `cause`.
    ParseError(std::size_t line, const std::string& cause) : Error(cause), line_(line) {}

    /// The line at fault, from 1.
    [[nodiscard]] std::size_t line() const noexcept { return line_; }

private:
    std::size_t line_;
};

}  // namespace dlx
