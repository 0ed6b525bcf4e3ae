#pragma once

/// How the Sudoku subcommands read their files.

#include <array>
#include <istream>
#include <streambuf>
#include <string>
#include <vector>

#include "dlx/sudoku/rules.hpp"
#include "dlx/sudoku/text.hpp"
#include "support/command.hpp"
#include "support/input.hpp"

namespace dlx::app {

namespace flag {

inline constexpr Flag sudoku_format{"format", "line|block", "whether a line is a puzzle or a row, where in doubt"};
inline constexpr Flag zero{"zero", "blank|digit", "what the character 0 is, where in doubt"};
inline constexpr Flag box{"box", "HxW", "the rows and columns of a box (default: as drawn, or the squarest)"};
inline constexpr Flag diagonal{"diagonal", "", "both long diagonals hold every digit too"};
inline constexpr Flag regions{"regions", "FILE", "jigsaw regions instead of boxes: a grid of labels"};
inline constexpr Flag weights{"weights", "FILE", "a grid of integer weights (default: 6 on the border, +1 a ring)"};

}  // namespace flag

/// What --diagonal and --regions ask for.
sudoku::Variant read_variant(const Arguments& arguments);

/// What --format, --zero and --box ask for. Regions fix the side of every puzzle.
sudoku::ReadSettings read_settings(const Arguments& arguments, const sudoku::Variant& variant = {});

/// The weights in the file of --weights, or none.
std::vector<Cost> read_weights(const Arguments& arguments);

/// An `Input` as a stream's buffer. Its failures pass through whoever reads the buffer.
class InputBuffer : public std::streambuf {
public:
    explicit InputBuffer(const std::string& path) : input_(path) {}

    [[nodiscard]] const std::string& name() const { return input_.name(); }

private:
    int_type underflow() override;

    Input input_;
    std::array<char, 1 << 16> bytes_;
};

/// The puzzles of a file, or of standard input for "-". Whatever goes wrong with it throws `Failure`.
class PuzzleFile {
public:
    explicit PuzzleFile(const std::string& path, const sudoku::ReadSettings& settings = {});

    /// As messages name it.
    [[nodiscard]] const std::string& name() const { return buffer_.name(); }

    /// Overwrites `puzzle` with the next one, or returns false at the end. A file with no puzzle at all is a failure.
    /// After a failure the next call goes on, with the puzzle after a bad one.
    bool next(sudoku::Puzzle& puzzle);

    /// The puzzle of a file that must hold just one.
    sudoku::Puzzle only();

private:
    InputBuffer buffer_;
    std::istream stream_;
    sudoku::Reader reader_;
    bool is_at_start_ = true;
    bool is_broken_ = false;
};

}  // namespace dlx::app
