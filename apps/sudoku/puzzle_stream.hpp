#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sudoku/puzzle_file.hpp"

namespace dlx::app {

/// A puzzle, or what was wrong in its place.
struct Entry {
    sudoku::Puzzle puzzle;
    /// The name of its file, which lasts as long as the stream.
    std::string_view file;
    std::optional<Failure> failure;

    [[nodiscard]] std::string where() const { return place(std::string(file), puzzle.line); }
};

/// The puzzles of several files, one after another.
class PuzzleStream {
public:
    /// Reads ahead to a second entry, but waits for that only if it `must_know` whether there is one.
    PuzzleStream(const std::vector<std::string>& paths, const sudoku::ReadSettings& settings, bool must_know);

    /// Whether someone is typing the puzzles.
    [[nodiscard]] bool is_typed() const { return is_typed_; }
    /// Whether the first entry is the only one, or came with no other behind it.
    [[nodiscard]] bool starts_alone() const { return starts_alone_; }
    /// Whether the last entry has been read.
    [[nodiscard]] bool is_exhausted() const { return !file_ && next_path_ == paths_.size(); }
    /// Whether nothing more has come, so that its writer may be waiting for the answers so far.
    [[nodiscard]] bool would_wait() { return ahead_.empty() && file_ && file_->would_wait(); }
    /// Whether reading was interrupted.
    [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

    /// Overwrites `entry` with the next one, or returns false at the end.
    bool next(Entry& entry);

private:
    bool read(Entry& entry);

    const std::vector<std::string>& paths_;
    sudoku::ReadSettings settings_;
    std::size_t next_path_ = 0;
    std::optional<PuzzleFile> file_;
    std::string_view name_;
    std::vector<Entry> ahead_;
    bool is_typed_;
    bool starts_alone_ = false;
    bool is_cut_short_ = false;
};

}  // namespace dlx::app
