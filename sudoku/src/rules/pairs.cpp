#include "rules/pairs.hpp"

#include <algorithm>
#include <set>

#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {

bool all_suit(const Pairs& pairs, const Suit& suit, const Grid& grid) {
    return std::ranges::all_of(pairs,
                               [&](auto pair) { return suit(grid.cells()[pair.first], grid.cells()[pair.second]); });
}

void make_suit(const Pairs& pairs, const Suit& suit, Model& model) {
    for (const auto& [one, other] : pairs) {
        const bool differ = model.are_different({one, other});
        model.relate(Model::digit_in(one), Model::digit_in(other),
                     [&](int first, int second) { return (!differ || first != second) && suit(first, second); });
    }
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

void make_cyclic(const Cells& line, int period, const std::function<int(int)>& class_of, Model& model) {
    // The classes can only repeat in one order, so cells that are a period apart share a variable.
    std::vector<Variable> classes;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (std::ssize(classes) < period) {
            const Variable added = model.add_variable(0, period - 1);
            for (const Variable earlier : classes) model.relate(earlier, added, std::not_equal_to());
            classes.push_back(added);
        }
        model.relate(Model::digit_in(line[at]), classes[at % period],
                     [&](int digit, int its_class) { return class_of(digit) == its_class; });
    }
}

}  // namespace dlx::sudoku::rules
