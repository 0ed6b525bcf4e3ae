#include "hints/rule_check.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <span>
#include <utility>

#include "dlx/viable.hpp"
#include "hints/arc_consistency.hpp"
#include "model/model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::hinting {
namespace {

/// The exact answer takes a search for each candidate, among options whose number grows with up to the fourth power of
/// the side, and to refute one may be as hard as the pigeonhole problem. A line of a 9×9 grid takes a few hundred
/// nodes.
constexpr std::size_t most_options_searched = 50'000;
constexpr std::uint64_t most_nodes_for_rule = 20'000;

/// All that lie in a solution and, where a short search cannot tell, whatever others are arc consistent.
std::vector<Option> supported_among(const Problem& problem, std::span<const Option> asked, Budget& budget) {
    if (problem.option_count() > most_options_searched) return arc_consistent_among(problem, asked, budget);
    OptionsResult result = viable_among(problem, asked, budget.limit({}, most_nodes_for_rule));
    budget.charge(result.statistics);
    if (result.status != Status::stopped) return std::move(result.options);
    if (budget.is_spent()) throw Budget::Expired();
    std::vector<Option> unrefuted;
    std::ranges::merge(result.options, result.undecided, std::back_inserter(unrefuted));
    return arc_consistent_among(problem, unrefuted, budget);
}

Cells cells_touched(const Model& model, const std::vector<Placement>& candidates, Cells cells) {
    std::vector<Use> uses;
    for (const Placement candidate : candidates) {
        uses.clear();
        model.add_uses(candidate, uses);
        if (!uses.empty() || !model.allows(candidate)) cells.push_back(candidate.cell);
    }
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

}  // namespace

std::size_t RuleCheck::live_count(const Matrix& matrix) const {
    std::size_t count = 0;
    for (const Cell cell : cells_) count += matrix.live_count(Item{cell});
    return count;
}

std::vector<Option> RuleCheck::unsupported_in_pairs(const Matrix& matrix, Budget& budget) const {
    const std::vector<Placement> candidates = matrix.candidates();
    Problem unused;
    Model model(unused, board_.side(), candidates, false, budget);
    model.omit_options();
    for (const Cells& house : Houses(board_.shape, board_.regions).members()) model.assume_different(house);
    rules::kind_of(rule_).encode(rule_, board_, model);
    const Constraints constraints = model.constraints().value_or(Constraints());

    std::vector<DigitSet> supported(board_.shape.cell_count(), digits_from(1, board_.side()));
    for (const auto& [one, other, partners] : constraints.relations) {
        DigitSet reached = 0;
        for (int digit = 1; digit <= board_.side(); ++digit) {
            if (partners[digit] == 0) supported[one] &= ~just(digit);
            reached |= partners[digit];
        }
        supported[other] &= reached;
    }
    std::vector<Option> dropped;
    for (const Placement candidate : candidates) {
        if (!has_digit(supported[candidate.cell], candidate.digit)) dropped.push_back(matrix.option_of(candidate));
    }
    return dropped;
}

std::vector<Option> RuleCheck::unsupported(const Matrix& matrix, Budget& budget) {
    if (rule_.cells.empty()) return unsupported_in_pairs(matrix, budget);
    if (settled_at_ == live_count(matrix)) return {};
    std::vector<Placement> candidates = matrix.candidates();
    Problem problem;
    Model model(problem, board_.side(), candidates, false, budget);
    rules::kind_of(rule_).encode(rule_, board_, model);
    model.finish();
    cells_ = cells_touched(model, candidates, rule_.cells);
    std::erase_if(candidates, [&](Placement one) { return !std::ranges::binary_search(cells_, one.cell); });

    // The groups only keep digits from repeating here, since their other cells are left out.
    std::map<Item, Item> items;
    for (const Cell cell : cells_) items[Item{cell}] = problem.add_primary();
    std::vector<Option> asked;
    std::vector<Option> originals;
    for (const Placement candidate : candidates) {
        if (!model.allows(candidate)) continue;
        const Option option = originals.emplace_back(matrix.option_of(candidate));
        std::vector<Use> uses;
        for (std::size_t layer = 0; layer < matrix.layer_count(); ++layer) {
            const Item item = matrix.item_of(option, layer);
            if (item == Matrix::no_item) continue;
            if (!items.contains(item)) items[item] = problem.add_secondary();
            uses.emplace_back(items[item]);
        }
        model.add_uses(candidate, uses);
        asked.push_back(problem.add_option(uses));
    }
    model.add_options();

    const std::vector<Option> kept = supported_among(problem, asked, budget);
    settled_at_ = kept.size();
    std::vector<Option> dropped;
    auto supported = kept.begin();
    for (const Placement candidate : candidates) {
        if (supported != kept.end() && originals[index(*supported)] == matrix.option_of(candidate)) {
            ++supported;
        } else {
            dropped.push_back(matrix.option_of(candidate));
        }
    }
    return dropped;
}

}  // namespace dlx::sudoku::hinting
