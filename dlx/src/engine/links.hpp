#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dlx/problem.hpp"
#include "engine/bit_words.hpp"
#include "engine/footprint.hpp"
#include "engine/residual.hpp"
#include "engine/step.hpp"

namespace dlx::detail {

/// Dancing links: each item heads a ring of its live options. An option leaves its rings when it is hidden, and
/// since its nodes keep their own links, it dances back in when options return in the opposite order.
///
/// `State` documents the operations that both engines share.
class Links {
public:
    /// Chosen options are written to `trail` from index `chosen` on. It must have space for all options.
    Links(const Problem& problem, const Residual& residual, Option* trail, std::uint32_t chosen);

    bool take(Option option);
    void descend() {
        levels_.push_back(
            {static_cast<std::uint32_t>(hidden_.size()), chosen_, static_cast<std::uint32_t>(deferred_.size())});
    }
    void cover(std::span<const Step> rivals);
    bool drop(std::span<const Option> options);
    [[nodiscard]] Item wiped_out() const { return Item{wiped_out_}; }
    void undo();

    [[nodiscard]] bool solved() const { return live_count_ == 0; }
    void offer(std::vector<Step>& steps) const;
    void offer(Item item, std::vector<Step>& steps) const;
    template <class Visit>
    void for_each_open_item(Visit visit) const {
        for (Index item = heads_[root_].next; item != root_; item = heads_[item].next)
            visit(Item{item}, slack_[item] + 1);
    }

    [[nodiscard]] std::uint32_t chosen_count() const { return chosen_; }
    [[nodiscard]] std::uint64_t moves() const { return moves_; }
    [[nodiscard]] bool is_live(Option option) const { return test_bit(live_.data(), index(option)); }
    [[nodiscard]] std::size_t live_count() const { return live_count_; }
    [[nodiscard]] std::size_t open_count() const { return open_count_; }
    void describe(Residual& residual) const;
    [[nodiscard]] Footprint footprint() const;

    /// How often an option has been hidden so far.
    [[nodiscard]] std::uint64_t hidings() const { return unhidings_ + hidden_.size(); }
    /// Whether every ring is whole and as long as its item believes.
    [[nodiscard]] bool consistent() const;

private:
    using Index = std::uint32_t;

    /// Node `i` heads the ring of item `i`. The nodes of each option follow, side by side.
    struct Node {
        Index up, down, item;
        Option option;
    };
    struct Head {
        Index previous, next;  // The ring of open items: those that are held fewer than `low` times.
        std::uint32_t low, high, held;
    };
    struct Level {
        std::uint32_t hidden, chosen, deferred;
    };

    /// Added to the slack of an item that needs nothing, so that it is never forced, wiped out or branched on.
    static constexpr std::int32_t satisfied = 1 << 30;

    void link_option(const Problem& problem, Option option);
    void hide(Option option);
    void unhide(Option option);
    void hold(Index item);
    void release(Index item);
    bool choose(Option option);
    bool propagate();
    [[nodiscard]] Index tightest_item() const;
    [[nodiscard]] std::uint32_t size(Index item) const;
    [[nodiscard]] Demand demand(Index item) const;
    template <class Visit>
    void for_each_item_with_room(Visit visit) const;

    std::vector<Node> nodes_;
    std::vector<Colour> colours_;  // By node.
    std::vector<Index> starts_;    // By option: its first node.
    std::vector<Head> heads_;      // By item, and last the head of the ring of open items.
    Index root_;
    std::vector<std::int32_t> slack_;  // By item: live options beyond those it needs.
    std::vector<Index> roomy_;         // Primary items with `low < high`, which outlive the ring.
    std::vector<Word> live_;
    std::size_t live_count_ = 0;
    std::size_t open_count_ = 0;

    std::vector<Option> hidden_;
    std::vector<Index> urgent_;    // Items whose slack has run out, awaiting `propagate`.
    std::vector<Index> deferred_;  // Those that `cover` made urgent, for each `take` that follows it.
    std::vector<Level> levels_;
    Option* trail_;
    std::uint32_t chosen_;
    std::uint64_t moves_ = 0;
    std::uint64_t unhidings_ = 0;
    bool dead_ = false;
    Index wiped_out_ = 0;
};

}  // namespace dlx::detail
