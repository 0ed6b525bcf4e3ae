#include "text/marks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "text/layouts.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr Digit not_a_digit = UINT16_MAX;
/// Larger numbers are held as this one, which is too large for any grid.
constexpr int largest_number = 9999;

/// How often each character is used.
class Census {
public:
    explicit Census(std::span<const Mark> marks) {
        for (const Mark mark : marks) ++counts_[std::min(mark, first_number)];
    }

    [[nodiscard]] bool has_numbers() const { return counts_[first_number] != 0; }
    [[nodiscard]] bool has(std::string_view characters) const {
        return std::ranges::any_of(characters, [&](char character) { return counts_[character] != 0; });
    }
    /// These two leave out x, which may be a blank.
    [[nodiscard]] bool has_upper() const { return has("ABCDEFGHIJKLMNOPQRSTUVWYZ"); }
    [[nodiscard]] bool has_lower() const { return has("abcdefghijklmnopqrstuvwyz"); }

private:
    std::array<std::uint32_t, first_number + 1> counts_{};
};

Alphabet alphabet_of(const Census& census, const Writing& writing, ReadSettings::Zero zero) {
    const int side = writing.shape.side();
    if (writing.shape.is_overlapping()) return Alphabet::from_one;
    if (writing.shape.lowest() == 0 && zero != ReadSettings::Zero::blank) return Alphabet::from_zero;
    if (side > 9 && side <= 26 && !census.has("123456789") && (census.has_upper() || census.has_lower())) {
        return Alphabet::letters;
    }
    if (zero == ReadSettings::Zero::digit) return Alphabet::from_zero;
    if (zero == ReadSettings::Zero::blank || side <= 9 || !census.has("0")) return Alphabet::from_one;

    const char last = characters_of(Alphabet::from_one)[side - 1];
    if (census.has(std::string{last, characters_of(Alphabet::from_one, true)[side - 1]})) return Alphabet::from_one;
    if (census.has("._-*?xX") || census.has({"\0", 1})) return Alphabet::from_zero;
    if (!census.has("123456789")) return Alphabet::from_one;
    throw ReadError(writing.lines.front(),
                    std::string("0 could be a blank among the digits 1-") + last + " or one of the digits 0-" +
                        characters_of(Alphabet::from_zero)[side - 1],
                    ReadError::Kind::ambiguous_zero);
}

std::array<Digit, first_number> digits_of(std::string_view upper, std::string_view lower, const Census& census) {
    std::array<Digit, first_number> digits{};
    for (int mark = 1; mark < first_number; ++mark) digits[mark] = is_blank(mark) || mark == '0' ? 0 : not_a_digit;
    for (std::size_t rank = 0; rank < upper.size(); ++rank) digits[upper[rank]] = digits[lower[rank]] = rank + 1;
    // Among capitals, a small x is a blank even where X is a digit.
    if (census.has_upper() && !census.has_lower()) digits['x'] = 0;
    return digits;
}

std::string quoted(Mark mark) {
    if (mark == first_number + largest_number) return "a very large number";
    if (mark >= first_number) return std::to_string(mark - first_number);
    if (mark == bad_mark) return "a word";
    if (mark < ' ' || mark > '~') return "a character outside plain ASCII";
    return {'\'', static_cast<char>(mark), '\''};
}

[[noreturn]] void reject(const Writing& writing, std::size_t cell, const std::string& range) {
    const std::size_t side = writing.shape.side();
    throw ReadError(writing.lines[std::min(cell / side, writing.lines.size() - 1)],
                    "row " + std::to_string(cell / side + 1) + ", column " + std::to_string(cell % side + 1) +
                        " holds " + quoted(writing.marks[cell]) + ", not a blank or a digit from " + range);
}

}  // namespace

Mark mark_of(std::string_view word) {
    word = without_point(word);
    if (word.size() == 1) return static_cast<unsigned char>(word.front());
    int number = 0;
    for (const char figure : word) {
        if (!is_figure(figure)) {
            return word == "-1" || word == "null" || std::ranges::all_of(word, is_blank) ? first_number : bad_mark;
        }
        number = std::min(10 * number + (figure - '0'), largest_number);
    }
    return first_number + number;
}

std::string_view characters_of(Alphabet alphabet, bool lower_case) {
    const std::string_view all =
        lower_case ? "0123456789abcdefghijklmnopqrstuvwxyz" : "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (alphabet == Alphabet::from_zero) return all.substr(0, max_compact_side);
    return all.substr(alphabet == Alphabet::letters ? 10 : 1);
}

