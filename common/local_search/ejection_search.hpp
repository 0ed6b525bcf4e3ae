#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "common/local_search/item_set.hpp"
#include "common/local_search/packing.hpp"
#include "common/random.hpp"

namespace dlx::detail {

/// Which lacking item a step works on.
enum class Pick {
    any,      ///< Keeps all the holes moving, which is quickest where they need only meet.
    heavier,  ///< Of two, so that a stubborn item outgrows its neighbours before its weight is forgotten.
};

/// Fills a packing. A step picks a lacking item and makes its best move, unless that loses weight. An item that could
/// not be covered at a gain gets heavier, and raised weights are forgotten at random.
template <Packing State>
class EjectionSearch {
public:
    /// An option covers on average `option_size` of the items that must be covered.
    EjectionSearch(State packing, std::size_t items, double option_size, std::uint64_t seed)
        : packing_(std::move(packing)), options_per_item_(1 / option_size), random_(seed), raised_(items) {}

    [[nodiscard]] State& packing() { return packing_; }
    [[nodiscard]] const State& packing() const { return packing_; }

    /// Something must be lacking. The heat is how many items may have a raised weight for each option that the packing
    /// lacks. With too few the search freezes, and with too many it melts.
    void step(double heat, Pick pick = Pick::heavier) {
        const Item item = pick == Pick::heavier ? heavier_of_two() : packing_.lacking().draw(random_);
        if (random_.below(steps_per_random_move) == 0) return packing_.move_at_random(item, random_);
        const Weight gain = packing_.plan(item, random_);
        if (gain > no_move) packing_.move();
        if (gain >= least_change) return;

        if (packing_.weight(item) == base_weight) raised_.insert(item);
        packing_.add_weight(item, weight_step);
        const double holes = static_cast<double>(packing_.lacking().size()) * options_per_item_;
        const auto most_raised = static_cast<std::size_t>(heat * (holes + spare_holes));
        while (raised_.size() > most_raised) forget();
    }

private:
    /// The last few holes may raise as many weights as if there were this many more, or they could not leave a dip.
    static constexpr double spare_holes = 6;
    /// No weight helps an item that needs several options while a wrong one of them is in the way of the others.
    static constexpr std::size_t steps_per_random_move = 1024;

    Item heavier_of_two() {
        const Item one = packing_.lacking().draw(random_);
        const Item other = packing_.lacking().draw(random_);
        return packing_.weight(other) > packing_.weight(one) ? other : one;
    }

    /// Every raised item is as likely as any other. Decay in proportion to weight freezes the search far sooner.
    void forget() {
        const Item item = raised_.draw(random_);
        packing_.add_weight(item, -weight_step);
        if (packing_.weight(item) == base_weight) raised_.erase(item);
    }

    State packing_;
    double options_per_item_;
    Random random_;
    ItemSet raised_;
};

}  // namespace dlx::detail
