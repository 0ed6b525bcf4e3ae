#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace dlx::detail {

/// Numbered lists that never change, in one array.
template <class Entry>
class Lists {
public:
    Lists() = default;

    /// `each(add)` calls `add(list, entry)` for every entry. It is run twice: to count, and to fill.
    template <class Each>
    Lists(std::size_t count, Each each) : starts_(count + 2) {
        each([&](std::size_t list, const Entry&) { ++starts_[list + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        entries_.resize(starts_.back());
        each([&](std::size_t list, const Entry& entry) { entries_[starts_[list + 1]++] = entry; });
    }

    [[nodiscard]] std::span<const Entry> operator[](std::size_t list) const {
        return {entries_.data() + starts_[list], entries_.data() + starts_[list + 1]};
    }
    [[nodiscard]] std::size_t entry_count() const { return entries_.size(); }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
};

}  // namespace dlx::detail
