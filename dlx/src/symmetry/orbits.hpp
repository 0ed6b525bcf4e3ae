#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "symmetry/graph.hpp"

namespace dlx::detail {

/// The numbers from 0 up, in disjoint sets that are each named by their least member.
class Orbits {
public:
    explicit Orbits(std::size_t size = 0) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }
    /// The orbits of a group on its first `size` points, which it must keep among themselves.
    Orbits(std::size_t size, std::span<const Permutation> generators) : Orbits(size) {
        for (const Permutation& image : generators) {
            for (std::uint32_t point = 0; point < size; ++point) unite(point, image[point]);
        }
    }

    std::uint32_t least(std::uint32_t point) {
        while (parents_[point] != point) point = parents_[point] = parents_[parents_[point]];
        return point;
    }
    void unite(std::uint32_t one, std::uint32_t other) {
        one = least(one);
        other = least(other);
        parents_[std::max(one, other)] = std::min(one, other);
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
