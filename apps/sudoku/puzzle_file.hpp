#pragma once

#include <array>
#include <chrono>
#include <istream>
#include <optional>
#include <streambuf>
#include <string>
#include <vector>

#include "dlx/sudoku/text.hpp"
#include "support/input.hpp"

namespace dlx::app {

/// A puzzle, or what was wrong in its place.
struct Entry {
    sudoku::Puzzle puzzle;
    /// The name of its file, which lasts as long as the path that it was opened by.
    std::string_view file;
    std::optional<Failure> failure;

    [[nodiscard]] std::string where() const { return place(std::string(file), puzzle.line); }
    [[nodiscard]] Failure blame(const std::string& cause) const { return {std::string(file), puzzle.line, cause}; }

    /// Whether the grid is all that there is to the puzzle.
    [[nodiscard]] bool is_bare() const { return puzzle.eliminated.empty() && !puzzle.regions && puzzle.rules.empty(); }

    /// Calls `work`, and blames the library's errors on this puzzle.
    auto blaming(const auto& work) const {
        try {
            return work();
        } catch (const Error& error) {
            throw blame(error.what());
        }
    }
};

/// How long a pipe may pause after what could be a whole puzzle, before its writer is taken to be waiting for the
/// answer.
using Patience = std::chrono::milliseconds;
/// A contest's judge does wait, and counts the time. Anyone else is more likely about to send the puzzle's rules.
inline constexpr Patience patience_with_a_judge{20};
inline constexpr Patience usual_patience{500};

/// The puzzles of a file, or of standard input for "-". The path must outlive it.
class PuzzleFile : std::streambuf {
public:
    /// Without `patience`, no pause ends a puzzle. Throws `Failure` if it cannot be opened.
    PuzzleFile(const std::string& path, const sudoku::ReadSettings& settings, std::optional<Patience> patience = {});

    /// Overwrites `entry` with the next one, or returns false at the end. A file with no puzzle has one bad entry.
    /// Throws `Failure` if a signal or the time limit stops it.
    bool next(Entry& entry);

    /// Whether the file is a pipe or terminal that has nothing more at hand, or has paused since this was last asked.
    [[nodiscard]] bool would_wait();

    /// The puzzle of a file that must hold just one. Throws `Failure`.
    Entry only();

private:
    int_type underflow() override;
    std::streamsize showmanyc() override;

    std::string_view name_;
    Input input_;
    std::array<char, 1 << 16> bytes_;
    std::istream stream_{this};
    sudoku::Reader reader_;
    std::optional<Patience> full_patience_;
    Patience patience_;
    bool has_paused_ = false;
    bool is_silent_ = false;
    bool is_at_start_ = true;
    bool is_broken_ = false;
};

/// The puzzles of several files, one after another.
class PuzzleStream {
public:
    /// Reads ahead to a second entry, but waits for that only if it `must_know` whether there is one.
    PuzzleStream(const std::vector<std::string>& paths, const sudoku::ReadSettings& settings, bool must_know,
                 Patience patience = usual_patience);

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
    std::vector<Entry> ahead_;
    bool is_typed_;
    std::optional<Patience> patience_;
    bool starts_alone_ = false;
    bool is_cut_short_ = false;
};

}  // namespace dlx::app
