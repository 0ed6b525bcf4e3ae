#pragma once

#include <cstddef>
#include <vector>

namespace dlx::sudoku::filling {

/// Removes an element in constant time, by moving the last into its place.
template <class Element>
void remove_at(std::vector<Element>& elements, std::size_t index) {
    elements[index] = elements.back();
    elements.pop_back();
}

}  // namespace dlx::sudoku::filling
