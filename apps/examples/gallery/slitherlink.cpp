// Slitherlink, as slitherlink.py describes it, from standard input. It prints `#` for a cell inside the loop.
#include <cstddef>
#include <dlx/model.hpp>
#include <string>
#include <vector>

#include "typed.hpp"

namespace {

gallery::Draw state(dlx::Model& model, const gallery::Grid& grid) {
    const std::size_t rows = grid.size(), columns = grid[0].size(), width = columns + 1;
    // By corner, row after row: the sides that lead right and down from it.
    dlx::Variables right((rows + 1) * width), down(right.size());
    std::vector<dlx::Edge> sides;
    for (std::size_t at = 0; at < right.size(); ++at) {
        if (at % width < columns) sides.push_back({at, at + 1, right[at] = model.variable(0, 1)});
        if (at / width < rows) sides.push_back({at, at + width, down[at] = model.variable(0, 1)});
    }
    model.loop(sides);
    for (std::size_t r = 0; r < rows; ++r) {
        for (std::size_t c = 0, at = r * width; c < columns; ++c, ++at) {
            if (grid[r][c] != ".")
                model.sum({right[at], down[at], right[at + width], down[at + 1]}, std::stoi(grid[r][c]));
        }
    }
    return [=](const dlx::Assignment& values) {
        bool is_inside = false;
        gallery::print(rows, columns, [&](std::size_t r, std::size_t c) {
            is_inside = (c > 0 && is_inside) != (values[index(down[r * width + c])] == 1);
            return is_inside ? "#" : ".";
        });
    };
}

}  // namespace

int main() { return gallery::solve("[.0-4]", state); }
