#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace dlx::modelling {

/// Union-find over the points of a graph.
class Pieces {
public:
    explicit Pieces(std::size_t points) : parents_(points) { clear(); }

    void clear() { std::iota(parents_.begin(), parents_.end(), 0); }
    /// The point that stands for its piece.
    std::uint32_t of(std::uint32_t point) {
        while (parents_[point] != point) point = parents_[point] = parents_[parents_[point]];
        return point;
    }
    /// False if they were in one piece already.
    bool join(std::uint32_t one, std::uint32_t other) {
        one = of(one);
        other = of(other);
        parents_[other] = one;
        return one != other;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace dlx::modelling
