#include "hints/rule_check.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <utility>

#include "dlx/sudoku/text.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::hinting {
namespace {

/// The exact answer takes a search for each candidate, and to refute one may be as hard as the pigeonhole problem. A
/// line of a 9×9 grid takes a few hundred nodes. Past the limit, only what propagation rules out is dropped.
constexpr std::uint64_t most_nodes_for_rule = 20'000;

std::vector<Option> options_outside(const std::vector<DigitSet>& supported, const Matrix& matrix) {
    std::vector<Option> dropped;
    for (const Placement candidate : matrix.candidates()) {
        if (!has_digit(supported[candidate.cell], candidate.digit)) dropped.push_back(matrix.option_of(candidate));
    }
    return dropped;
}

}  // namespace

std::size_t RuleCheck::live_count(const Matrix& matrix) const {
    std::size_t count = 0;
    for (const Cell cell : cells_) count += matrix.live_count(Item{cell});
    return count;
}

// Visits two cells, and the pairs of their live options that go together.
void RuleCheck::for_each_pair(const Matrix& matrix, Budget& budget, const auto& visit) {
    GridModel grid(board_.shape, matrix.candidates());
    for (const Cells& house : Houses(board_.shape, board_.regions).members()) grid.add_group(house);
    std::vector<std::array<Option, 2>> ways;
    grid.on_pair = [&](Cell one, Cell other, const Suit& suit) {
        budget.poll(board_.shape.digit_count());
        ways.clear();
        const std::vector<Option> seconds = matrix.live_options(Item{other});
        for (const Option first : matrix.live_options(Item{one})) {
            for (const Option second : seconds) {
                if (suit(matrix.digit_of(first), matrix.digit_of(second))) ways.push_back({first, second});
            }
        }
        visit(one, other, ways);
    };
    rules::kind_of(rule_).encode(rule_, board_, grid);
    is_pairwise_ = grid.model().constraint_count() == 0;
}

std::vector<Option> RuleCheck::unsupported_in_pairs(const Matrix& matrix, Budget& budget) {
    std::vector<DigitSet> supported(board_.shape.cell_count(), digits_from(1, board_.shape.digit_count()));
    for_each_pair(matrix, budget, [&](Cell one, Cell other, const auto& ways) {
        DigitSet firsts = 0, seconds = 0;
        for (const auto& [first, second] : ways) {
            firsts |= just(matrix.digit_of(first));
            seconds |= just(matrix.digit_of(second));
        }
        supported[one] &= firsts;
        supported[other] &= seconds;
    });
    return options_outside(supported, matrix);
}

void RuleCheck::tabulate_pairs(const Matrix& matrix, Budget& budget) {
    for_each_pair(matrix, budget, [&](Cell one, Cell other, const auto& ways) {
        if (one == other || ways.size() > Table::most_ways) return;
        Table& table = tables_.emplace_back(rule_.name, Cells{std::min(one, other), std::max(one, other)}, matrix);
        for (const auto& way : ways) table.add(way);
    });
}

void RuleCheck::tabulate(const Matrix& matrix, Budget& budget) {
    const Model model = model_at(matrix);
    Table table(write_rule(rule_, board_.shape), cells_, matrix);
    std::vector<Option> way;
    bool fits = true;
    const auto add = [&](std::span<const Value> values) {
        way.clear();
        for (const Cell cell : cells_) way.push_back(matrix.option_of({cell, static_cast<Digit>(values[cell])}));
        fits = table.add(way);
        return fits ? Next::more : Next::stop;
    };
    const CountResult listed = for_each(model, add, budget.limit({}, most_nodes_for_rule));
    budget.charge(listed.statistics);
    if (budget.is_spent()) throw Budget::Expired();
    if (fits && listed.status != Status::stopped) tables_.push_back(std::move(table));
}

std::span<const Table> RuleCheck::tables(const Matrix& matrix, Budget& budget) {
    if (tables_.empty() && tabulated_at_ != live_count(matrix)) {
        is_for_whole_grid(rule_) ? tabulate_pairs(matrix, budget) : tabulate(matrix, budget);
        tabulated_at_ = live_count(matrix);
    }
    for (Table& table : tables_) table.narrow(matrix);
    return tables_;
}

// Any cell but the rule's own is left one digit, and is in no constraint.
Model RuleCheck::model_at(const Matrix& matrix) {
    if (cells_.empty()) {
        GridModel whole(board_.shape, matrix.candidates());
        (void)whole.digits_in(rule_.cells);
        rules::kind_of(rule_).encode(rule_, board_, whole);
        cells_ = whole.mentioned();
    }
    std::vector<Placement> candidates;
    for (Cell cell = 0; cell < board_.shape.cell_count(); ++cell) {
        const bool is_own = std::ranges::binary_search(cells_, cell);
        for (Digit digit = 1, last = is_own ? board_.shape.digit_count() : 1; digit <= last; ++digit) {
            if (!is_own || matrix.is_live(matrix.option_of({cell, digit}))) candidates.push_back({cell, digit});
        }
    }
    GridModel grid(board_.shape, candidates);
    for (const Group& group : matrix.groups()) {
        Cells own;
        std::ranges::set_intersection(group.cells, cells_, std::back_inserter(own));
        if (!is_for_whole_grid(rule_)) grid.all_different(own);
    }
    rules::kind_of(rule_).encode(rule_, board_, grid);
    return std::move(grid.model());
}

std::vector<Option> RuleCheck::unsupported(const Matrix& matrix, Budget& budget) {
    if (is_pairwise_) {
        std::vector<Option> dropped = unsupported_in_pairs(matrix, budget);
        if (is_pairwise_) return dropped;
    }
    if (settled_at_ == live_count(matrix)) return {};
    if (!tables_.empty()) return tables_.front().unsupported(matrix);
    const ValuesResult found = viable(model_at(matrix), budget.limit({}, most_nodes_for_rule));
    budget.charge(found.statistics);
    if (found.status == Status::stopped && budget.is_spent()) throw Budget::Expired();
    std::vector<DigitSet> supported(board_.shape.cell_count(), digits_from(1, board_.shape.digit_count()));
    settled_at_ = 0;
    for (const Cell cell : cells_) {
        supported[cell] = 0;
        for (const auto* digits : {&found.values[cell], &found.undecided[cell]}) {
            for (const Value digit : *digits) supported[cell] |= just(static_cast<int>(digit));
            settled_at_ += digits->size();
        }
    }
    return options_outside(supported, matrix);
}

}  // namespace dlx::sudoku::hinting
