#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dlx/sudoku/picture.hpp"
#include "support/exit.hpp"

namespace dlx::app {

/// What there is to say about some consecutive puzzles.
class Report {
public:
    /// Starts the next puzzle's answer, and returns the text to append it to. Empty lines set off one of several lines.
    std::string& begin_answer(bool is_tall, Exit status, const Statistics& statistics = {}) {
        if (answers_++ == 0) {
            starts_tall_ = is_tall;
        } else if (is_tall || ends_tall_) {
            text_ += '\n';
        }
        ends_tall_ = is_tall;
        status_ = worse(status_, status);
        statistics_ += statistics;
        return text_;
    }

    /// These two add a line for standard error. --quiet leaves out notes.
    void add_note(std::string line) { messages_.push_back({std::move(line), false}); }
    void add_error(std::string line) { messages_.push_back({std::move(line), true}); }

    /// Notes a puzzle that a limit stopped. A run prints the `line` of its first such, and only the places of others.
    void add_stop(std::string where, std::string line) { stops_.push_back({std::move(where), std::move(line)}); }

    /// Has the answers sent at once.
    void set_awaited() { is_awaited_ = true; }

    /// Leaves an unfinished puzzle out.
    void skip_answer() { status_ = worse(status_, Exit::stopped); }

    void draw(const sudoku::Grid& givens, const sudoku::Grid& grid, const sudoku::PictureSettings& settings) {
        constexpr int most = sudoku::max_picture_side;
        if (grid.side() > most) throw Error("--svg draws grids of up to " + std::to_string(most) + " rows");
        picture_ = sudoku::to_svg(givens, grid, settings);
    }

private:
    friend class Printer;

    struct Message {
        std::string line;
        bool is_error;
    };

    struct Stop {
        std::string where;
        std::string line;
    };

    std::string text_;
    bool is_awaited_ = false;
    std::vector<Stop> stops_;
    bool starts_tall_ = false;
    bool ends_tall_ = false;
    std::vector<Message> messages_;
    std::string picture_;
    std::size_t answers_ = 0;
    Exit status_ = Exit::answered;
    Statistics statistics_;
};

}  // namespace dlx::app
