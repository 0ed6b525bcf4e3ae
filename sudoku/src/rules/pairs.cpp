#include "rules/pairs.hpp"

#include <algorithm>
#include <set>

#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {

bool all_suit(const Pairs& pairs, const Suit& suit, const Grid& grid) {
    return std::ranges::all_of(pairs,
                               [&](auto pair) { return suit(grid.cells()[pair.first], grid.cells()[pair.second]); });
}

void make_suit(const Pairs& pairs, const Suit& suit, GridModel& model) {
    for (const auto& [one, other] : pairs) model.relate(one, other, suit);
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
    // The classes can only repeat in one order, so cells that are a period apart share a variable.
    Model& model = grid.model();
    const auto is_of_class = [&](std::span<const Value> pair) {
        return class_of(static_cast<int>(pair[0])) == pair[1];
    };
    Variables classes;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (std::ssize(classes) < period) classes.push_back(model.variable(0, period - 1));
        model.relate({grid.digit_in(line[at]), classes[at % period]}, is_of_class);
    }
    model.all_different(classes);
}

}  // namespace dlx::sudoku::rules
