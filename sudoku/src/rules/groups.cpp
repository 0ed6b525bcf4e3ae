// Groups of cells that are alike: cell for cell, in the digits that they hold, or in their sums.

#include <algorithm>
#include <functional>

#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

Pairs counterparts(const Rule& rule, const Board& /*board*/) { return along(rule.cells, rule.numbers.front()); }

using Cloned = Pairwise<counterparts, always<std::equal_to<>>>;

bool same_values_hold(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<Cells> groups = groups_of(rule);
    return std::ranges::all_of(groups, [&](const Cells& group) {
        return std::ranges::is_permutation(digits_in(group, grid), digits_in(groups.front(), grid));
    });
}

bool equal_sum_holds(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<Cells> groups = groups_of(rule);
    return std::ranges::all_of(groups,
                               [&](const Cells& group) { return sum_in(group, grid) == sum_in(groups.front(), grid); });
}

void encode_equal_sum(const Rule& rule, const Board& /*board*/, GridModel& model) {
    const std::vector<Cells> groups = groups_of(rule);
    const Cells shortest = std::ranges::min(groups, {}, &Cells::size);
    for (const Cells& group : groups) model.equate(group, shortest);
}

void encode_same_values(const Rule& rule, const Board& board, GridModel& grid) {
    const int size = rule.numbers.front();
    if (size == 1) return Cloned::encode(rule, board, grid);
    encode_equal_sum(rule, board, grid);
    const auto each_holds = [&](int digit, Total times) {
        for (const Cells& group : groups_of(rule)) grid.occurs(group, {digit}, times);
    };
    Variables counts;
    for (int digit = board.shape.lowest(); digit <= board.shape.highest(); ++digit) {
        if (grid.is_conditional()) {
            grid.any_of(size + 1, [&](std::size_t times) { each_holds(digit, static_cast<Value>(times)); });
        } else {
            each_holds(digit, counts.emplace_back(grid.model().variable(0, size)));
        }
    }
    if (!counts.empty()) grid.model().sum(counts, size);
}

void check_sizes(const Rule& rule, const Board& /*board*/) {
    if (std::ranges::min(rule.numbers) != std::ranges::max(rule.numbers))
        throw Error(rule.name + " needs groups of one size");
}

void draw_clone(const Rule& rule, const Board& board, Canvas& canvas) {
    const std::string name = ordinal(rule, board) + '.';
    for (const Cells& group : groups_of(rule)) {
        canvas.shade(group, "#e2f3e4");
        canvas.outline(group, 0.04, {"#86b98e", 0.02});
        for (std::size_t at = 0; at < group.size(); ++at) canvas.tag(group[at], name + std::to_string(at + 1));
    }
}

/// Groups may cross, so their borders and labels take turns among a few places.
template <char sign>
void draw_groups(const Rule& rule, const Board& board, Canvas& canvas) {
    constexpr int places = 3, letters = 26;
    const std::string name = sign + ordinal(rule, board);
    const double size = rule.numbers.size() <= places ? 0.17 : 0.12;
    for (int at = 0; const Cells& group : groups_of(rule)) {
        const std::string label = name + static_cast<char>('a' + at % letters);
        const int across = at / places % places, down = at % places;
        canvas.outline(group, 0.06 + 0.035 * across, {sign == '=' ? "#7c3aed" : "#b45309", 0.02});
        for (const Cell cell : group) {
            const Point centre = canvas.centre(cell);
            canvas.text({centre.x - 0.37 + size + 0.25 * across, centre.y + 0.32 - size * down}, size, label);
        }
        ++at;
    }
}

}  // namespace

extern const Kind clone{"clone",
                        "",
                        "shaded groups that are alike hold the same digits, cell for cell",
                        Takes::groups,
                        Cloned::holds,
                        Cloned::encode,
                        Layer::shading,
                        draw_clone,
                        check_sizes};
extern const Kind same_values{
    "same-values", "SameValues",     "the groups =1a, =1b and so on hold the same digits, in any order",
    Takes::groups, same_values_hold, encode_same_values,
    Layer::lines,  draw_groups<'='>, check_sizes};
extern const Kind equal_sum{"equal-sum",   "EqualSum",      "the groups +1a, +1b and so on have the same sum",
                            Takes::groups, equal_sum_holds, encode_equal_sum,
                            Layer::lines,  draw_groups<'+'>};

}  // namespace dlx::sudoku::rules
