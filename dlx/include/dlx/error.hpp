#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace dlx {

/// Thrown for anything that the caller got wrong. Running out of memory is `std::bad_alloc`.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Thrown for text that cannot be read. `what()` gives the cause alone.
class ParseError : public Error {
public:
    ParseError(std::size_t line, const std::string& cause) : Error(cause), line_(line) {}

    /// The line at fault, from 1.
    [[nodiscard]] std::size_t line() const noexcept { return line_; }

private:
    std::size_t line_;
};

}  // namespace dlx
