#include "hints/rule_check.hpp"

#include <algorithm>
#include <map>

#include "dlx/viable.hpp"
#include "model/model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::hinting {
namespace {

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

std::vector<Option> RuleCheck::unsupported(const Matrix& matrix, Budget& budget) {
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

    const OptionsResult result = viable_among(problem, asked, budget.limit({}));
    budget.charge(result.statistics);
    if (result.status == Status::stopped) throw Budget::Expired();
    settled_at_ = result.options.size();
    std::vector<Option> dropped;
    auto supported = result.options.begin();
    for (const Placement candidate : candidates) {
        if (supported != result.options.end() && originals[index(*supported)] == matrix.option_of(candidate)) {
            ++supported;
        } else {
            dropped.push_back(matrix.option_of(candidate));
        }
    }
    return dropped;
}

}  // namespace dlx::sudoku::hinting
