#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "dlx/sudoku/text.hpp"
#include "grid/checks.hpp"
#include "text/layouts.hpp"
#include "text/marks.hpp"

namespace dlx::sudoku {
namespace {

/// The character of each digit, and a dot for an empty cell.
class Characters {
public:
    explicit Characters(const Layout& layout) {
        const std::string_view digits = text::characters_of(layout.alphabet, layout.lower_case);
        std::ranges::copy(digits, table_.begin() + 1);
        count_ = static_cast<int>(digits.size());
    }

    [[nodiscard]] bool suffice_for(const Grid& grid) const { return grid.shape().digit_count() <= count_; }
    char operator()(Digit digit) const { return table_[digit]; }

private:
    std::array<char, text::max_compact_side + 1> table_{'.'};
    int count_;
};

/// Starts a new line after every `width` cells.
std::string write_numbers(const Grid& grid, char separator, std::size_t width) {
    constexpr std::size_t widest = 5;
    std::string text(grid.cells().size() * (std::to_string(grid.side()).size() + 1) + widest, ' ');
    char* out = text.data();
    for (std::size_t first = 0; first < grid.cells().size(); first += width) {
        for (const Digit digit : grid.cells().subspan(first, width)) {
            out = std::to_chars(out, out + widest, digit).ptr;
            *out++ = separator;
        }
        out[-1] = '\n';
    }
    text.resize(out - text.data());
    return text;
}

std::string write_line(const Grid& grid, const Characters& characters) {
    std::string text(grid.cells().size() + 1, '\n');
    std::ranges::transform(grid.cells(), text.data(), characters);
    return text;
}

std::string write_pattern(const Grid& grid, std::string pattern, const Characters& characters) {
    std::vector<Digit> digits;
    for (std::size_t cell = 0; cell < grid.cells().size(); ++cell) {
        if (!grid.shape().is_hole(cell)) digits.push_back(grid.cells()[cell]);
    }
    if (!characters.suffice_for(grid) || std::ranges::count(pattern, '\0') != std::ssize(digits)) {
        throw Error("the pattern does not fit the grid");
    }
    auto digit = digits.begin();
    for (char& character : pattern) {
        if (character == '\0') character = characters(*digit++);
    }
    return pattern;
}

/// Where 0 is a digit, only a character can show that a cell is empty.
Layout from_zero(Layout layout, int side) {
    layout.alphabet = Alphabet::from_zero;
    if (layout.style != Layout::Style::numbers) return layout;
    layout.style = Layout::Style::pattern;
    layout.pattern.clear();
    for (int cell = 1; cell <= side * side; ++cell)
        layout.pattern += {'\0', cell % side == 0 ? '\n' : layout.separator};
    return layout;
}

/// A grid with its boxes or regions outlined. Lines run only between the rows and columns where some region ends.
class Drawing {
public:
    Drawing(const Grid& grid, const Layout& layout, const std::optional<Grid>& regions)
        : grid_(grid), regions_(regions), characters_(layout), unicode_(layout.style == Layout::Style::boxed) {
        if (regions && regions->side() != grid.side()) throw Error("the regions do not fit the grid");
        const bool has_own_alphabet = layout.alphabet != Alphabet::from_one || layout.lower_case;
        in_characters_ = characters_.suffice_for(grid) && (has_own_alphabet || grid.shape().digit_count() <= 9);
        cell_width_ = in_characters_ ? 1 : std::to_string(grid.side()).size();
    }

    [[nodiscard]] std::string text() const {
        std::string text;
        const int height = text::extent_of(grid_.shape()).row;
        for (int row = 0; row <= height; ++row) {
            if (regions_ || row % grid_.shape().box_height() == 0) write_rule(text, row);
            if (row < height) write_row(text, row);
        }
        return text;
    }

private:
    [[nodiscard]] int region(int row, int column) const {
        if (std::min(row, column) < 0 || std::max(row, column) >= grid_.side()) return -1;
        if (grid_.shape().is_hole(grid_.shape().cell(row, column))) return -1;
        return regions_ ? regions_->at(row, column) : grid_.shape().box(row, column);
    }
    [[nodiscard]] bool wall_left(int row, int column) const { return region(row, column - 1) != region(row, column); }
    [[nodiscard]] bool wall_above(int row, int column) const { return region(row - 1, column) != region(row, column); }
    [[nodiscard]] bool has_lane(int column) const { return regions_ || column % grid_.shape().box_width() == 0; }

