#pragma once

/// What `sudoku solve`, `count` and `target` share: each asks one question of every puzzle in its files.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/search.hpp"
#include "dlx/sudoku/rules.hpp"
#include "support/arguments.hpp"

namespace dlx::app {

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
};

Exit ask_of_puzzles(const Arguments& arguments, const PuzzleQuestion& question);

}  // namespace dlx::app
