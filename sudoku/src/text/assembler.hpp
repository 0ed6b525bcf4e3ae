#pragma once

/// Which grids, rules and maps of regions belong together.

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "dlx/sudoku/text.hpp"
#include "text/line.hpp"
#include "text/statements.hpp"

namespace dlx::sudoku::text {

/// A puzzle, or some of one.
struct Part {
    std::size_t line = 0;
    std::optional<Puzzle> grid = {};
    /// It stands where a grid would, unless it `is_stray`.
    std::optional<ReadError> error = {};
    Statements statements = {};
    bool is_stray = false;
    /// Whether it is one line of ISS's text, and what follows the rules there.
    bool is_iss = false;
    std::string remark = {};

    // The assembler sets these.
    bool after_gap = false;
    bool has_rules_above = false;
    std::size_t iss_lines = 0;
    int nesting = 0;

    [[nodiscard]] bool has_grid() const { return grid || (error && !is_stray); }
};

/// The puzzle that `parse` returns, or its error.
Part part_of(const auto& parse) {
    try {
        Puzzle puzzle = parse();
        const std::size_t line = puzzle.line;
        return {.line = line, .grid = std::move(puzzle)};
    } catch (const ReadError& error) {
        return {.line = error.line(), .error = error};
    }
}

/// Lines that touch make one part. A run of parts that could be one puzzle or a list is whichever its text shows, and
/// an error if that shows neither.
class Assembler {
public:
    explicit Assembler(const ReadSettings& settings) : settings_(settings) {}

    void add(Part part);
    void add_title(const Line& title, Statements mentions);
    void add_gap() { after_gap_ = true; }
    /// Takes note of a puzzle that was handed out directly.
    void pass_plain_grid() {
        after_gap_ = false;
        before_ = Before::plain_grid;
        heading_ = 0;
    }
    /// Nothing more belongs to what is held.
    void finish();
    void finish_before_grid();

    [[nodiscard]] bool is_idle() const { return !open_ && run_.empty(); }
    /// Whether what is held has no use for another grid, and whether it could be a whole puzzle.
    [[nodiscard]] bool ends_at_grid() const;
    [[nodiscard]] bool may_end(bool at_gap) const;
    /// That of typed rules which still lack a grid.
    [[nodiscard]] std::optional<Shape> stated_shape() const;

    [[nodiscard]] bool has_ready() const { return !ready_.empty(); }
    /// Throws `ReadError` for a bad puzzle.
    Puzzle take();

    /// What a part says of each place: a cell's digit or cage, or the clue beside a row.
    using Facts = std::map<std::string, std::string>;

private:
    /// What the last puzzle was.
    enum class Before { nothing, plain_grid, rules_above_grid, other };

    bool take_as_regions(Part& part);
    [[nodiscard]] bool stands_apart(const Part& part) const;
    bool weigh_facts(const Part& part, const Facts& facts);
    void close_part();
    void close_run(const Part* next);
    [[nodiscard]] bool is_one_puzzle(const Part* next) const;
    [[nodiscard]] bool can_stand_alone(const Part& part, const Part* next) const;
    void hand_out(Part part, const Part* next);

    const ReadSettings& settings_;
    std::optional<Part> open_;
    std::vector<Part> run_;
    Facts facts_;  // Of the run, or else of the last one.
    std::optional<int> run_side_;
    bool run_has_size_ = false;
    bool run_has_grid_ = false;
    bool is_contradictory_ = false;
    bool is_list_ = false;  // The text has shown that its parts are puzzles.
    bool is_iss_list_ = false;
    bool after_gap_ = false;
    Before before_ = Before::nothing;
    std::size_t heading_ = 0;  // The line of a number that still lacks its puzzle.
    std::deque<Part> ready_;
};

}  // namespace dlx::sudoku::text
