#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "dlx/problem.hpp"

namespace dlx::detail {

/// Numbered lists that never change, in one array.
template <class Entry>
class FlatLists {
public:
    FlatLists() = default;

    /// `each(add)` calls `add(list, entry)` for every entry. It is run twice: to count, and to fill.
    template <class Each>
    FlatLists(std::size_t count, Each each) : starts_(count + 2) {
        each([&](std::size_t list, const Entry&) { ++starts_[list + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        entries_.resize(starts_.back());
        each([&](std::size_t list, const Entry& entry) { entries_[starts_[list + 1]++] = entry; });
    }

    [[nodiscard]] std::span<const Entry> operator[](std::size_t list) const {
        return {entries_.data() + starts_[list], entries_.data() + starts_[list + 1]};
    }
    /// Where a list begins, with all of them end to end.
    [[nodiscard]] std::size_t start_of(std::size_t list) const { return starts_[list]; }
    [[nodiscard]] std::size_t entry_count() const { return entries_.size(); }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
};

/// By item: those of the options that hold it, in the order given.
inline FlatLists<Option> holders_of(const Problem& problem, std::span<const Option> options) {
    return {problem.item_count(), [&](auto add) {
                for (const Option option : options) {
                    for (const Use use : problem.uses(option)) add(index(use.item), option);
                }
            }};
}

}  // namespace dlx::detail
