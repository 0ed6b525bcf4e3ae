#include "sudoku/puzzle_stream.hpp"

#include <unistd.h>

#include <algorithm>

namespace dlx::app {

PuzzleStream::PuzzleStream(const std::vector<std::string>& paths, const sudoku::ReadSettings& settings, bool must_know)
    : paths_(paths), settings_(settings), is_typed_(std::ranges::count(paths, "-") != 0 && isatty(STDIN_FILENO) != 0) {
    if (is_typed_) return;
    for (Entry entry; ahead_.size() < 2 && read(entry);) {
        ahead_.push_back(std::move(entry));
        if (!must_know && file_ && file_->would_wait()) break;
    }
    starts_alone_ = ahead_.size() == 1;
}

bool PuzzleStream::next(Entry& entry) {
    if (ahead_.empty()) return read(entry);
    entry = std::move(ahead_.front());
    ahead_.erase(ahead_.begin());
    return true;
}

bool PuzzleStream::read(Entry& entry) {
    entry.failure.reset();
    try {
        while (!is_cut_short_ && (file_ || next_path_ < paths_.size())) {
            if (!file_) {
                const std::string& path = paths_[next_path_++];
                name_ = path == "-" ? std::string_view("<stdin>") : path;
                file_.emplace(path, settings_);
            }
            entry.file = name_;
            if (file_->next(entry.puzzle)) return true;
            file_.reset();
        }
    } catch (const Failure& failure) {
        is_cut_short_ = failure.status() == Exit::stopped;
        entry.file = name_;
        entry.failure = failure;
        return !is_cut_short_;
    }
    return false;
}

}  // namespace dlx::app
