#pragma once

/// What most Sudoku commands share: each asks one question of every puzzle in its files.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/json.hpp"
#include "dlx/search.hpp"
#include "dlx/sudoku/rules.hpp"
#include "support/arguments.hpp"

namespace dlx::app {

/// An answer that its command has put into words.
struct WordedAnswer {
    using Members = std::vector<std::pair<std::string_view, Json>>;

    Status status = Status::no_solution;
    Statistics statistics = {};
    /// Whole lines, or else what --json adds to the members that all answers have.
    std::string text = {};
    Members members = {};
    /// What to say of it if it was stopped.
    std::string caveat = {};
    /// For --svg.
    std::string picture = {};
};

/// A question fills in the parts that apply to it.
struct PuzzleAnswer {
    Status status = Status::no_solution;
    Statistics statistics = {};
    std::optional<sudoku::Grid> solution = {};
    std::optional<Count> count = {};
    std::optional<Cost> score = {};
    std::optional<Cost> bound = {};
    /// For the picture.
    std::vector<Cost> weights = {};
    /// In place of all of those.
    std::unique_ptr<WordedAnswer> worded = {};
};

struct PuzzleQuestion {
    /// Answers for one puzzle of any shape, or for many of 9×9. Several threads call it at once.
    std::function<std::vector<PuzzleAnswer>(std::span<const sudoku::Grid>, const sudoku::Variant&, const Settings&)>
        ask;
    /// What is printed for a puzzle with no solution, and the status that it earns.
    std::string_view none;
    Exit status_of_none = Exit::answered;
    bool prints_solution = false;
    /// Whether threads within a search could change what is printed. They are then used only if --threads asks.
    bool depends_on_threads = false;
    /// Whether someone at a terminal is told if a lone puzzle has another solution.
    bool notes_second_solution = false;
    bool is_a_contest = false;
};

Exit ask_of_puzzles(const Arguments& arguments, const PuzzleQuestion& question);

/// The same for a command that words its own answers. Several threads call `ask` at once.
Exit ask_in_words(const Arguments& arguments,
                  const std::function<WordedAnswer(const sudoku::Grid&, const sudoku::Variant&, const Settings&)>& ask);

}  // namespace dlx::app
