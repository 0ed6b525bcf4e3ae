// `158 174 181`: the row, column and digit of each given of a 9×9 grid.

#include <algorithm>
#include <set>
#include <string>

#include "dlx/sudoku/rules.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

Words packed_groups(const Line& line) {
    if (line.text.size() > 1000) return {};
    Words groups = words_of(line.body());
    if (!std::ranges::all_of(groups, is_three_digits)) groups.clear();
    return groups;
}

bool repeats_cell(const Words& groups) {
    std::set<std::string_view> cells;
    return std::ranges::any_of(groups,
                               [&](std::string_view group) { return !cells.insert(group.substr(0, 2)).second; });
}

/// Whether the figures, taken as the cells of a full grid, obey the rules.
bool is_valid_grid(const Line& line, Shape shape) {
    std::vector<Digit> cells;
    for (const Mark mark : line.marks) cells.push_back(mark - '0');
    return cells.size() == shape.cell_count() && std::ranges::max(cells) <= shape.side() &&
           !find_clash(Grid(shape, std::move(cells)));
}

/// A list that was wrapped goes on in reading order, or with other cells that are too few for a puzzle of their own.
std::size_t packed_height(Lines& lines) {
    constexpr std::size_t fewest_givens = 17;
    Words groups = packed_groups(lines.peek());
    std::size_t height = 1;
    for (; height < 81 && !lines.is_silent(height); ++height) {
        const Words next = packed_groups(lines.peek(height));
        groups.insert(groups.end(), next.begin(), next.end());
        const bool is_rest = next.size() < fewest_givens && !lines.peek(height).after_gap && !repeats_cell(groups);
        if (next.empty() || !(is_rest || std::ranges::is_sorted(groups))) break;
    }
    return height;
}

}  // namespace

bool is_packed(Source& source) {
    const Line& line = source.lines.peek();
    const Words groups = packed_groups(line);
    if (groups.empty() || !allows_nine(source.settings)) return false;
    if (source.asks_for(Form::packed)) return true;
    if (groups.size() < shortest_row || source.asks_for(Form::line) || source.asks_for(Form::block)) return false;
    if (groups.size() != 12 && groups.size() != 27) return true;
    return !repeats_cell(groups) && !is_valid_grid(line, Shape::of_side(groups.size() == 12 ? 6 : 9));
}

void read_packed(Source& source) {
    const std::vector<Line> lines = source.lines.take(packed_height(source.lines));
    Puzzle puzzle = empty_puzzle(source.settings.shape.value_or(Shape()), lines.front().number);
    for (const Line& line : lines) {
        for (const std::string_view group : packed_groups(line)) {
            if (std::exchange(puzzle.grid.at(group[0] - '1', group[1] - '1'), group[2] - '0') == 0) continue;
            throw ReadError(line.number, std::string("row ") + group[0] + ", column " + group[1] + " is given twice");
        }
    }
    source.add(std::move(puzzle));
}

}  // namespace dlx::sudoku::text
