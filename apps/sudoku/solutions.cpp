#include "sudoku/solutions.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "dlx/sudoku/solve.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/printer.hpp"
#include "sudoku/puzzle_file.hpp"
#include "support/process.hpp"

namespace dlx::app {
namespace {

class Lister {
public:
    Lister(const Arguments& arguments, std::optional<std::uint64_t> most)
        : arguments_(arguments),
          most_(most),
          settings_(search_settings(arguments)),
          variant_(read_variant(arguments)),
          printer_(arguments),
          stream_(arguments.files(), read_settings(arguments, variant_), false) {
        if (!arguments.has("threads")) settings_.threads = 1;
    }

    Exit run() {
        bool is_first = true;
        for (Entry entry; stream_.next(entry); is_first = false) {
            if (!is_first && (time_is_up() || interrupted())) return printer_.finish("stopped before " + entry.where());
            Report report;
            try {
                if (entry.failure) throw Failure(*entry.failure);
                report = entry.blaming([&] { return list(entry, is_first && stream_.starts_alone()); });
            } catch (const Failure& failure) {
                if (!entry.failure && failure.line() == 0) throw;  // It is the output that has failed.
                report.add_failure(entry, failure, printer_.wants_json());
            }
            report.is_awaited = true;
            printer_.print(report);
        }
        return printer_.finish(stream_.is_cut_short() ? "stopped before the end of the input" : "");
    }

private:
    /// Prints the solutions, and returns what is left to say.
    Report list(const Entry& entry, bool is_alone) {
        const sudoku::Puzzle& puzzle = entry.puzzle;
        const sudoku::Variant variant = sudoku::variant_of(puzzle, variant_);
        const sudoku::Layout layout =
            printer_.layout_instead_of(puzzle.layout, puzzle.grid, false).value_or(puzzle.layout);
        const bool is_tall = layout.style != sudoku::Layout::Style::line;
        const auto print = [&](std::string text) { printer_.print({.text = std::move(text)}); };
        const auto start_json = [&] { return Json::object({{"file", entry.file}, {"line", puzzle.line}}); };
        if (!is_alone && !printer_.wants_json()) print("# line " + std::to_string(puzzle.line) + "\n");

        bool has_printed = false;
        const auto visit = [&](const sudoku::Grid& grid) {
            if (printer_.wants_json()) {
                Json json = start_json();
                json.set("solution", json_of(grid));
                return print(json.line());
            }
            print((std::exchange(has_printed, true) && is_tall ? "\n" : "") +
                  sudoku::write_grid(grid, layout, variant.regions));
        };
        settings_.limits.time = time_left();
        const CountResult result = sudoku::for_each(puzzle.grid, visit, most_, variant, settings_);

        Report report;
        std::string& text = report.begin_answer(false, exit_for(result.status), result.statistics);
        if (printer_.wants_json()) {
            Json json = start_json();
            json.set("status", result.status);
            json.set("count", result.count);
            json.set("statistics", result.statistics);
            text = json.line();
        } else if (!has_printed) {
            text = result.status == Status::stopped ? "unknown\n" : "none\n";
        }
        if (const auto clash = sudoku::find_clash(puzzle.grid, variant)) {
            report.messages.push_back({entry.where() + ": no solution: " + clash->description});
        }
        if (result.status == Status::stopped) {
            const std::string caveat = "solutions so far: " + result.count.to_string();
            report.stops.push_back({entry.where(), entry.where() + ": " + incomplete(arguments_, caveat)});
        }
        return report;
    }

    const Arguments& arguments_;
    std::optional<std::uint64_t> most_;
    Settings settings_;
    sudoku::Variant variant_;
    Printer printer_;
    PuzzleStream stream_;
};

}  // namespace

Exit list_solutions(const Arguments& arguments, std::optional<std::uint64_t> most) {
    return Lister(arguments, most).run();
}

std::vector<std::string> describe_second_solution(const sudoku::Grid& puzzle, const sudoku::Grid& solution,
                                                  const sudoku::Variant& variant, sudoku::Alphabet alphabet,
                                                  Settings settings) {
    constexpr Seconds patience{1};
    constexpr int widest = 16;
    if (puzzle.side() > widest) return {};
    settings.limits.time = std::min(time_left().value_or(patience), patience);
    std::optional<sudoku::Grid> second;
    const auto keep_other = [&](const sudoku::Grid& grid) {
        if (grid != solution) second = grid;
    };
    sudoku::for_each(puzzle, keep_other, 2, variant, settings);
    if (!second) return {};

    for (std::size_t cell = 0; cell < solution.cells().size(); ++cell) {
        if (second->cells()[cell] == solution.cells()[cell]) second->cells()[cell] = 0;
    }
    const std::string text = "the solution is not unique; another differs in these " +
                             std::to_string(second->filled_count()) + " cells:\n" +
                             sudoku::write_grid(*second, {sudoku::Layout::Style::boxed, alphabet}, variant.regions);
    const std::vector<std::string_view> lines = lines_of(text);
    return {lines.begin(), lines.end()};
}

}  // namespace dlx::app
