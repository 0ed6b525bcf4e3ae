#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "dlx/problem.hpp"

namespace dlx::detail {

/// A sparse set of items, from which one can be drawn at random.
class ItemSet {
public:
    explicit ItemSet(std::size_t items) : members_(items), places_(items) {}

    [[nodiscard]] std::span<const Item> items() const { return {members_.data(), size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] Item draw(Random& random) const { return members_[random.below(size_)]; }

    /// The item must be absent.
    void insert(Item item) {
        places_[index(item)] = size_;
        members_[size_++] = item;
    }
    /// The item must be present.
    void erase(Item item) {
        const Item last = members_[--size_];
        members_[places_[index(item)]] = last;
        places_[index(last)] = places_[index(item)];
    }

private:
    std::vector<Item> members_;
    std::vector<std::uint32_t> places_;
    std::size_t size_ = 0;
};

}  // namespace dlx::detail
