// `158 174 181`: the row, column and digit of each given of a 9×9 grid.

#include <algorithm>
#include <set>
#include <string>

#include "common/text.hpp"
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
std::size_t packed_height(const Text& text) {
    constexpr std::size_t fewest_givens = 17;
    Words groups = packed_groups(text[0]);
    std::size_t height = 1;
    for (; height < 81 && !text.is_silent(height); ++height) {
        const Words next = packed_groups(text[height]);
        groups.insert(groups.end(), next.begin(), next.end());
        const bool is_rest = next.size() < fewest_givens && !text[height].after_gap && !repeats_cell(groups);
        if (next.empty() || !(is_rest || std::ranges::is_sorted(groups))) break;
    }
    return height;
}

/// So many groups could be a full grid too.
bool is_full_grid(const Line& line, const Words& groups) {
    return (groups.size() == 12 || groups.size() == 27) &&
           (repeats_cell(groups) || is_valid_grid(line, Shape::of_side(groups.size() == 12 ? 6 : 9)));
}

}  // namespace

bool are_packed_triples(const Line& line, const ReadSettings& settings) {
    const Words groups = packed_groups(line);
    if (groups.empty() || !allows_nine(settings) || settings.form == Form::line || settings.form == Form::block)
        return false;
    return settings.form == Form::packed || (groups.size() >= shortest_row && !is_full_grid(line, groups));
}

Reading read_packed(const Text& text) {
    if (!are_packed_triples(text[0], text.settings)) return {};
    const std::size_t height = packed_height(text);
    if (is_three_digits(trim(text.above().body())))
        return damaged(height, {text.above().number,
                                "this number could be a given or a title; join it to the rest, or put a # before it"});
    return attempt(height, [&] {
        Puzzle puzzle = empty_puzzle(text.settings.shape.value_or(Shape()), text[0].number);
        for (std::size_t at = 0; at < height; ++at) {
            for (const std::string_view group : packed_groups(text[at])) {
                if (std::exchange(puzzle.grid.at(group[0] - '1', group[1] - '1'), group[2] - '0') == 0) continue;
                throw ReadError(text[at].number,
                                std::string("row ") + group[0] + ", column " + group[1] + " is given twice");
            }
        }
        return puzzle;
    });
}

}  // namespace dlx::sudoku::text
