#include "rules/grid_model.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace dlx::sudoku {
namespace {

/// Lists the transitions from which the end can be reached.
struct Explorer {
    bool leads_to_end(int state) {
        if (const auto [known, is_new] = verdicts.try_emplace(state); !is_new) return known->second;
        bool leads = state == end;
        for (int digit = 1; digit <= side; ++digit) {
            const std::optional<int> next = step(state, digit);
            if (!next || (next != state && !leads_to_end(*next))) continue;
            transitions.push_back({state, digit, *next});
            leads = leads || next != state;
        }
        return verdicts[state] = leads;
    }

    const GridModel::Step& step;
    int side;
    int end;
    std::unordered_map<int, bool> verdicts = {};
    std::vector<Transition> transitions = {};
};

}  // namespace

GridModel::GridModel(int side, std::span<const Placement> candidates)
    : side_(side), is_mentioned_(static_cast<std::size_t>(side) * side), groups_of_(is_mentioned_.size()) {
    std::vector<Value> digits;
    auto next = candidates.begin();
    for (Cell cell = 0; cell < groups_of_.size(); ++cell) {
        for (digits.clear(); next != candidates.end() && next->cell == cell; ++next) digits.push_back(next->digit);
        model_.variable(digits);
    }
}

Variables GridModel::digits_in(const Cells& cells) {
    Variables digits;
    digits.reserve(cells.size());
    for (const Cell cell : cells) digits.push_back(digit_in(cell));
    return digits;
}

Cells GridModel::mentioned() const {
    Cells cells;
    for (Cell cell = 0; cell < is_mentioned_.size(); ++cell) {
        if (is_mentioned_[cell]) cells.push_back(cell);
    }
    return cells;
}

void GridModel::all_different(const Cells& cells) {
    if (most_different(cells) >= cells.size()) return;
    model_.all_different(digits_in(cells));
    add_group(cells);
}

void GridModel::add_group(const Cells& cells) {
    for (const Cell cell : cells) groups_of_[cell].push_back(groups_.size());
    std::ranges::sort(groups_.emplace_back(cells));
}

std::size_t GridModel::most_different(Cells cells) const {
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    std::size_t most = 1;
    for (std::size_t at = 0; at + most < cells.size(); ++at) {
        for (const std::size_t group : groups_of_[cells[at]]) {
            const auto is_inside = [&](Cell cell) { return std::ranges::binary_search(groups_[group], cell); };
            most = std::max<std::size_t>(most, std::ranges::count_if(cells, is_inside));
        }
    }
    return most;
}

void GridModel::relate(Cell one, Cell other, const Suit& suit) {
    const bool differ = most_different({one, other}) == 2;
    const auto suits = [&](int first, int second) { return (!differ || first != second) && suit(first, second); };
    if (on_pair) return on_pair(one, other, suits);
    model_.relate(digits_in({one, other}), [&](std::span<const Value> pair) {
        return suits(static_cast<int>(pair[0]), static_cast<int>(pair[1]));
    });
}

void GridModel::equate(const Cells& left, const Cells& right, int excess) {
    Cells both = left;
    both.insert(both.end(), right.begin(), right.end());
    std::vector<Value> weights(left.size(), 1);
    weights.resize(both.size(), -1);
    model_.sum(digits_in(both), excess, weights);
}

void GridModel::accept(const Cells& cells, const Step& step, int end) {
    Explorer explorer{step, side_, end};
    explorer.leads_to_end(0);
    model_.automaton(digits_in(cells), 0, std::move(explorer.transitions), {end});
}

}  // namespace dlx::sudoku
