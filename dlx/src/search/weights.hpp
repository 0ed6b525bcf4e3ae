#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/state.hpp"

namespace dlx::detail {

/// Branching that learns, known as dom/wdeg: an item weighs one more for each time that it was wiped out, and the best
/// item has the least size for its weight.
///
/// That pays where a search thrashes, failing on the same few items while it branches on others. Where failures are
/// spread evenly it only adds noise, so at first the weights watch samples of them.
class Weights {
public:
    /// If `eager`, they come into use at the first failure.
    Weights(std::size_t items, bool eager) : items_(items), eager_(eager), until_next_(eager ? 1 : patience) {}

    [[nodiscard]] bool in_use() const { return in_use_; }
    void start_using();
    void never_use() { until_next_ = UINT64_MAX; }

    /// After a failed step.
    void note_failure(const State& state) {
        if (--until_next_ == 0) [[unlikely]]
            learn(state);
    }
    /// Nothing if no item is needed any more.
    std::optional<Item> choose(const State& state);
    /// Over all choices.
    [[nodiscard]] std::uint64_t items_compared() const { return items_compared_; }

private:
    /// In failures. A shorter search is over before the weights have learned enough.
    static constexpr std::uint64_t patience = 1 << 14;

    void learn(const State& state);
    void judge_sample();

    std::size_t items_;
    bool eager_;
    bool in_use_ = false;
    std::vector<float> weights_;
    std::uint64_t items_compared_ = 0;

    std::uint64_t until_next_;  // The failures to the next one that is looked at.
    std::vector<Item> sample_;
    std::uint64_t open_items_ = 0;  // Summed over the sample.
    unsigned samples_ = 0;
    double thrashing_ = 0;  // Summed over the samples.
};

}  // namespace dlx::detail
