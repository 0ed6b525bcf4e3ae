// What the gallery's C++ programs share: reading a grid, and printing its answer.
#pragma once

#include <cstddef>
#include <dlx/model.hpp>
#include <exception>
#include <functional>
#include <iostream>
#include <iterator>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace gallery {

using Grid = std::vector<std::vector<std::string>>;
using Draw = std::function<void(const dlx::Assignment&)>;

/// A rectangle of words, each of which must match the pattern.
inline Grid read_grid(std::istream& in, const std::string& pattern) {
    constexpr std::size_t longest_word = 16;
    const std::regex form(pattern);
    Grid grid;
    std::string line;
    for (int number = 1; std::getline(in, line); ++number) {
        const auto fail = [&](const std::string& cause) {
            throw std::runtime_error("line " + std::to_string(number) + ": " + cause);
        };
        std::istringstream words(number == 1 && line.starts_with("\xEF\xBB\xBF") ? line.substr(3) : line);
        std::vector<std::string> row(std::istream_iterator<std::string>(words), {});
        for (const std::string& word : row) {
            if (word.size() > longest_word || !std::regex_match(word, form))
                fail("each cell must be of the form " + pattern);
        }
        if (row.empty()) continue;
        if (!grid.empty() && row.size() != grid[0].size()) fail("this row is not as long as the first");
        grid.push_back(std::move(row));
    }
    if (grid.empty()) throw std::runtime_error("there is no grid on standard input");
    return grid;
}

/// Prints a solution and whether it is the only one. `state` builds the model, and returns a way to draw a solution.
inline int solve(const std::string& pattern, const std::function<Draw(dlx::Model&, const Grid&)>& state) try {
    const Grid grid = read_grid(std::cin, pattern);
    dlx::Model model;
    const Draw draw = state(model, grid);
    dlx::Assignments found = dlx::solutions(model);
    const auto first = found.next();
    if (!first) throw std::runtime_error("There is no solution. " + dlx::why(model).explanation);
    draw(*first);
    std::cout << (found.next() ? "There are other solutions.\n" : "The solution is unique.\n");
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

/// Prints `word(row, column)` for each cell.
inline void print(std::size_t rows, std::size_t columns,
                  const std::function<std::string(std::size_t, std::size_t)>& word) {
    for (std::size_t r = 0; r < rows; ++r) {
        for (std::size_t c = 0; c < columns; ++c) std::cout << word(r, c) << (c + 1 < columns ? ' ' : '\n');
    }
}

}  // namespace gallery
