#include "techniques/arguments/conflict.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

#include "techniques/arguments/narrow.hpp"
#include "techniques/arguments/rotation.hpp"

namespace dlx::arguments {
namespace {

/// Deletion: drops items while the rest still have no solution, at first by halves and in the end one by one.
///
/// Some of those searches are far harder than others, so each gets limited work and the hard ones are put off. By then
/// the conflict is smaller, and it is as small as it could cheaply be if a limit comes first.
class Deletion {
public:
    Deletion(const Problem& problem, const Settings& settings, const Budget& budget)
        : settings_(settings), budget_(budget), needed_(problem.item_count()) {
        for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
            if (problem.multiplicity(Item{item}).low > 0) items_.push_back(Item{item});
        }
        problem_ = relaxed(problem, items_);
    }

    Conflict run() {
        std::uint64_t work = 10'000 + 2 * items_.size() + budget_.work_done();
        std::size_t batch = items_.size();
        for (std::vector<Item> open = items_; !open.empty(); open = undecided()) {
            if (budget_.is_spent()) return {items_, false};
            if (batch == 1) work = std::min(work, unlimited_work / 8) * 8;
            batch = (std::min(batch, open.size()) + 1) / 2;
            for (std::size_t start = 0; start < open.size() && !budget_.is_spent(); start += batch) {
                try_without(std::span(open).subspan(start, std::min(batch, open.size() - start)), work);
            }
        }
        return {items_, true};
    }

private:
    [[nodiscard]] std::vector<Item> undecided() const {
        std::vector<Item> open = items_;
        std::erase_if(open, [&](Item item) { return needed_[index(item)]; });
        return open;
    }

    void try_without(std::span<const Item> some, std::uint64_t work) {
        std::vector<Item> batch(some.begin(), some.end());
        std::erase_if(batch, [&](Item item) { return needed_[index(item)]; });
        if (batch.empty()) return;
        std::vector<Item> rest;
        std::ranges::set_difference(items_, batch, std::back_inserter(rest));
        Problem smaller = relaxed(problem_, rest);
        Settings settings = budget_.limit(settings_, work);
        settings.forced.clear();
        settings.forbidden.clear();
        settings.techniques.clear();
        const FirstResult result = first(smaller, settings);
        // A search that needs no branch is still work, or no limit on work would end a long run of them.
        budget_.charge(std::max<std::uint64_t>(result.statistics.nodes, 1));
        if (result.status == Status::solved) {
            Rotation(problem_, renumbered(smaller, result.solution)).mark_needed(batch, needed_, budget_);
        }
        if (result.status != Status::no_solution) return;
        items_ = std::move(rest);
        problem_ = std::move(smaller);
    }

    /// A solution of `smaller` in the numbers of `problem_`, which has those options in the same order, among others.
    [[nodiscard]] Solution renumbered(const Problem& smaller, Solution solution) const {
        std::vector<Option> origins;
        for (std::uint32_t number = 0; origins.size() < smaller.option_count(); ++number) {
            const auto next = static_cast<Option>(origins.size());
            if (std::ranges::equal(problem_.uses(Option{number}), smaller.uses(next)))
                origins.push_back(Option{number});
        }
        for (Option& option : solution) option = origins[index(option)];
        return solution;
    }

    const Settings& settings_;
    const Budget& budget_;
    std::vector<Item> items_;
    Problem problem_;  // Relaxed to those items.
    std::vector<bool> needed_;
};

}  // namespace

Conflict minimal_conflict(const Problem& problem, const Settings& settings, const Budget& budget) {
    return Deletion(problem, settings, budget).run();
}

}  // namespace dlx::arguments
