#include "rules/pairs.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {

bool all_suit(const Pairs& pairs, const Suit& suit, const Grid& grid) {
    return std::ranges::all_of(
        pairs, [&](auto pair) { return suit(digit_in(pair.first, grid), digit_in(pair.second, grid)); });
}

void make_suit(const Pairs& pairs, const Suit& suit, GridModel& model) {
    for (const auto& [one, other] : pairs) model.relate(one, other, suit);
}

// Where order is no matter and nothing repeats, the sets of digits say more than the pairs.
void make_all_suit(const Cells& cells, const Suit& suit, GridModel& model) {
    bool is_set = cells.size() > 2 && !model.on_pair;
    std::array<DigitSet, max_side_with_rules + 1> partners{};
    for (int one = model.shape().lowest(); one <= model.shape().highest(); ++one) {
        for (int other = model.shape().lowest(); other <= model.shape().highest(); ++other) {
            is_set = is_set && suit(one, other) == (one != other && suit(other, one));
            partners[one] |= suit(one, other) ? just(other) : 0;
        }
    }
    const auto may_join = [&](DigitSet set, int digit) { return (set & ~partners[digit]) == 0; };
    if (!is_set || !model.try_sets(cells, may_join)) make_suit(among(cells), suit, model);
}

Pairs unmarked_pairs(const Rule& strict, const Board& board) {
    const Marks& marks = kind_of(strict).marks;
    std::set<std::pair<Cell, Cell>> marked;
    for (const Rule& rule : board.rules) {
        if (std::ranges::count(marks, rule.name) == 0) continue;
        for (const auto& [one, other] : board.touching(rule.cells)) marked.insert(std::minmax(one, other));
    }
    Pairs pairs = board.touching();
    std::erase_if(pairs, [&](auto pair) { return marked.contains(pair); });
    return pairs;
}

bool is_cyclic(const Cells& line, int period, const std::function<int(int)>& class_of, const Grid& grid) {
    const auto differ = [&](int one, int other) { return class_of(one) != class_of(other); };
    for (int distance = 1; distance < period; ++distance) {
        if (!all_suit(along(line, distance), differ, grid)) return false;
    }
    return true;
}

void make_cyclic(const Cells& line, int period, const std::function<int(int)>& class_of, GridModel& grid) {
    if (grid.is_conditional()) {
        const auto differ = [&](int one, int other) { return class_of(one) != class_of(other); };
        for (int distance = 1; distance < period; ++distance) make_suit(along(line, distance), differ, grid);
        return;
    }
    // The classes can only repeat in one order, so cells that are a period apart share a variable.
    Model& model = grid.model();
    const auto is_of_class = [&](std::span<const Value> pair) {
        return class_of(grid.shape().value(static_cast<int>(pair[0]))) == pair[1];
    };
    Variables classes;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (std::ssize(classes) < period) classes.push_back(model.variable(0, period - 1));
        model.relate({grid.digit_in(line[at]), classes[at % period]}, is_of_class);
    }
    model.all_different(classes);
}

}  // namespace dlx::sudoku::rules
