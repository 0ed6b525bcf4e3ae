#include "sudoku/puzzle_file.hpp"

#include <utility>

namespace dlx::app {

InputBuffer::int_type InputBuffer::underflow() {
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
    } catch (const ParseError& error) {
        throw Failure(name(), error.line(), error.what());
    } catch (const Failure&) {
        is_broken_ = true;
        throw;
    }
    if (is_first) throw Failure(name(), 1, "no puzzle found");
    return false;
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
