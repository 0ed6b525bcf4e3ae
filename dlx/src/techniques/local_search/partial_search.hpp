#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

#include "common/budget.hpp"
#include "common/local_search/ejection_search.hpp"
#include "techniques/local_search/heat.hpp"
#include "techniques/local_search/shared_packing.hpp"

namespace dlx::detail {

/// What a `PartialSearch` needs to know of the options, or of a sample of them.
struct OptionTally {
    void add(std::span<const Use> uses, Cost cost, std::span<const ItemTerms> terms) {
        ++options;
        wanted_uses += std::ranges::count_if(uses, [&](Use use) {
            const Multiplicity times = terms[index(use.item)].times;
            return times.low > 0 && times.high != ItemTerms::any;
        });
        dearest = std::max(dearest, cost);
    }
    [[nodiscard]] double option_size() const { return std::max(1.0, wanted_uses / std::max(1.0, options)); }

    double options = 0;
    double wanted_uses = 0;  // But for overlap, since a hole among such items is an item and not a whole option.
    Cost dearest = 0;
};

/// Local search for a cheap partial cover.
template <class Options>
class PartialSearch {
public:
    using State = SharedPacking<Options>;

    PartialSearch(Options options, std::span<const ItemTerms> terms, const OptionTally& tally, std::uint64_t seed)
        : search_(State(std::move(options), terms, tally.dearest), terms.size(), tally.option_size(), seed),
          heat_(annealing, search_.packing().lacking().size()),
          steps_per_record_(terms.size() / items_per_step) {}

    /// Goes on for about so many ticks, and shows `record` packings that are feasible and cheaper than all before them.
    /// Returns whether anything is left to try.
    template <class Record>
    bool run(Ticks ticks, const Budget& budget, Record record) {
        const State& packing = search_.packing();
        // Beside a limit on work the clock paces nothing, or no run would repeat.
        const double used =
            budget.work_left() != unlimited_work ? 0 : 1 / (1 + budget.left().seconds / budget.elapsed().count());
        const auto offer = [&] {
            if (!packing.is_feasible() || packing.cost() >= cheapest_) return;
            cheapest_ = packing.cost();
            steps_unrecorded_ = 0;
            record(packing);
        };
        for (const Ticks start = packing.ticks(); !packing.lacking().empty() && packing.ticks() - start < ticks;) {
            search_.step(heat_.next(used));
            if (++steps_unrecorded_ > steps_per_record_) offer();
        }
        offer();
        return !packing.lacking().empty();
    }

private:
    /// Holes that no search can close have to settle in the best places, so it ends colder than a search for a
    /// solution.
    static constexpr Annealing annealing{.hot = 1.3, .cold = 0.55, .first_steps_per_item = 4, .slowing = 2};
    /// Copying a packing costs about a step for so many items, so after one record the next has to wait.
    static constexpr std::size_t items_per_step = 16;

    EjectionSearch<State> search_;
    Heat heat_;
    std::size_t steps_per_record_;
    std::size_t steps_unrecorded_ = 0;
    Cost cheapest_ = std::numeric_limits<Cost>::max();
};

}  // namespace dlx::detail
