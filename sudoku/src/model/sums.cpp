#include "model/sums.hpp"

#include <algorithm>
#include <map>

#include "dlx/sudoku/encoding.hpp"
#include "model/combined_sums.hpp"
#include "model/digit_sets.hpp"
#include "model/implied_sums.hpp"

namespace dlx::sudoku {
namespace {

struct Range {
    int low = 0;
    int high = 0;
};

constexpr int most_cells_in_implied_addition = 4;

/// Collects additions, so that their bounds can narrow each other before they become options.
class Adder {
public:
    explicit Adder(Model& model) : model_(model) {}

    Variable constant(int value) { return model_.add_variable(value, value); }

    Variable sum_of(Variable one, Variable other) {
        const Range first = range_of(one), second = range_of(other);
        const Variable sum = model_.add_variable(first.low + second.low, first.high + second.high);
        additions_.push_back({one, other, sum});
        return sum;
    }

    void state(const Equation& equation) {
        Cells both_left = equation.left, both_right = equation.right;
        std::ranges::sort(both_left);
        std::ranges::sort(both_right);
        Cells left = without(both_left, both_right), right = without(both_right, both_left);
        int excess = equation.excess;
        if (excess < 0 || (excess == 0 && left.size() < right.size())) {
            std::swap(left, right);
            excess = -excess;
        }
        if (left.empty()) {
            if (excess != 0 || !right.empty()) model_.begin_choice();
        } else if (right.empty()) {
            fix_sum(left, excess);
        } else if (excess == 0) {
            define(left, sum_of(right));
        } else {
            additions_.push_back({sum_of(right), constant(excess), sum_of(left)});
        }
    }

    void state(const SplitSum& split) {
        std::vector<Variable> terms;
        for (const Cells& part : split.parts) terms.push_back(sum_of(part));
        add_up(terms, split.total);
    }

    void add_up(const std::vector<Variable>& terms, int total) {
        Variable sum = constant(0);
        for (const Variable term : terms) sum = sum_of(sum, term);
        model_.narrow(sum, total, total);
    }

    void finish() {
        for (bool changed = true; changed;) {
            changed = false;
            for (const Addition& addition : additions_) changed = narrow(addition) || changed;
        }
        for (const auto& [cells, sum] : sums_) list_sets_if_few(cells, sum);
        std::size_t rows = 0;
        for (const Addition& addition : additions_) {
            const std::size_t fewer =
                std::min(model_.values(addition.other).size(), model_.values(addition.sum).size());
            rows += model_.values(addition.one).size() * fewer;
        }
        if (rows > max_placements) throw Error("the sums need over " + std::to_string(max_placements) + " options");
        for (const auto [one, other, sum] : additions_) {
            model_.begin_choice();
            for (const int first : model_.values(one)) {
                for (const int second : model_.values(other)) {
                    model_.allow({{one, first}, {other, second}, {sum, first + second}});
                }
            }
        }
    }

private:
    struct Addition {
        Variable one;
        Variable other;
        Variable sum;
    };

    [[nodiscard]] Range range_of(Variable variable) const {
        const std::vector<int>& values = model_.values(variable);
        return values.empty() ? Range{1, 0} : Range{values.front(), values.back()};
    }

    [[nodiscard]] Range range_of(Cells cells) const {
        Range range;
        while (!cells.empty()) {
            const Cells part = model_.largest_different_part(cells);
            const int size = static_cast<int>(part.size());
            range.low += triangle(size);
            range.high += triangle(model_.side()) - triangle(model_.side() - size);
            cells = without(cells, part);
        }
        return range;
    }

    bool narrow(const Addition& addition) {
        const Range one = range_of(addition.one), other = range_of(addition.other), sum = range_of(addition.sum);
        bool changed = model_.narrow(addition.sum, one.low + other.low, one.high + other.high);
        changed = model_.narrow(addition.one, sum.low - other.high, sum.high - other.low) || changed;
        return model_.narrow(addition.other, sum.low - one.high, sum.high - one.low) || changed;
    }

