#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "optimise/brancher.hpp"
#include "optimise/campaign.hpp"
#include "optimise/pricer.hpp"
#include "optimise/thrift.hpp"
#include "search/search.hpp"

namespace dlx::detail {

/// The question behind `best`: branch and bound.
class Optimising : public BasicQuestion {
public:
    explicit Optimising(const Campaign& campaign);

    void begin(Tree& tree);
    Verdict enter(Tree& tree);
    bool admit(Tree& tree, Step step);
    void leave(Tree& tree);
    void solution(Tree& tree);
    [[nodiscard]] Tally tally() const { return {improvements_}; }

private:
    /// A node on the path. Those on the way down to a task have none, and the root stands in for them.
    struct Visit {
        std::size_t depth = 0;
        std::size_t chosen = 0;
        Weight spent = 0;
        /// The nearest pricing at or above the node, and the surcharges of the options chosen since.
        const Pricing* pricing = nullptr;
        double surcharge = 0;
        /// Whether that pricing is the node's own, and then the item that it chose to branch on.
        bool priced = false;
        std::optional<Item> item = {};
        /// Whether the path so far agrees with a relaxed solution that takes whole options only.
        bool on_plan = false;
    };
    /// What a pricing says about one option.
    struct Advice {
        double surcharge;
        double share;
    };

    Visit& arrive(Tree& tree);
    void consult(const Pricing& pricing);
    [[nodiscard]] double spare(const Visit& visit) const;
    bool worth_pricing(Tree& tree, const Visit& visit);
    bool price(Tree& tree, Visit& visit);
    bool price_once(State& state, Visit& visit);
    void keep_pricing(Visit& visit);
    void forget_latest_pricing();
    void offer_branches(Tree& tree, Visit& visit);
    void settle_trial(double bound);

    Campaign campaign_;
    Narrower narrower_;
    Pricer pricer_;
    Brancher brancher_;
    Thrift thrift_;

    std::vector<Visit> path_;
    /// The first `pricings_in_use_` belong to nodes on the path. The rest are kept for their memory.
    std::deque<Pricing> pricings_;
    std::size_t pricings_in_use_ = 0;
    std::size_t size_in_use_ = 0;
    /// Some tens of megabytes. Past it, each new pricing takes the place of the one before.
    std::size_t max_size_in_use_;
    Pricing scratch_;
    const Pricing* consulted_ = nullptr;
    std::vector<Advice> advice_;  // By option, from `consulted_`.
    std::vector<Option> doomed_;

    /// The branch being followed: whether it keeps to the plan, and what the brancher is waiting to learn of it.
    bool step_on_plan_ = false;
    struct Trial {
        Item item;
        double bound_before;
    };
    std::optional<Trial> trial_;
    std::uint64_t improvements_ = 0;
};

}  // namespace dlx::detail
