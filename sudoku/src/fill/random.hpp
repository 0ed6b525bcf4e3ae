#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace dlx::sudoku::filling {

/// SplitMix64. The searches draw several numbers a move, so the standard engines and distributions are too slow, and
/// the latter also differ between libraries.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// `bound` is from 1 to 2³².
    std::uint32_t below(std::size_t bound) { return (next() >> 32) * bound >> 32; }

    template <class Element>
    void shuffle(std::vector<Element>& elements) {
        for (std::size_t size = elements.size(); size > 1; --size) std::swap(elements[size - 1], elements[below(size)]);
    }

private:
    std::uint64_t state_;
};

/// Removes an element in constant time, by moving the last into its place.
template <class Element>
void remove_at(std::vector<Element>& elements, std::size_t index) {
    elements[index] = elements.back();
    elements.pop_back();
}

}  // namespace dlx::sudoku::filling
