#pragma once

#include <array>
#include <istream>
#include <streambuf>
#include <string>

#include "dlx/sudoku/text.hpp"
#include "support/input.hpp"

namespace dlx::app {

/// An `Input` as a stream's buffer. Its failures pass through whoever reads the buffer.
class InputBuffer : public std::streambuf {
public:
    explicit InputBuffer(const std::string& path) : input_(path) {}

    [[nodiscard]] const std::string& name() const { return input_.name(); }

private:
    int_type underflow() override;
    std::streamsize showmanyc() override;

    Input input_;
    bool is_silent_ = false;
    std::array<char, 1 << 16> bytes_;
};

/// The puzzles of a file, or of standard input for "-". Whatever goes wrong with it throws `Failure`.
class PuzzleFile {
public:
    explicit PuzzleFile(const std::string& path, const sudoku::ReadSettings& settings = {});

    /// As messages name it.
    [[nodiscard]] const std::string& name() const { return buffer_.name(); }

    /// Overwrites `puzzle` with the next one, or returns false at the end. A file with no puzzle at all is a failure.
    /// After a failure the next call goes on, with the puzzle after a bad one.
    bool next(sudoku::Puzzle& puzzle);

    /// Whether the file is a pipe or terminal that has nothing more at hand.
    [[nodiscard]] bool would_wait();

    /// The puzzle of a file that must hold just one.
    sudoku::Puzzle only();

    /// Calls `work`, and blames the library's errors on the puzzle's line.
    auto blaming(const sudoku::Puzzle& puzzle, const auto& work) const {
        try {
            return work();
        } catch (const Error& error) {
            throw Failure(name(), puzzle.line, error.what());
        }
    }

private:
    InputBuffer buffer_;
    std::istream stream_;
    sudoku::Reader reader_;
    bool is_at_start_ = true;
    bool is_broken_ = false;
};

}  // namespace dlx::app
