#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "dlx/problem.hpp"
#include "engine/links.hpp"
#include "engine/pack.hpp"
#include "engine/packing_policy.hpp"
#include "engine/residual.hpp"
#include "engine/step.hpp"
#include "engine/tuning.hpp"

namespace dlx::detail {

/// The remaining problem at one node of a search, with a stack of levels to return to.
///
/// It is held by dancing links until `repack` finds it small enough for a `Pack`, and then by ever smaller packs.
/// Every operation also makes all forced moves, so that each open item has more options than it needs.
class State {
public:
    /// Starts from `residual`, with `chosen` already in the solution. The tuning must outlive it.
    State(const Problem& problem, const Residual& residual, std::span<const Option> chosen, const Tuning& tuning);

    /// False if forced moves alone show that there is no solution. Nothing else may then be asked.
    [[nodiscard]] bool viable() const { return viable_; }

    /// Goes down a level by a step on a live option. At a dead end it stays where it is and returns false.
    bool apply(Step step) { return step.takes() ? take(step.option()) : descend_without(step.option()); }
    bool take(Option option) { return pack_ != nullptr ? pack_->take(option) : links_.take(option); }
    /// Goes down a level that changes nothing.
    void descend() { pack_ != nullptr ? pack_->descend() : links_.descend(); }
    /// Prepares to take each of these mutually exclusive options in turn, by doing once what all have in common.
    /// If it returns true it has gone down a level, at which only they may be taken and nothing may be asked.
    bool cover(std::span<const Step> rivals) {
        if (pack_ == nullptr) links_.cover(rivals);
        return pack_ == nullptr;
    }
    /// Rules options out at this level, skipping those that are not live. After false, only `undo` is left.
    bool drop(std::span<const Option> options) {
        return pack_ != nullptr ? pack_->drop(options) : links_.drop(options);
    }
    /// The item that was left with too few options, or was held too often, by the step that has just failed.
    [[nodiscard]] Item wiped_out() const { return pack_ != nullptr ? pack_->wiped_out() : links_.wiped_out(); }
    /// Goes back up a level.
    void undo() {
        while (pack_ != nullptr && pack_->at_top()) unpack();
        pack_ != nullptr ? pack_->undo() : links_.undo();
    }

    /// Whether the chosen options are a solution, and the only one here.
    [[nodiscard]] bool solved() const { return pack_ != nullptr ? pack_->solved() : links_.solved(); }
    /// Appends the branches of an unsolved node, for the item with the fewest options to spare or for a given one
    /// of the residual's items. An exact item gives its options; any other gives one option both ways.
    void offer(std::vector<Step>& steps) const { pack_ != nullptr ? pack_->offer(steps) : links_.offer(steps); }
    void offer(Item item, std::vector<Step>& steps) const {
        pack_ != nullptr ? pack_->offer(item, steps) : links_.offer(item, steps);
    }

    /// Calls `visit(item, size)` for each item that is still needed. The size is one more than its options to spare.
    template <class Visit>
    void for_each_open_item(Visit visit) const {
        pack_ != nullptr ? pack_->for_each_open_item(visit) : links_.for_each_open_item(visit);
    }

    /// In the order of choice, so a level's options follow those of the level above.
    [[nodiscard]] std::span<const Option> chosen() const {
        return {trail_.data(), pack_ != nullptr ? pack_->chosen_count() : links_.chosen_count()};
    }
    [[nodiscard]] bool is_live(Option option) const {
        return pack_ != nullptr ? pack_->is_live(option) : links_.is_live(option);
    }
    [[nodiscard]] std::size_t live_count() const {
        return pack_ != nullptr ? pack_->live_count() : links_.live_count();
    }
    /// The items that are still needed; in a pack, only the exact ones.
    [[nodiscard]] std::size_t open_count() const {
        return pack_ != nullptr ? pack_->open_count() : links_.open_count();
    }
    /// Lists what is left, in time proportional to it. The reference lasts until the next call, or `repack`.
    const Residual& residual();
    /// The same as hooks see it.
    Node node();

    /// Options taken so far, forced ones included: the measure of effort.
    [[nodiscard]] std::uint64_t moves() const {
        return idle_moves_ + (pack_ != nullptr ? pack_->moves() : links_.moves());
    }
    /// The same in rough nanoseconds, by the costs that the packing policy goes by.
    [[nodiscard]] double ticks() const { return policy_.links_cost(links_.moves(), links_.hidings()) + pack_ticks(); }
    /// Moves this level into a new pack, if that would pay for itself within so many moves.
    void repack(float expected_moves) {
        const float move_cost =
            pack_ != nullptr ? move_costs_.back() : policy_.links_move_cost(live_count(), links_.open_count());
        if (policy_.may_pay(expected_moves, move_cost, live_count())) plan_pack(expected_moves, move_cost);
    }

    [[nodiscard]] const Links& links() const { return links_; }

private:
    struct Slot {
        MemoryPool::Reservation rows, rest;
        std::unique_ptr<Pack> pack = {};
    };

    bool descend_without(Option option);
    void unpack();
    [[nodiscard]] double pack_ticks() const {
        return idle_ticks_ + (pack_ != nullptr ? move_costs_.back() * static_cast<double>(pack_->moves()) : 0);
    }
    void plan_pack(float expected_moves, float move_cost);

    const Problem& problem_;
    const Tuning& tuning_;
    PackingPolicy policy_;
    std::vector<Option> trail_;
    Links links_;
    bool viable_;

    std::vector<Slot> packs_;        // Kept after use, for their memory.
    std::vector<float> move_costs_;  // One for each pack in use.
    Pack* pack_ = nullptr;
    std::uint64_t idle_moves_ = 0;  // Those of all engines but the current one.
    double idle_ticks_ = 0;         // Those of all packs but the current one, and of building them.
    Residual residual_;
    std::vector<Item> open_items_;
};

}  // namespace dlx::detail
