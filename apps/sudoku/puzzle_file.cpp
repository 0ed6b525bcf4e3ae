#include "sudoku/puzzle_file.hpp"

#include <utility>

namespace dlx::app {
namespace {

std::string hint_for(sudoku::ReadError::Kind kind) {
    using Kind = sudoku::ReadError::Kind;
    if (kind == Kind::ambiguous_zero) return "; say which with --zero blank or --zero digit";
    if (kind == Kind::ambiguous_form) return "; say which with --format line or --format block";
    return kind == Kind::unknown_boxes ? "; name them with --box" : "";
}

}  // namespace

std::streamsize InputBuffer::showmanyc() {
    // A writer that is only slow gets a moment, but not at every look.
    constexpr int patience_ms = 20;
    is_silent_ = !input_.is_ready(is_silent_ ? 0 : patience_ms);
    return is_silent_ ? 0 : 1;
}

InputBuffer::int_type InputBuffer::underflow() {
    is_silent_ = false;
    const std::size_t length = input_.read(bytes_);
    setg(bytes_.data(), bytes_.data(), bytes_.data() + length);
    return length == 0 ? traits_type::eof() : traits_type::to_int_type(bytes_.front());
}

PuzzleFile::PuzzleFile(const std::string& path, const sudoku::ReadSettings& settings)
    : buffer_(path), stream_(&buffer_), reader_(stream_, settings) {}

bool PuzzleFile::next(sudoku::Puzzle& puzzle) {
    if (is_broken_) return false;
    const bool is_first = std::exchange(is_at_start_, false);
    try {
        if (reader_.next(puzzle)) return true;
    } catch (const sudoku::ReadError& error) {
        throw Failure(name(), error.line(), error.what() + hint_for(error.kind()));
    } catch (const Failure&) {
        is_broken_ = true;
        throw;
    }
    if (is_first) throw Failure(name(), 1, "no puzzle found");
    return false;
}

bool PuzzleFile::would_wait() {
    try {
        return !is_broken_ && reader_.would_wait();
    } catch (const Failure&) {
        return false;  // `next` will meet it again, and report it in its turn.
    }
}

sudoku::Puzzle PuzzleFile::only() {
    sudoku::Puzzle puzzle;
    next(puzzle);
    if (sudoku::Puzzle other; next(other)) {
        throw Failure(name(), other.line, "expected one puzzle, but here is a second");
    }
    return puzzle;
}

}  // namespace dlx::app
