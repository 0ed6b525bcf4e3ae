#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace dlx::detail {

/// Union-find: the numbers from 0 up, in sets that are each named by their least member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t size = 0) : parents_(size) { separate(); }

    void separate() { std::iota(parents_.begin(), parents_.end(), 0); }
    std::uint32_t least(std::uint32_t point) {
        while (parents_[point] != point) point = parents_[point] = parents_[parents_[point]];
        return point;
    }
    /// False if they were in one set already.
    bool unite(std::uint32_t one, std::uint32_t other) {
        one = least(one);
        other = least(other);
        parents_[std::max(one, other)] = std::min(one, other);
        return one != other;
    }
    /// By least member; 0 for the others.
    std::vector<std::uint32_t> sizes() {
        std::vector<std::uint32_t> sizes(parents_.size());
        for (std::uint32_t point = 0; point < sizes.size(); ++point) ++sizes[least(point)];
        return sizes;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace dlx::detail
