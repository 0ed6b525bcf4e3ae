#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "common/random.hpp"
#include "local_search/item_set.hpp"
#include "local_search/packing.hpp"
#include "schedule/technique.hpp"

namespace dlx::detail {

/// How many items may have a raised weight for each option that the packing lacks. With too few the search freezes, and
/// with too many it melts. The best value depends on the problem, so it is annealed over and over, each time slower.
class Heat {
public:
    explicit Heat(std::size_t items) : period_(first_steps_per_item * static_cast<double>(items)) {}

    /// The value for one more step.
    double next() {
        if (steps_++ % steps_per_reading == 0) {
            if (static_cast<double>(steps_) > period_) {
                steps_ = 1;
                period_ *= slowing;
            }
            value_ = hot * std::pow(cold / hot, static_cast<double>(steps_) / period_);
        }
        return value_;
    }

private:
    static constexpr double hot = 2;
    static constexpr double cold = 0.65;
    static constexpr double first_steps_per_item = 30;
    static constexpr double slowing = 1.3;
    static constexpr std::uint64_t steps_per_reading = 64;

    double period_;
    std::uint64_t steps_ = 0;
    double value_ = hot;
};

/// Fills a packing. A step picks a lacking item and makes its best move, unless that loses weight. An item that could
/// not be covered at a gain gets heavier, and raised weights are forgotten at random.
template <Packing State>
class EjectionSearch {
public:
    /// An option covers on average `option_size` of the items that must be covered.
    EjectionSearch(State packing, std::size_t items, double option_size, std::uint64_t seed)
        : packing_(std::move(packing)),
          options_per_item_(1 / option_size),
          random_(seed),
          heat_(packing_.lacking().size()),
          raised_(items) {}

    /// Goes on for about so many ticks, and returns whether nothing is lacking.
    bool run(Ticks ticks) {
        const Ticks start = packing_.ticks();
        while (!packing_.lacking().empty() && packing_.ticks() - start < ticks) step();
        return packing_.lacking().empty();
    }

    [[nodiscard]] State& packing() { return packing_; }

private:
    /// The last few holes may raise as many weights as if there were this many more, or they could not leave a dip.
    static constexpr double spare_holes = 6;
    /// No weight helps an item that needs several options while a wrong one of them is in the way of the others.
    static constexpr std::size_t steps_per_random_move = 1024;

    void step() {
        const double heat = heat_.next();
        const Item item = pick();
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

    /// The heavier of two, so that a stubborn item outgrows its neighbours before its weight is forgotten.
    Item pick() {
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
    Heat heat_;
    ItemSet raised_;
};

}  // namespace dlx::detail
