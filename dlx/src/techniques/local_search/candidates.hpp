#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "dlx/problem.hpp"
#include "dlx/technique.hpp"
#include "problem/lists.hpp"

namespace dlx::detail {

/// The options of each item, but for those that are forbidden or cover nothing that must be covered.
class Candidates {
public:
    explicit Candidates(const Problem& problem);

    /// The length of all the lists, which lie end to end, and where the item's begins.
    [[nodiscard]] std::size_t size() const { return holders_.entry_count(); }
    [[nodiscard]] std::size_t start_of(Item item) const { return holders_.start_of(index(item)); }
    [[nodiscard]] std::span<const Option> of(Item item) const { return holders_[index(item)]; }

    /// Offers the item's options to `is_enough` until it returns true. They start from a random one, which breaks
    /// ties, and only a window of a very long list is offered, which keeps every step short.
    template <class Visitor>
    void scan(Item item, Random& random, Visitor is_enough) const {
        const std::span options = of(item);
        const auto count = static_cast<std::uint32_t>(options.size());
        std::uint32_t at = random.below(count);
        for (std::uint32_t left = std::min(count, window); left > 0 && !is_enough(options[at]); --left) {
            at = at + 1 == count ? 0 : at + 1;
        }
    }

    /// What it costs to reach an option's items, which rises as the problem outgrows the caches.
    [[nodiscard]] Ticks ticks_per_option() const { return 5 + std::min<Ticks>(holders_.entry_count() / 4000, 180); }

private:
    static constexpr std::uint32_t window = 4096;

    FlatLists<Option> holders_;
};

}  // namespace dlx::detail
