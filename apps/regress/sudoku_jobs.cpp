/// The jobs whose input is a Sudoku grid.

#include <algorithm>
#include <array>
#include <sstream>

#include "common/text.hpp"
#include "dlx/sudoku/check.hpp"
#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/solve.hpp"
#include "dlx/sudoku/target.hpp"
#include "dlx/sudoku/text.hpp"
#include "regress/job.hpp"

namespace dlx::regress {
namespace {

using sudoku::Grid;
using sudoku::Layout;

constexpr std::string_view spaces = " \t\r\n";

sudoku::Puzzle sole_puzzle(const std::string& input) {
    std::istringstream stream(input);
    sudoku::Reader reader(stream);
    sudoku::Puzzle puzzle;
    if (!reader.next(puzzle)) throw ParseError(1, "there is no puzzle");
    if (sudoku::Puzzle second; reader.next(second)) {
        throw ParseError(second.line, "a case has one puzzle; put answers beside several, and include their file");
    }
    return puzzle;
}

std::string answer_grid_solve(const std::string& input, const Settings& settings) {
    const sudoku::Puzzle puzzle = sole_puzzle(input);
    const auto solution = finished(sudoku::solve(puzzle.grid, variant_of(puzzle), settings)).solution;
    return solution ? sudoku::write_grid(*solution, puzzle.layout) : none + "\n";
}

std::string answer_grid_count(const std::string& input, const Settings& settings) {
    const sudoku::Puzzle puzzle = sole_puzzle(input);
    return finished(sudoku::count(puzzle.grid, {}, variant_of(puzzle), settings)).count.to_string() + "\n";
}

/// COUNT, or COUNT:SOLUTION.
std::string answer_both(const std::string& input, const Settings& settings) {
    const sudoku::Puzzle puzzle = sole_puzzle(input);
    const std::string count = finished(sudoku::count(puzzle.grid, {}, variant_of(puzzle), settings)).count.to_string();
    const auto solution = finished(sudoku::solve(puzzle.grid, variant_of(puzzle), settings)).solution;
    Layout layout = puzzle.layout;
    layout.style = Layout::Style::line;
    return solution ? count + ":" + sudoku::write_grid(*solution, layout) : count + "\n";
}

std::string answer_target(const std::string& input, const Settings& settings) {
    const sudoku::Puzzle puzzle = sole_puzzle(input);
    const auto result =
        finished(sudoku::target(puzzle.grid, sudoku::ring_weights(puzzle.grid.shape()), variant_of(puzzle), settings));
    if (!result.solution) return "-1\n";
    return std::to_string(result.score) + "\n" +
           sudoku::write_grid(*result.solution, {.style = Layout::Style::numbers});
}

sudoku::FillResult fill_puzzle(const std::string& input, const Settings& settings) {
    const sudoku::Puzzle puzzle = sole_puzzle(input);
    if (puzzle.regions || !puzzle.rules.empty()) throw ParseError(puzzle.line, "a relaxed grid takes no rules");
    const Seconds usual = sudoku::default_fill_time(puzzle.grid.shape());
    sudoku::FillSettings filling{.seed = settings.seed, .limits = settings.limits, .eliminated = puzzle.eliminated};
    filling.limits.time = std::min(settings.limits.time.value_or(usual), usual);
    return sudoku::fill(puzzle.grid, filling);
}

std::string answer_fill(const std::string& input, const Settings& settings) {
    return fill_case(input, settings).answer;
}

/// The full grid that an answer holds, which must keep the givens.
Grid completion(const sudoku::Puzzle& puzzle, std::string_view answer) {
    Grid grid;
    try {
        // A full grid has no blanks, so beyond nine digits a 0 in it is a digit.
        const bool from_zero =
            puzzle.grid.shape().lowest() == 0 || (puzzle.grid.side() > 9 && answer.find('0') != std::string_view::npos);
        const auto zero = from_zero ? sudoku::ReadSettings::Zero::digit : sudoku::ReadSettings::Zero::blank;
        grid = sudoku::read_grid(answer, {.zero = zero, .shape = puzzle.grid.shape()});
    } catch (const ParseError& error) {
        throw WrongAnswer(quote(answer) + " is not a grid: " + error.what());
    }
    if (const auto fault = sudoku::find_mismatch(puzzle.grid, grid, variant_of(puzzle))) throw WrongAnswer(*fault);
    return grid;
}

Grid valid_completion(const sudoku::Puzzle& puzzle, std::string_view answer) {
    Grid grid = completion(puzzle, answer);
    if (const auto fault = sudoku::check(puzzle.grid, grid, {variant_of(puzzle)}).fault) throw WrongAnswer(*fault);
    return grid;
}

std::string judge_grid_solve(const std::string& input, const std::string& answer) {
    const sudoku::Puzzle puzzle = sole_puzzle(input);
    const auto words = split(answer, spaces);
    if (words.size() == 1 && (words[0] == none || words[0] == "-1" || words[0] == "0")) return none;
    valid_completion(puzzle, answer);
    return solved;
}

/// Takes a count, a solution, or both.
std::string judge_both(const std::string& input, const std::string& answer) {
    const sudoku::Puzzle puzzle = sole_puzzle(input);
    const auto fields = split(answer, ": \t\r\n");
    const bool has_count = !fields.empty() && is_integer(fields[0]) && fields[0][0] != '-' &&
                           could_be_count(fields[0], puzzle.grid.shape().cell_count());
    if (has_count && fields.size() == 1) return std::string(fields[0]);
    if (!has_count || fields.size() > 2) return judge_grid_solve(input, answer);
    valid_completion(puzzle, fields[1]);
    if (fields[0] == "0") throw WrongAnswer("it counts 0 solutions, and shows one");
    return std::string(fields[0]);
}

/// The score, and then the grid if the solver cares to show it.
std::string judge_target(const std::string& input, const std::string& answer) {
    const sudoku::Puzzle puzzle = sole_puzzle(input);
    const std::size_t end = std::min(answer.find('\n', answer.find_first_not_of(spaces)), answer.size());
    std::string claimed = sole_integer(answer.substr(0, end));
    if (answer.find_first_not_of(spaces, end) == std::string::npos) return claimed;
    const Grid grid = valid_completion(puzzle, answer.substr(end));
    const std::string score = std::to_string(sudoku::score(grid, sudoku::ring_weights(puzzle.grid.shape())));
    if (score != claimed) throw WrongAnswer("the grid scores " + score + ", not " + claimed);
    return claimed;
}

std::string judge_fill(const std::string& input, const std::string& answer) {
    return std::to_string(sudoku::penalty(completion(sole_puzzle(input), answer)).total());
}

constexpr std::array grid_jobs{
    Job{"sudoku", Measure::count, answer_both, judge_both},
    Job{"sudoku-solve", Measure::solvable, answer_grid_solve, judge_grid_solve},
    Job{"sudoku-count", Measure::count, answer_grid_count, judge_count},
    Job{"target", Measure::optimum, answer_target, judge_target},
    Job{"fill", Measure::penalty, answer_fill, judge_fill},
};

}  // namespace

std::span<const Job> sudoku_jobs() { return grid_jobs; }

Filling fill_case(const std::string& input, const Settings& settings) {
    const sudoku::FillResult result = fill_puzzle(input, settings);
    return {sudoku::write_grid(result.grid, {.style = Layout::Style::numbers}), result.bound};
}

std::size_t fill_bound(const std::string& input) {
    constexpr std::uint64_t a_moment = 100'000;
    return fill_puzzle(input, {.limits = {.work = a_moment}}).bound;
}

}  // namespace dlx::regress
