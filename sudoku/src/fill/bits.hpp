#pragma once

/// Small things for the inner loops.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace dlx::sudoku::filling {

/// The first member of a bit set from the one that `luck` names on, going round. There must be one.
template <class Set>
int any_of(Set set, std::uint64_t luck) {
    constexpr unsigned size = std::numeric_limits<Set>::digits;
    return (std::countr_zero(std::rotr(set, luck % size)) + luck) % size;
}

/// Removes an element in constant time, by moving the last into its place.
template <class Element>
void remove_at(std::vector<Element>& elements, std::size_t index) {
    elements[index] = elements.back();
    elements.pop_back();
}

/// The bits of a positive float are its logarithm, to within 0.06.
inline float rough_log(float number) {
    constexpr float log_of_two = 0.693F;
    return (std::bit_cast<std::int32_t>(number) - std::bit_cast<std::int32_t>(1.0F)) * (log_of_two / (1 << 23));
}

}  // namespace dlx::sudoku::filling
