#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/json.hpp"
#include "dlx/sudoku/picture.hpp"
#include "dlx/sudoku/why.hpp"
#include "support/arguments.hpp"
#include "support/exit.hpp"
#include "support/output.hpp"

namespace dlx::app {

struct Entry;

/// What there is to say about some consecutive puzzles.
struct Report {
    /// For standard error. --quiet leaves out those that are not errors.
    struct Message {
        std::string line;
        bool is_error = false;
    };
    /// A puzzle that a limit stopped. A run prints the `line` of its first such, and only the places of others.
    struct Stop {
        std::string where;
        std::string line;
    };

    std::string text = {};
    std::vector<Message> messages = {};
    std::vector<Stop> stops = {};
    std::string picture = {};
    std::size_t answers = 0;
    Exit status = Exit::answered;
    Statistics statistics = {};
    /// Whether the first and the last answer have several lines, which empty lines set off.
    bool starts_tall = false;
    bool ends_tall = false;
    /// Whether the answers are to be sent at once.
    bool is_awaited = false;

    /// Starts the next puzzle's answer, and returns the text to append it to.
    std::string& begin_answer(bool is_tall, Exit earned, const Statistics& spent = {});
    /// The answer in place of a bad puzzle.
    void add_failure(const Entry& entry, const Failure& failure, bool as_json);
    void draw(const sudoku::Grid& givens, const sudoku::Grid& grid, const sudoku::PictureSettings& settings);
};

/// Sends reports where the flags say, and sums them up. Any thread may call the const members.
class Printer {
public:
    explicit Printer(const Arguments& arguments);

    [[nodiscard]] bool wants_json() const { return wants_json_; }
    [[nodiscard]] bool wants_picture() const { return picture_.has_value(); }

    /// The layout for a grid that was read in layout `own`, if it is to be another. A terminal gets boxes, except for
    /// very large grids and for lists of one-line puzzles.
    [[nodiscard]] std::optional<sudoku::Layout> layout_instead_of(const sudoku::Layout& own, const sudoku::Grid& grid,
                                                                  bool is_alone) const;

    void print(const Report& report);

    /// Completes the outputs, and returns the status of the whole run. If it ended early, `early_end` says where.
    Exit finish(const std::string& early_end = {});

private:
    void print_stops(const std::string& early_end);

    const Arguments& arguments_;
    Output output_;
    std::optional<Output> picture_;
    std::optional<sudoku::Layout::Style> style_;
    bool wants_json_;
    bool has_picture_ = false;
    Report total_;
    std::string stop_line_;
    std::size_t stops_ = 0;
    Seconds progress_due_{0.25};
};

/// One line in the customary characters: A to Y at 25×25, and otherwise 1 to 9 and then letters.
sudoku::Layout line_layout(const sudoku::Grid& grid);

/// The rows of a grid, as arrays of numbers.
Json json_of(const sudoku::Grid& grid);
/// As `[row, column, digit]`, counting from 1.
Json json_of(sudoku::Placement placement, sudoku::Shape shape);
Json json_of(std::span<const sudoku::Placement> placements, sudoku::Shape shape);
/// Each as a person would type it.
Json json_of(std::span<const sudoku::Rule> rules, sudoku::Shape shape);
/// The rows of a grid, with an array of digits for each cell.
Json json_of_candidates(std::span<const sudoku::Placement> candidates, sudoku::Shape shape);
/// Its `givens`, what is `eliminated` and its `rules`.
Json json_of_conflict(const sudoku::Conflict& conflict);

}  // namespace dlx::app