std::size_t whole_root(std::size_t number) {
    const auto root = static_cast<std::size_t>(std::lround(std::sqrt(number)));
    return root * root == number ? root : 0;
}

std::optional<Shape> shape_for(std::size_t side, std::size_t box_width, const ReadSettings& settings) {
    if (settings.shape) return static_cast<int>(side) == settings.shape->side() ? settings.shape : std::nullopt;
    if (side < 4 || side > max_side) return std::nullopt;
    if (box_width > 1 && box_width < side && side % box_width == 0 && whole_root(side) == 0) {
        return Shape(side / box_width, box_width);
    }
    // A side with only very flat boxes is far more likely a miscount.
    const Shape shape = Shape::of_side(side);
    return shape.box_width() < 4 * shape.box_height() ? std::optional(shape) : std::nullopt;
}

ReadError side_fault(std::size_t line, std::size_t side, const ReadSettings& settings) {
    const std::string start = "the grid is " + std::to_string(side) + " cells wide";
    if (side > max_side) return {line, start + ", and the limit is " + std::to_string(max_side)};
    if (settings.shape) return {line, start + ", not " + std::to_string(settings.shape->side())};
    return {line, start + ", which fits no usual boxes", ReadError::Kind::unknown_boxes};
}

ReadError width_fault(std::size_t line, std::size_t width, std::size_t wanted) {
    return {line, "the row has " + std::to_string(width) + " cells, not " + std::to_string(wanted)};
}

ReadError height_fault(std::size_t line, std::size_t height, std::size_t width) {
    return {line, "the grid has " + std::to_string(height) + " rows of " + std::to_string(width) + " cells"};
}

Puzzle decode(const Writing& writing, const ReadSettings& settings) {
    const int side = writing.shape.side();
    const Census census(writing.marks);
    const bool has_own_signs = census.has_upper() || census.has_lower() || (census.has("0") && census.has("."));
    const bool is_numeric = census.has_numbers() || side > max_compact_side ||
                            (writing.spaced && side > 9 && !has_own_signs && writing.shape.lowest() != 0);
    const Alphabet alphabet = is_numeric ? Alphabet::from_one : alphabet_of(census, writing, settings.zero);
    const std::string_view upper = characters_of(alphabet).substr(0, is_numeric ? std::min(side, 9) : side);
    const auto digits = digits_of(upper, characters_of(alphabet, true), census);

    Puzzle puzzle = empty_puzzle(writing.shape, writing.lines.front());
    for (std::size_t cell = 0; cell < writing.marks.size(); ++cell) {
        const Mark mark = writing.marks[cell];
        const Digit digit = mark >= first_number ? mark - first_number : digits[mark];
        if (digit > side) {
            reject(writing, cell,
                   upper.front() + (" to " + (is_numeric ? std::to_string(side) : std::string(1, upper.back()))));
        }
        puzzle.grid.cells()[cell] = digit;
    }
    const std::span<const Digit> cells = puzzle.grid.cells();
    const std::optional<Shape> layout = settings.shape ? settings.shape : layout_shown_by(cells, puzzle.line);
    try {
        if (layout && layout->is_overlapping()) puzzle.grid = Grid(*layout, {cells.begin(), cells.end()});
    } catch (const Error& error) {
        throw ReadError(puzzle.line, error.what());
    }
    puzzle.layout.style = is_numeric ? Layout::Style::numbers : Layout::Style::line;
    puzzle.layout.alphabet = alphabet;
    puzzle.layout.lower_case = census.has_lower() && !census.has_upper();
    return puzzle;
}

bool use_pattern(Puzzle& puzzle, std::string pattern) {
    if (puzzle.layout.style != Layout::Style::line || puzzle.grid.shape().is_overlapping() ||
        std::ranges::count(pattern, '\0') != std::ssize(puzzle.grid.cells()))
        return false;
    puzzle.layout.style = Layout::Style::pattern;
    puzzle.layout.pattern = std::move(pattern);
    return true;
}

Puzzle empty_puzzle(Shape shape, std::size_t line, Layout::Style style) { return {Grid(shape), line, {style}, {}, {}}; }

void set_candidates(Puzzle& puzzle, std::uint32_t cell, std::string_view written) {
    if (std::ranges::count_if(written, is_digit) == 1) {
        puzzle.grid.cells()[cell] = *std::ranges::find_if(written, is_digit) - '0';
        return;
    }
    for (Digit digit = 1; digit <= 9; ++digit) {
        if (std::ranges::count(written, '0' + digit) == 0) puzzle.eliminated.push_back({cell, digit});
    }
}

}  // namespace dlx::sudoku::text
