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
    PuzzleStream(const std::vector<std::string>& paths, const sudoku::ReadSettings& settings);

    /// Whether someone is typing the puzzles, and waits for each answer.
    [[nodiscard]] bool is_typed() const { return is_typed_; }
    /// Whether there is just one entry. Unless they are typed, the constructor has read ahead to see.
    [[nodiscard]] bool is_single() const { return is_single_; }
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
    bool is_single_ = false;
    bool is_cut_short_ = false;
};

}  // namespace dlx::app
