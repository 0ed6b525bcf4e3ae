#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "problem/disjoint_sets.hpp"
#include "symmetry/graph.hpp"

namespace dlx::detail {

/// The orbits of a group on its first `size` points, which it must keep among themselves.
struct Orbits : DisjointSets {
    explicit Orbits(std::size_t size = 0, std::span<const Permutation> generators = {}) : DisjointSets(size) {
        for (const Permutation& image : generators) {
            for (std::uint32_t point = 0; point < size; ++point) unite(point, image[point]);
        }
    }
};

}  // namespace dlx::detail
