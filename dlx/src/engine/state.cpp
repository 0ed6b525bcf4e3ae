#include "engine/state.hpp"

#include <algorithm>

namespace dlx::detail {
namespace {

constexpr std::size_t max_table_bytes = std::size_t{16} << 20;

std::size_t table_bytes(const Footprint& size) { return size.options() * size.planes() * sizeof(Plane); }

bool fits(const Footprint& size) {
    return size.lanes() <= max_blocks * lanes_per_block && table_bytes(size) <= max_table_bytes &&
           size.counted() * size.options() * sizeof(Demand) <= max_table_bytes;
}

// The costs below are rough nanoseconds. They only rank the choices, and no clock is read, so runs repeat exactly.

double cost_of_pack_move(const Footprint& size) {
    constexpr std::size_t cache_bytes = 400 << 10;
    const double per_plane = table_bytes(size) > cache_bytes ? 2 : 1;
    return 12 + per_plane * size.planes() + size.counted() * (2 + words_for(size.options()) / 2.0);
}

double cost_of_links_move(const Footprint& size, double length) {
    const double mean_size = static_cast<double>(size.uses()) / (size.lanes() + size.counted());
    return 40 + 2 * length * length * mean_size + size.lanes() / 8.0;
}

double cost_of_packing(const Footprint& size, double length) {
    return 600 + size.options() * (15 + length * (8 + 1.5 * length + 0.5 * size.planes()));
}

}  // namespace

State::State(const Problem& problem, const Residual& residual, std::span<const Option> chosen, const Tuning& tuning)
    : problem_(problem),
      tuning_(tuning),
      trail_(chosen.size() + residual.options.size()),
      links_(problem, residual, trail_.data(), static_cast<std::uint32_t>(chosen.size())),
      viable_(links_.drop({})) {
    std::ranges::copy(chosen, trail_.begin());
    std::size_t uses = 0;
    for (const Option option : residual.options) uses += problem.uses(option).size();
    if (uses > 0) mean_length_ = static_cast<double>(uses) / residual.options.size();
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

bool State::pays(const Footprint& next, double expected_moves) const {
    if (tuning_.eager || (pack_ == nullptr && tuning_.engine == Engine::bits)) return true;
    const double now = pack_ != nullptr ? cost_of_pack_move(pack_->loaded()) : cost_of_links_move(next, mean_length_);
    const double then = cost_of_pack_move(next);
    // A small gain is better left to a deeper node, where there is less to pack.
    return then < 0.8 * now && expected_moves * (now - then) > 2 * cost_of_packing(next, mean_length_);
}

void State::repack(double expected_moves) {
    if (tuning_.engine == Engine::links || solved()) return;
    if (pack_ == nullptr && links_.open_count() > max_blocks * lanes_per_block) return;
    const Footprint next = pack_ != nullptr ? pack_->footprint() : links_.footprint();
    if (!fits(next) || !pays(next, expected_moves)) return;

    if (packs_in_use_ == packs_.size()) {
        packs_.push_back(std::make_unique<Pack>(problem_, *tuning_.kernel, trail_.data()));
    }
    Pack& pack = *packs_[packs_in_use_];
    pack.load(residual(), static_cast<std::uint32_t>(chosen().size()));
    idle_moves_ = moves();
    pack_ = &pack;
    ++packs_in_use_;
}

void State::unpack() {
    const std::uint64_t total = moves();
    pack_ = --packs_in_use_ == 0 ? nullptr : packs_[packs_in_use_ - 1].get();
    idle_moves_ += total - moves();
}

}  // namespace dlx::detail