    /// The character whose strokes run from its middle in the given directions.
    [[nodiscard]] std::string_view stroke(bool up, bool down, bool left, bool right) const {
        static constexpr std::array<std::string_view, 16> strokes{" ", "─", "─", "─", "│", "┌", "┐", "┬",
                                                                  "│", "└", "┘", "┴", "│", "├", "┤", "┼"};
        if (unicode_) return strokes[(up ? 8 : 0) + (down ? 4 : 0) + (left ? 2 : 0) + (right ? 1 : 0)];
        if (left || right) return up || down ? "+" : "-";
        return up || down ? "|" : " ";
    }

    void write_rule(std::string& text, int row) const {
        for (int column = 0; column <= grid_.side(); ++column) {
            const bool wall = wall_above(row, column);
            if (has_lane(column)) {
                text += stroke(wall_left(row - 1, column), wall_left(row, column), wall_above(row, column - 1), wall);
            }
            const std::size_t length = column == grid_.side() ? 0 : cell_width_ + (has_lane(column) ? 2 : 1);
            for (std::size_t step = 0; step < length; ++step) text += stroke(false, false, wall, wall);
        }
        end_line(text);
    }

    static void end_line(std::string& text) { text.erase(text.find_last_not_of(' ') + 1) += '\n'; }

    void write_row(std::string& text, int row) const {
        for (int column = 0; column < grid_.side(); ++column) {
            const bool wall = wall_left(row, column);
            if (has_lane(column)) text.append(stroke(wall, wall, false, false)).append(" ");
            const Digit digit = grid_.at(row, column);
            const std::string cell =
                in_characters_ || digit == 0 ? std::string(1, characters_(digit)) : std::to_string(digit);
            text.append(cell_width_ - cell.size(), ' ').append(region(row, column) < 0 ? " " : cell).append(" ");
        }
        const bool wall = wall_left(row, grid_.side());
        end_line(text.append(stroke(wall, wall, false, false)));
    }

    const Grid& grid_;
    const std::optional<Grid>& regions_;
    Characters characters_;
    bool unicode_;
    bool in_characters_;
    std::size_t cell_width_;
};

}  // namespace

std::string write_grid(const Grid& grid, const Layout& layout, const std::optional<Grid>& regions) {
    check_digits(grid);
    if (grid.shape().lowest() == 0 &&
        (layout.alphabet != Alphabet::from_zero || layout.style == Layout::Style::numbers))
        return write_grid(grid, from_zero(layout, grid.side()), regions);
    const Characters characters(layout);
    switch (layout.style) {
        case Layout::Style::line:
            if (characters.suffice_for(grid)) return write_line(grid, characters);
            return write_numbers(grid, layout.separator, grid.cells().size());
        case Layout::Style::numbers:
            return write_numbers(grid, layout.separator, grid.side());
        case Layout::Style::pretty:
        case Layout::Style::boxed:
            return Drawing(grid, layout, regions).text();
        case Layout::Style::pattern:
            return write_pattern(grid, layout.pattern, characters);
    }
    throw Error("there is no such style of layout");
}

std::string write_pencil_marks(const Grid& grid, std::span<const Placement> eliminated) {
    check_digits(grid);
    check_placements(eliminated, grid.shape());
    if (grid.side() != 9) throw Error("only a grid of side 9 can be written as pencil marks");
    std::string text;
    for (const Digit given : grid.cells()) {
        for (Digit digit = 1; digit <= 9; ++digit) text += given == 0 || given == digit ? '0' + digit : '.';
    }
    for (const auto [cell, digit] : eliminated) text[9 * cell + digit - 1] = '.';
    return text + '\n';
}

}  // namespace dlx::sudoku
