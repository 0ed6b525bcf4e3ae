/// The Sudoku library's readers: puzzles in every form, weights and regions.

#include <algorithm>
#include <sstream>
#include <string>

#include "dlx/sudoku/text.hpp"
#include "fuzz.hpp"

namespace dlx::fuzz {
namespace {

using sudoku::ReadSettings;

/// ISS's text says these in other terms.
bool is_reworded(const sudoku::Rule& rule) {
    const std::string_view names =
        " clone difference even greater-than little-killer maximum minimum nabner odd ratio slow-thermo strict-black "
        "strict-white ";
    return !rule.pattern.empty() || !rule.parts.empty() || names.find(' ' + rule.name + ' ') != std::string_view::npos;
}

void check(const sudoku::Puzzle& puzzle) {
    const sudoku::Grid& grid = puzzle.grid;
    require(grid.cells().size() == grid.shape().cell_count(), "a grid has a digit for each cell");
    if (grid.side() > 64) return;
    require(std::ranges::max(grid.cells()) <= grid.side(), "no digit exceeds the side");
    require(!write_grid(grid, puzzle.layout).empty(), "a puzzle can be written in its own layout");
    if (puzzle.regions || !puzzle.rules.empty()) {
        std::string text;
        // ISS's text has no room for a large automaton.
        may_refuse<Error>([&] { text = write_puzzle(grid, variant_of(puzzle)); });
        std::istringstream in(text);
        sudoku::Puzzle again;
        if (text.empty() || text.size() > sudoku::max_line_length) return;
        require(sudoku::Reader(in).next(again) && again.grid.shape() == grid.shape(), "a puzzle reads back");
        require(again.rules == puzzle.rules || std::ranges::any_of(puzzle.rules, is_reworded),
                "rules read back as they were written");
    }
    if (puzzle.eliminated.empty() || grid.side() != 9) return;
    require(write_pencil_marks(grid, puzzle.eliminated).size() == 730, "pencil marks lie within a grid of side 9");
}

void read_puzzles(std::string_view text, const ReadSettings& settings) {
    std::istringstream in{std::string(text)};
    sudoku::Reader reader(in, settings);
    sudoku::Puzzle puzzle;
    bool more = true;
    for (std::size_t calls = 0; more; ++calls) {
        require(calls <= text.size() + 1, "the reader moves on after a bad puzzle");
        may_refuse<sudoku::ReadError>([&] {
            more = reader.next(puzzle);
            if (more) check(puzzle);
        });
    }
}

/// Settings that follow from the size, so that one input can be run again alone.
ReadSettings some_settings(std::size_t size) {
    constexpr std::size_t forms = static_cast<std::size_t>(ReadSettings::Form::rules) + 1;
    ReadSettings settings{static_cast<ReadSettings::Form>(size / 5 % forms), static_cast<ReadSettings::Zero>(size % 3)};
    if (size % 2 == 1)
        settings.shape = sudoku::Shape(static_cast<int>(1 + size / 2 % 4), static_cast<int>(1 + size / 8 % 4));
    return settings;
}

}  // namespace

void try_input(const std::string& text) {
    if (asks_for_a_huge_grid(text)) return;
    read_puzzles(text, text.size() % 5 < 3 ? ReadSettings() : some_settings(text.size()));
    may_refuse<sudoku::ReadError>([&] { (void)sudoku::read_weights(text); });
    may_refuse<sudoku::ReadError>([&] { (void)sudoku::read_regions(text); });
}

}  // namespace dlx::fuzz
