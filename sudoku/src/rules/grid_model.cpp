#include "rules/grid_model.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace dlx::sudoku {
namespace {

/// Lists the transitions from which the end can be reached, with a state of their own for each place.
struct Explorer {
    [[nodiscard]] Value node(int state, int place) const { return state * (std::ssize(line) + 1) + place; }

    bool leads_to_end(int state, int place) {
        const Value from = node(state, place);
        if (const auto known = verdicts.find(from); known != verdicts.end()) return known->second;
        if (place == std::ssize(line)) {
            if (end.value_or(state) == state) ends.push_back(from);
            return verdicts[from] = end.value_or(state) == state;
        }
        bool leads = false;
        for (const Value digit : model.values(line[place])) {
            const std::optional<int> next = step(state, place, shape.value(static_cast<int>(digit)));
            if (!next || !leads_to_end(*next, place + 1)) continue;
            transitions.push_back({from, digit, node(*next, place + 1)});
            leads = true;
        }
        return verdicts[from] = leads;
    }

    const Model& model;
    Shape shape;
    Variables line;
    const GridModel::Step& step;
    std::optional<int> end;
    std::unordered_map<Value, bool> verdicts = {};
    std::vector<Transition> transitions = {};
    std::vector<Value> ends = {};
};

}  // namespace

GridModel::GridModel(Shape shape, std::span<const Placement> candidates)
    : shape_(shape), is_mentioned_(shape.cell_count()), groups_of_(shape.cell_count()) {
    std::vector<Value> digits;
    auto next = candidates.begin();
    for (Cell cell = 0; cell < groups_of_.size(); ++cell) {
        for (digits.clear(); next != candidates.end() && next->cell == cell; ++next) digits.push_back(next->digit);
        model_.variable(shape.is_hole(cell) ? std::vector<Value>{0} : digits);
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
    if (!is_conditional()) add_group(cells);
}

void GridModel::one_set_of(const Cells& cells, const std::vector<std::vector<Value>>& sets) {
    if (sets.empty()) return void(model_.table({digit_in(cells.front())}, {}));
    all_different(cells);
    model_.one_set_of(digits_in(cells), sets);
}

bool GridModel::try_sets(const Cells& cells, const std::function<bool(DigitSet, int)>& may_join) {
    constexpr std::size_t most_sets = 50'000;
    std::vector<DigitSet> found{0};
    for (auto left = static_cast<int>(cells.size()); left > 0; --left) {
        for (const DigitSet set : std::exchange(found, {})) {
            for (int digit = std::max(static_cast<int>(std::bit_width(set)), shape_.lowest());
                 digit + left - 1 <= shape_.highest(); ++digit) {
                if (may_join(set, digit)) found.push_back(set | just(digit));
            }
            if (found.size() > most_sets) return false;
        }
    }
    std::vector<std::vector<Value>> sets;
    for (const DigitSet set : found) {
        sets.emplace_back();
        for (int digit = 1; digit <= shape_.digit_count(); ++digit) {
            if (has_digit(set, shape_.value(digit))) sets.back().push_back(digit);
        }
    }
    one_set_of(cells, sets);
    return true;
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

void GridModel::allow(Cell cell, const std::function<bool(int)>& suits) {
    model_.relate({digit_in(cell)},
                  [&](std::span<const Value> row) { return suits(shape_.value(static_cast<int>(row[0]))); });
}

void GridModel::relate(Cell one, Cell middle, Cell other, const std::function<bool(int, int, int)>& suit) {
    model_.relate(digits_in({one, middle, other}), [&](std::span<const Value> row) {
        const auto at = [&](int place) { return shape_.value(static_cast<int>(row[place])); };
        return suit(at(0), at(1), at(2));
    });
}

void GridModel::relate(Cell one, Cell other, const Suit& suit) {
    const bool differ = most_different({one, other}) == 2;
    const auto suits = [&](int first, int second) {
        return (!differ || first != second) && suit(shape_.value(first), shape_.value(second));
    };
    if (on_pair && !is_conditional()) return on_pair(one, other, suits);
    model_.relate(digits_in({one, other}), [&](std::span<const Value> pair) {
        return suits(static_cast<int>(pair[0]), static_cast<int>(pair[1]));
    });
}

void GridModel::equate(const Cells& left, const Cells& right, int excess) {
    Cells both = left;
    both.insert(both.end(), right.begin(), right.end());
    std::vector<Value> weights(left.size(), 1);
    weights.resize(both.size(), -1);
    weigh(both, weights, excess);
}

void GridModel::weigh(const Cells& cells, const std::vector<Value>& weights, Value total) {
    model_.sum(digits_in(cells), total - shape_.value(0) * std::reduce(weights.begin(), weights.end()), weights);
}

void GridModel::occurs(const Cells& cells, const std::vector<int>& digits, Total times) {
    std::vector<Value> held(digits.begin(), digits.end());
    for (Value& digit : held) digit -= shape_.value(0);
    model_.occurs(digits_in(cells), std::move(held), times);
}

void GridModel::accept(const Cells& cells, const Step& step, std::optional<int> end) {
    Explorer explorer{model_, shape_, digits_in(cells), step, end};
    explorer.leads_to_end(0, 0);
    model_.automaton(explorer.line, 0, std::move(explorer.transitions), std::move(explorer.ends));
}

void GridModel::any_of(std::size_t count, const std::function<void(std::size_t)>& state) {
    std::vector<std::vector<Constraint>> alternatives(count);
    ++depth_;
    for (std::size_t at = 0; at < count; ++at) {
        auto next = static_cast<std::uint32_t>(model_.constraint_count());
        state(at);
        for (is_nested_.resize(model_.constraint_count()); next < is_nested_.size(); ++next) {
            if (!is_nested_[next]) alternatives[at].push_back(Constraint{next});
            is_nested_[next] = true;
        }
    }
    --depth_;
    model_.any_of(alternatives);
}

}  // namespace dlx::sudoku
