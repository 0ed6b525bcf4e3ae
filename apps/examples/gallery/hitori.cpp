// Hitori, as hitori.py describes it, from standard input.
#include <cstddef>
#include <dlx/model.hpp>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "typed.hpp"

namespace {

gallery::Draw state(dlx::Model& model, const gallery::Grid& grid) {
    const std::size_t rows = grid.size(), columns = grid[0].size();
    // The cells that have each number, in each row and then each column.
    std::map<std::pair<std::size_t, std::string>, dlx::Variables> alike;
    dlx::Variables kept;
    std::vector<dlx::Edge> neighbours;
    for (std::size_t cell = 0; cell < rows * columns; ++cell) {
        const std::size_t r = cell / columns, c = cell % columns;
        kept.push_back(model.variable(0, 1));
        for (const std::size_t line : {r, rows + c}) alike[{line, grid[r][c]}].push_back(kept[cell]);
        if (r > 0) neighbours.push_back({cell - columns, cell});
        if (c > 0) neighbours.push_back({cell - 1, cell});
    }
    for (const auto& [key, same] : alike) model.sum(same, {0, 1});
    for (const dlx::Edge& pair : neighbours) model.sum({kept[pair.one], kept[pair.other]}, {1, 2});
    model.connected(kept, neighbours);
    for (std::size_t cell = 0; cell < kept.size(); ++cell) {
        const std::size_t r = cell / columns, c = cell % columns;
        const bool is_repeated = alike[{r, grid[r][c]}].size() > 1 || alike[{rows + c, grid[r][c]}].size() > 1;
        if (!is_repeated) model.sum({kept[cell]}, 1);
    }
    return [=](const dlx::Assignment& values) {
        gallery::print(rows, columns, [&](std::size_t r, std::size_t c) {
            return values[index(kept[r * columns + c])] == 1 ? grid[r][c] : "#";
        });
    };
}

}  // namespace

int main() { return gallery::solve(R"(0|[1-9]\d*)", state); }
