// 729 characters: for each cell in turn, nine places that hold their digit or a blank.

#include <algorithm>
#include <cstdint>
#include <string>

#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t place_count = 729;

/// The first place that holds neither a blank nor its own digit, or the number of places.
std::size_t first_stray(std::span<const Mark> marks) {
    std::size_t place = 0;
    while (place < marks.size() && (is_blank(marks[place]) || marks[place] == '0' || marks[place] == '1' + place % 9))
        ++place;
    return place;
}

}  // namespace

/// As many characters make a 27×27 grid, in which most runs of nine could hold no digit at all.
bool are_pencil_marks(const Line& line, const ReadSettings& settings) {
    if (!allows_nine(settings)) return false;
    if (settings.form == Form::pencil_marks && line.marks.size() > place_count / 2) return true;
    if (line.marks.size() != place_count || first_stray(line.marks) != place_count) return false;
    std::size_t marked = 0;
    for (std::size_t place = 0; place < place_count; place += 9) {
        marked += std::ranges::any_of(std::span(line.marks).subspan(place, 9), is_digit) ? 1 : 0;
    }
    return marked > 81 / 2;
}

Puzzle parse_pencil_marks(const Line& line, const ReadSettings& settings) {
    if (line.marks.size() != place_count) {
        throw ReadError(line.number, "the pencil marks have " + std::to_string(line.marks.size()) + " places, not 729");
    }
    if (const std::size_t place = first_stray(line.marks); place != place_count) {
        throw ReadError(line.number, "place " + std::to_string(place + 1) + " holds neither a blank nor a " +
                                         std::to_string(place % 9 + 1));
    }
    Puzzle puzzle = empty_puzzle(settings.shape.value_or(Shape()), line.number);
    const std::string places(line.marks.begin(), line.marks.end());
    for (std::size_t cell = 0; cell < 81; ++cell) set_candidates(puzzle, cell, places.substr(9 * cell, 9));
    return puzzle;
}

}  // namespace dlx::sudoku::text
