#include "sudoku/puzzle_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

namespace dlx::app {
namespace {

std::string_view name_of(const std::string& path) { return path == "-" ? std::string_view("<stdin>") : path; }

std::string hint_for(const sudoku::ReadError& error) {
    using Kind = sudoku::ReadError::Kind;
    const Kind kind = error.kind();
    const auto flag = [&](int choice) { return "--format " + std::string(sudoku::name_of(error.choices()[choice])); };
    if (kind == Kind::ambiguous_zero) return "; say which with --zero blank or --zero digit";
    if (kind == Kind::unknown_rule) return "; --skip-unknown goes on without that";
    if (kind == Kind::ambiguous_form) return "; say which with " + flag(0) + " or " + flag(1);
    return kind == Kind::unknown_boxes ? "; name them with --box" : "";
}

}  // namespace

std::streamsize PuzzleFile::showmanyc() {
    if (!full_patience_ || input_.is_ready(Patience(0))) return 1;
    if (is_silent_) return 0;
    const Patience moment = std::min(patience_, patience_with_a_judge);
    const bool has_paused = !input_.is_ready(moment);
    has_paused_ = has_paused_ || has_paused;
    is_silent_ = has_paused && !input_.is_ready(patience_ - moment);
    // A writer that waits for every answer thus loses only twice the patience in all.
    patience_ = is_silent_ ? patience_ / 2 : *full_patience_;
    return is_silent_ ? 0 : 1;
}

PuzzleFile::int_type PuzzleFile::underflow() {
    is_silent_ = false;
    const std::size_t length = input_.read(bytes_);
    setg(bytes_.data(), bytes_.data(), bytes_.data() + length);
    return length == 0 ? traits_type::eof() : traits_type::to_int_type(bytes_.front());
}

PuzzleFile::PuzzleFile(const std::string& path, const sudoku::ReadSettings& settings, std::optional<Patience> patience)
    : name_(name_of(path)),
      input_(path),
      reader_(stream_, settings),
      full_patience_(patience),
      patience_(patience.value_or(Patience())) {}

bool PuzzleFile::next(Entry& entry) {
    entry.file = name_;
    entry.failure.reset();
    const bool is_first = std::exchange(is_at_start_, false);
    try {
        if (!is_broken_ && reader_.next(entry.puzzle)) return true;
        if (is_first) entry.failure.emplace(input_.name(), 1, "no puzzle found");
    } catch (const sudoku::ReadError& error) {
        entry.failure.emplace(input_.name(), error.line(), error.what() + hint_for(error));
    } catch (const Failure& failure) {
        if (failure.status() == Exit::stopped) throw;
        is_broken_ = true;
        entry.failure = failure;
    }
    return entry.failure.has_value();
}

bool PuzzleFile::would_wait() {
    try {
        const bool would_wait = !is_broken_ && reader_.would_wait();
        return std::exchange(has_paused_, false) || would_wait;
    } catch (const Failure&) {
        return false;  // `next` will meet it again, and report it in its turn.
    }
}

Entry PuzzleFile::only() {
    Entry entry;
    next(entry);
    if (entry.failure) throw Failure(*entry.failure);
    if (Entry other; next(other))
        throw other.failure.value_or(other.blame("expected one puzzle, but here is a second"));
    return entry;
}

PuzzleStream::PuzzleStream(const std::vector<std::string>& paths, const sudoku::ReadSettings& settings, bool must_know,
                           Patience patience)
    : paths_(paths), settings_(settings), is_typed_(std::ranges::count(paths, "-") != 0 && isatty(STDIN_FILENO) != 0) {
    if (is_typed_ || !must_know) patience_ = is_typed_ ? patience_with_a_judge : patience;
    if (is_typed_) return;
    for (Entry entry; ahead_.size() < 2 && read(entry);) {
        ahead_.push_back(std::move(entry));
        if (file_ && file_->would_wait()) break;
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
    try {
        for (; !is_cut_short_ && !is_exhausted(); file_.reset()) {
            if (!file_) file_.emplace(paths_[next_path_++], settings_, patience_);
            if (file_->next(entry)) return true;
        }
        return false;
    } catch (const Failure& failure) {
        is_cut_short_ = failure.status() == Exit::stopped;
        entry.file = name_of(paths_[next_path_ - 1]);
        entry.failure = failure;
        return !is_cut_short_;
    }
}

}  // namespace dlx::app
