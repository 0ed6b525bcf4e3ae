#include "engine/state.hpp"

#include <algorithm>

namespace dlx::detail {

State::State(const Problem& problem, const Residual& residual, std::span<const Option> chosen, const Tuning& tuning)
    : problem_(problem),
      tuning_(tuning),
      policy_(problem, residual, tuning),
      trail_(chosen.size() + residual.options.size()),
      links_(problem, residual, trail_.data(), static_cast<std::uint32_t>(chosen.size())),
      viable_(links_.drop({})) {
    std::ranges::copy(chosen, trail_.begin());
}

bool State::descend_without(Option option) {
    descend();
    if (drop({&option, 1})) return true;
    undo();
    return false;
}

const Residual& State::residual() {
    residual_.items.clear();
    residual_.options.clear();
    pack_ != nullptr ? pack_->describe(residual_) : links_.describe(residual_);
    return residual_;
}

Node State::node() {
    open_items_.clear();
    for (const Demand& demand : residual().items) {
        if (demand.need > 0) open_items_.push_back(demand.item);
    }
    return {chosen(), open_items_, residual_.options};
}

void State::plan_pack(float expected_moves, float move_cost) {
    if (solved() || (pack_ == nullptr && links_.open_count() > max_blocks * lanes_per_block)) return;
    const auto plan =
        policy_.plan(pack_ != nullptr ? pack_->footprint() : links_.footprint(), expected_moves, move_cost);
    if (!plan) return;

    using Reservation = MemoryPool::Reservation;
    if (move_costs_.size() == packs_.size())
        packs_.push_back({Reservation(*tuning_.memory), Reservation(*tuning_.memory)});
    auto& [rows, rest, pack] = packs_[move_costs_.size()];
    if (!rest.grow_to(plan->other_bytes) || !rows.grow_to(plan->row_bytes)) return;
    if (!pack) pack = std::make_unique<Pack>(problem_, *tuning_.kernel, trail_.data());
    pack->load(residual(), static_cast<std::uint32_t>(chosen().size()), plan->with_rows);
    idle_moves_ = moves();
    idle_ticks_ = pack_ticks() + plan->build_cost;
    pack_ = pack.get();
    move_costs_.push_back(plan->move_cost);
}

void State::unpack() {
    const std::uint64_t total = moves();
    const double total_ticks = pack_ticks();
    move_costs_.pop_back();
    pack_ = move_costs_.empty() ? nullptr : packs_[move_costs_.size() - 1].pack.get();
    idle_moves_ += total - moves();
    idle_ticks_ += total_ticks - pack_ticks();
}

}  // namespace dlx::detail
