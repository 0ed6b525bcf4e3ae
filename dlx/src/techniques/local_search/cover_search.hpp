#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/local_search/item_set.hpp"
#include "common/random.hpp"
#include "dlx/search.hpp"
#include "dlx/technique.hpp"
#include "techniques/local_search/candidates.hpp"

namespace dlx::detail {

/// Row-weighting local search for set covering.
///
/// It holds a choice of options that is just too cheap to be a known cover. Each step adds the best option for an item
/// that is lacking, and drops the least useful ones until the choice is cheap enough again. Items that stay lacking
/// gain weight, which leads it out of local optima.
class CoverSearch {
public:
    /// All items must be primary, be needed, and have enough options. Their upper limits are ignored. The `costs`, by
    /// option, are positive. The problem must outlive it.
    CoverSearch(const Problem& problem, const std::vector<Cost>& costs, std::uint64_t seed);

    /// Goes on for about so many ticks. Returns the cheapest cover that it came by, among those that cost at most
    /// `limit` and less than any that it returned before.
    std::optional<Solution> advance(Ticks ticks, Cost limit);

    [[nodiscard]] Ticks ticks() const { return ticks_; }

private:
    struct ItemState {
        /// How many more chosen options hold it than it needs.
        std::int64_t surplus;
        std::int64_t weight = 1;
        /// The XOR of those options, which names a sole one.
        std::uint32_t holders = 0;
    };
    struct OptionState {
        /// The weight of the items that it would help to cover, or if chosen, that would be lacking without it.
        std::int64_t score = 0;
        /// The step at which it was last added or dropped. Among equals the oldest goes first.
        std::uint64_t moved = 0;
        float cheapness = 1;
        bool is_chosen = false;
        /// Whether nothing around it has changed since it was dropped.
        bool is_tabu = false;

        [[nodiscard]] float worth() const { return static_cast<float>(score) * cheapness; }
    };

    void step();
    void add_best_for(Item item);
    void drop_least_useful(std::size_t among);
    void shift_scores(Item item, Option mover, bool chosen, std::int64_t change);
    void raise_weights();

    const Problem& problem_;
    std::vector<Cost> costs_;
    Candidates candidates_;
    Random random_;
    std::vector<ItemState> items_;
    std::vector<OptionState> options_;
    ItemSet lacking_;
    Solution chosen_;
    Cost cost_ = 0;
    Cost limit_ = max_total_cost;
    std::uint64_t steps_ = 0;
    Ticks ticks_ = 0;
};

}  // namespace dlx::detail
