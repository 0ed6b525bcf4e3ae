#pragma once

/// Cells as they are written, and the digits that they stand for.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "dlx/sudoku/text.hpp"

namespace dlx::sudoku::text {

/// The largest side at which each digit has a character of its own.
inline constexpr int max_compact_side = 35;

/// A cell before its grid's alphabet is known: a character, `first_number` plus a number, or one of those below.
using Mark = std::uint16_t;

inline constexpr Mark no_mark = 0;
/// A word that is neither a number nor a blank.
inline constexpr Mark bad_mark = 1;
inline constexpr Mark first_number = 256;

constexpr bool is_figure(int mark) { return mark >= '0' && mark <= '9'; }
constexpr bool is_letter(int mark) { return (mark >= 'A' && mark <= 'Z') || (mark >= 'a' && mark <= 'z'); }
/// 0 for A or a, 1 for B or b, and so on.
constexpr std::size_t letter_rank(int letter) { return (letter | 0x20) - 'a'; }
/// A sign for an empty cell, other than 0. The letter x is one only in an alphabet that ends before it.
constexpr bool is_blank(int mark) {
    return mark == '.' || mark == '_' || mark == '-' || mark == '*' || mark == '?' || mark == 'x' || mark == 'X';
}

/// Spreadsheets and data frames may write the whole number 5 as 5.0.
constexpr std::string_view without_point(std::string_view word) {
    return word.size() > 2 && word.ends_with(".0") ? word.substr(0, word.size() - 2) : word;
}

/// The mark of a cell that is a word of its own.
Mark mark_of(std::string_view word);

/// The characters of the digits from 1 up.
std::string_view characters_of(Alphabet alphabet, bool lower_case = false);

/// The square root of `number` if that is whole, or else 0.
std::size_t whole_root(std::size_t number);

/// The shape that the settings allow for a grid of this side, whose boxes are drawn `box_width` wide if that is not 0.
std::optional<Shape> shape_for(std::size_t side, std::size_t box_width, const ReadSettings& settings);

/// A grid's cells, and where they stood.
struct Writing {
    Shape shape;
    std::span<const Mark> marks;
    bool spaced = false;
    /// The line of each row, or the one line of them all.
    std::span<const std::size_t> lines;
};

/// Overwrites `puzzle`, with the layout of a line if each cell is a character and of numbers if not.
/// Throws `ParseError` for a mark that is not a digit, or an alphabet that is in doubt.
void decode(const Writing& writing, const ReadSettings& settings, Puzzle& puzzle);

/// Gives `puzzle` a grid of this shape, whose digits are left to the caller, and clears the rest.
void reset(Puzzle& puzzle, Shape shape, std::size_t line);

}  // namespace dlx::sudoku::text
