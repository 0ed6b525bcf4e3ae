#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>

#include "dlx/error.hpp"
#include "support/exit.hpp"

namespace dlx::app {

/// A file, or standard input for "-". Whatever goes wrong with it throws `Failure`.
class Input {
public:
    explicit Input(const std::string& path);
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input();

    /// As messages name it.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// Waits for some bytes, and returns how many there were: 0 at the end. A signal or the time limit is a failure.
    std::size_t read(std::span<char> buffer);

    /// Appends the next piece of a text, or returns false at its end.
    bool append_to(std::string& text);

    /// Whether bytes or the end have come, or do so within this time.
    [[nodiscard]] bool is_ready(std::chrono::milliseconds patience) const;

    /// Everything that is left.
    std::string read_all();

    /// Gives the whole text to `parser`, and turns the library's errors into FILE:LINE failures.
    template <class Parser>
    auto parse(Parser parser) {
        try {
            return parser(read_all());
        } catch (const ParseError& error) {
            throw Failure(name_, error.line(), error.what());
        } catch (const Error& error) {
            throw Failure(name_, 0, error.what());
        }
    }

private:
    std::string name_;
    int descriptor_;
    std::size_t line_ = 1;  // Where `append_to` has come to.
    bool has_begun_ = false;
};

}  // namespace dlx::app
