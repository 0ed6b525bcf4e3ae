#include "arguments/conflict.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

#include "arguments/narrow.hpp"

namespace dlx::arguments {
namespace {

/// Deletion: drops items while the rest still have no solution, at first by halves and in the end one by one.
///
/// Some of those searches are far harder than others, so each gets limited work and the hard ones are put off. By then
/// the conflict is smaller, and it is as small as it could cheaply be if a limit comes first.
class Deletion {
public:
    Deletion(const Problem& problem, Allowance& allowance) : allowance_(allowance), needed_(problem.item_count()) {
        for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
            if (problem.multiplicity(Item{item}).low > 0) items_.push_back(Item{item});
        }
        problem_ = relaxed(problem, items_);
    }

    Conflict run() {
        std::uint64_t work = 10'000 + 2 * items_.size() + allowance_.spent().nodes;
        std::size_t batch = items_.size();
        for (std::vector<Item> open = items_; !open.empty(); open = undecided()) {
            if (allowance_.is_spent()) return {items_, false};
            if (batch == 1) work = std::min(work, unlimited_work / 8) * 8;
            batch = (std::min(batch, open.size()) + 1) / 2;
            for (std::size_t start = 0; start < open.size() && !allowance_.is_spent(); start += batch) {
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

    void try_without(std::span<const Item> batch, std::uint64_t work) {
        std::vector<Item> rest;
        std::ranges::set_difference(items_, batch, std::back_inserter(rest));
        Problem smaller = relaxed(problem_, rest);
        Settings settings = allowance_.next(work);
        settings.forced.clear();
        settings.forbidden.clear();
        const FirstResult result = first(smaller, settings);
        // A search that needs no branch is still work, or no limit on work would end a long run of them.
        allowance_.spend({std::max<std::uint64_t>(result.statistics.nodes, 1)});
        if (result.status == Status::solved) note_needed(smaller, result.solution, batch);
        if (result.status != Status::no_solution) return;
        items_ = std::move(rest);
        problem_ = std::move(smaller);
    }

    /// If a solution of the rest leaves just one item of the batch short, then every smaller conflict holds that one.
    void note_needed(const Problem& smaller, const Solution& solution, std::span<const Item> batch) {
        std::vector<std::uint32_t> held(smaller.item_count());
        for (const Option option : solution) {
            for (const Use use : smaller.uses(option)) ++held[index(use.item)];
        }
        const auto is_short = [&](Item item) { return held[index(item)] < problem_.multiplicity(item).low; };
        if (std::ranges::count_if(batch, is_short) == 1) needed_[index(*std::ranges::find_if(batch, is_short))] = true;
    }

    Allowance& allowance_;
    std::vector<Item> items_;
    Problem problem_;  // Relaxed to those items.
    std::vector<bool> needed_;
};

}  // namespace

Conflict minimal_conflict(const Problem& problem, Allowance& allowance) { return Deletion(problem, allowance).run(); }

}  // namespace dlx::arguments
