#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "dlx/sudoku/rules.hpp"
#include "dlx/sudoku/text.hpp"
#include "support/command.hpp"
#include "support/json.hpp"
#include "support/output.hpp"

namespace dlx::app {

namespace flag {

inline constexpr Flag layout{"layout", "line|numbers|pretty", "how to write grids"};
inline constexpr Flag grid_svg{"svg", "FILE", "also draw the grid, if there is only one, to FILE"};
inline constexpr Flag puzzle_work_limit{"work-limit", "N", "give up on a puzzle after N nodes of the search"};

}  // namespace flag

/// What there is to say about some consecutive puzzles.
class Report {
public:
    /// Starts the next puzzle's answer, and returns the text to append it to. Empty lines set off one of several lines.
    std::string& begin_answer(bool is_tall, Exit status, const Statistics& statistics = {});

    /// These two add a line for standard error. --quiet leaves out notes.
    void add_note(std::string line) { messages_.push_back({std::move(line), false}); }
    void add_error(std::string line) { messages_.push_back({std::move(line), true}); }

    void set_picture(std::string document) { picture_ = std::move(document); }

private:
    friend class Printer;

    struct Message {
        std::string line;
        bool is_error;
    };

    std::string text_;
    bool starts_tall_ = false;
    bool ends_tall_ = false;
    std::vector<Message> messages_;
    std::string picture_;
    std::size_t answers_ = 0;
    Exit status_ = Exit::answered;
    Statistics statistics_;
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

    /// Completes the outputs, and returns the status of the whole run, of which `status` is one more part.
    Exit finish(Exit status = Exit::answered);

private:
    const Arguments& arguments_;
    Output output_;
    std::optional<Output> picture_;
    std::optional<sudoku::Layout::Style> style_;
    bool wants_json_;
    bool has_picture_ = false;
    Report total_;
    Seconds progress_due_{0.25};
};

/// One line in the customary characters: A to Y at 25×25, and otherwise 1 to 9 and then letters.
sudoku::Layout line_layout(const sudoku::Grid& grid);

/// The rows of a grid, as arrays of numbers.
Json json_of(const sudoku::Grid& grid);

}  // namespace dlx::app