    /// Additions do not know that their terms differ, which near either end of the range is most of what there is to
    /// know.
    void list_sets_if_few(const Cells& cells, Variable sum) {
        constexpr std::size_t most_rows = 12;
        const std::vector<int> totals = model_.values(sum);
        if (totals.size() > most_rows || !model_.are_different(cells)) return;
        std::vector<std::pair<DigitSet, int>> rows;
        for (const int total : totals) {
            const auto sets = sets_with_sum(model_.candidates(cells), total, cells.size());
            if (!sets || rows.size() + sets->size() > most_rows) return;
            for (const DigitSet set : *sets) rows.emplace_back(set, total);
        }
        const std::vector<Variable>& shares = model_.shares_in(cells);
        model_.begin_choice();
        for (const auto& [set, total] : rows) {
            std::vector<Assignment> row = shares_of(set, shares);
            row.push_back({sum, total});
            model_.allow(row);
        }
    }

    void fix_sum(const Cells& cells, int total) {
        if (cells.size() == 2) {
            const bool differ = model_.are_different(cells);
            model_.relate(Model::digit_in(cells[0]), Model::digit_in(cells[1]),
                          [&](int one, int other) { return one + other == total && (!differ || one != other); });
        }
        if (cells.size() > 1 && model_.are_different(cells)) {
            if (const auto sets = sets_with_sum(model_.candidates(cells), total, cells.size())) {
                hold_one_of(cells, *sets, model_);
                return;
            }
        }
        if (cells.size() != 2) define(cells, constant(total));
    }

    /// Equations that share a set of cells share its variable.
    Variable sum_of(const Cells& cells) {
        if (cells.size() == 1) return Model::digit_in(cells.front());
        if (const auto known = sums_.find(cells); known != sums_.end()) return known->second;
        const Range range = range_of(cells);
        const Variable sum = model_.add_variable(range.low, range.high);
        define(cells, sum);
        return sum;
    }

    void define(const Cells& cells, Variable sum) {
        if (cells.size() == 1 || sums_.contains(cells)) return additions_.push_back({sum_of(cells), constant(0), sum});
        const Range range = range_of(cells);
        model_.narrow(sum, range.low, range.high);
        const Cells half = half_of(cells);
        const Variable one = sum_of(half);
        additions_.push_back({one, sum_of(without(cells, half)), sum});
        sums_.emplace(cells, sum);
    }

    /// Cells that differ stay together, since their sum has the tighter bounds.
    [[nodiscard]] Cells half_of(const Cells& cells) const {
        Cells half;
        for (Cells rest = cells; 2 * half.size() + 1 < cells.size();) {
            const Cells part = model_.largest_different_part(rest);
            if (part.size() == cells.size()) return {cells.begin(), cells.begin() + std::ssize(cells) / 2};
            if (part.size() == rest.size()) break;
            half.insert(half.end(), part.begin(), part.end());
            rest = without(rest, part);
        }
        if (half.empty()) half = model_.largest_different_part(cells);
        std::ranges::sort(half);
        return half;
    }

    Model& model_;
    std::vector<Addition> additions_;
    std::map<Cells, Variable> sums_;
};

}  // namespace

void encode_equations(std::vector<Equation> equations, Model& model) {
    const std::vector<SplitSum> combined = combined_sums(equations, model);
    for (Equation& implied : implied_sums(equations, model, most_cells_in_implied_addition))
        equations.push_back(std::move(implied));
    Adder adder(model);
    for (const Equation& equation : equations) adder.state(equation);
    for (const SplitSum& sum : combined) adder.state(sum);
    adder.finish();
}

void add_up(const std::vector<Variable>& terms, int total, Model& model) {
    Adder adder(model);
    adder.add_up(terms, total);
    adder.finish();
}

}  // namespace dlx::sudoku
