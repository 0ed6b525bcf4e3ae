#pragma once

#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "dlx/sudoku/text.hpp"
#include "regress/case.hpp"
#include "regress/window.hpp"

namespace dlx::regress {

/// Sudoku puzzles, each with its answer beside it, read in constant memory.
class Listing {
public:
    /// The text of `file` is `start` and then what `more` gives. If `job` is null, the answers in `start` must show
    /// which is meant. Throws `Error` for a job that a listing cannot hold.
    Listing(const std::string& start, More more, std::string file, const Job* job);

    /// A bad puzzle becomes a case with a fault. Throws `Error` at the end of a text that had no puzzle.
    std::optional<Case> next();

private:
    Case case_of(const sudoku::Puzzle& puzzle);

    std::string file_;
    const Job* job_;
    Window window_;
    std::istream stream_{&window_};
    sudoku::Reader reader_{stream_};
    bool is_empty_ = true;
    bool has_header_ = false;
    char separator_ = ',';
    std::optional<std::size_t> count_column_;
};

/// Whether the first puzzle of a text has an answer beside it.
bool has_answers_beside(const std::string& text);

/// Whether `word` is -1 or in the narrow range of the scores of 9×9 Target grids.
bool is_target_score(std::string_view word);

}  // namespace dlx::regress
