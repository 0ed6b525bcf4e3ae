#pragma once

/// The flags that the Sudoku commands share, and what they ask for.

#include <initializer_list>
#include <utility>
#include <vector>

#include "dlx/sudoku/names.hpp"
#include "dlx/sudoku/rules.hpp"
#include "dlx/sudoku/text.hpp"
#include "support/flags.hpp"

namespace dlx::app {

namespace flag {

inline constexpr Flag sudoku_format{
    "format",
    "auto|line|block|table|sheet|markdown|triples|packed|pencil-marks|candidates|hodoku|game|json|xml|link|"
    "iss|jsudoku|rules",
    "the form of the puzzles, where in doubt"};
inline constexpr Flag zero{"zero", "blank|digit", "what the character 0 is, where in doubt"};
inline constexpr Flag skip_unknown{"skip-unknown", "", "read f-puzzles without the marks and rules that are unknown"};
inline constexpr Flag box{"box", "HxW", "the rows and columns of a box (default: as drawn, or the squarest)"};
inline constexpr Flag diagonal{"diagonal", "", "both long diagonals hold every digit too"};
inline constexpr Flag regions{"regions", "FILE", "jigsaw regions instead of boxes: a grid of labels"};
inline constexpr Flag weights{"weights", "FILE", "a grid of integer weights (default: 6 on the border, +1 a ring)"};
inline constexpr Flag layout{"layout", "line|numbers|pretty", "how to write grids"};
inline constexpr Flag grid_svg{"svg", "FILE", "also draw the grid, if there is only one, to FILE"};
inline constexpr Flag puzzle_work_limit{"work-limit", "N", "give up on a puzzle after N nodes of the search"};

/// A command's own flags, followed by those that say what kind of grids it reads, and then by `more`.
inline std::vector<Flag> with_grid_flags(std::vector<Flag> own, std::initializer_list<Flag> more) {
    own.insert(own.end(), {diagonal, regions, box, sudoku_format, zero, skip_unknown});
    own.insert(own.end(), more);
    return own;
}

/// The same for a question that is asked of each puzzle.
inline std::vector<Flag> with_puzzle_flags(std::vector<Flag> own) {
    return with_grid_flags(std::move(own),
                           {threads, time_limit, puzzle_work_limit, seed, engine, output, json, stats, quiet});
}

}  // namespace flag

/// What the flag's word stands for, if it is given.
template <class Value>
std::optional<Value> choice(const Arguments& arguments, const Flag& flag, const sudoku::Names<Value>& names) {
    const std::optional<std::string> chosen = arguments.text(flag.name);
    for (const auto& [name, value] : names) {
        if (chosen == name) return value;
    }
    return std::nullopt;
}

/// What --diagonal and --regions ask for.
sudoku::Variant read_variant(const Arguments& arguments);

/// What --format, --zero, --box and --skip-unknown ask for. Regions fix the side of every puzzle.
sudoku::ReadSettings read_settings(const Arguments& arguments, const sudoku::Variant& variant = {});

/// The weights in the file of --weights, or none.
std::vector<Cost> read_weights(const Arguments& arguments);

}  // namespace dlx::app
