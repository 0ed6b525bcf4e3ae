#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace dlx::testing {

/// N queens, where a square costs something between 0 and 10 if `costed`.
inline std::string queens(int side, bool costed = false) {
    const auto name = [](char kind, int number) { return kind + std::to_string(number) + " "; };
    std::string text;
    for (int line = 0; line < side; ++line) text += name('r', line) + name('c', line);
    text += "| ";
    for (int line = 0; line < 2 * side - 1; ++line) text += name('a', line) + name('b', line);
    for (int square = 0; square < side * side; ++square) {
        const int row = square / side;
        const int column = square % side;
        text +=
            "\n" + name('r', row) + name('c', column) + name('a', row + column) + name('b', side - 1 - row + column);
        if (costed) text += "|" + std::to_string(square * square % 11);
    }
    return text + "\n";
}

/// The solutions in what `dlx solve` printed, sorted.
inline std::vector<std::string> solutions_in(const std::string& text) {
    std::vector<std::string> solutions;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find("\n\n", start), text.size() - 1);
        solutions.push_back(text.substr(start, end - start));
        start = end + 2;
    }
    std::ranges::sort(solutions);
    return solutions;
}

}  // namespace dlx::testing
