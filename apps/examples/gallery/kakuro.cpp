// Kakuro, as kakuro.py describes it, from standard input.
#include <cstddef>
#include <dlx/model.hpp>
#include <string>
#include <vector>

#include "typed.hpp"

namespace {

gallery::Draw state(dlx::Model& model, const gallery::Grid& grid) {
    const std::size_t rows = grid.size(), columns = grid[0].size();
    std::vector<dlx::Variables> digit(rows);
    for (std::size_t r = 0; r < rows; ++r) {
        for (const std::string& word : grid[r])
            digit[r].push_back(word == "." ? model.variable(1, 9) : model.variable({0}));
    }
    const auto add_run = [&](const std::string& clue, std::size_t r, std::size_t c, std::size_t down,
                             std::size_t across) {
        if (clue.empty()) return;
        dlx::Variables run;
        for (r += down, c += across; r < rows && c < columns && grid[r][c] == "."; r += down, c += across)
            run.push_back(digit[r][c]);
        model.all_different(run);
        model.sum(run, std::stoll(clue));
    };
    for (std::size_t r = 0; r < rows; ++r) {
        for (std::size_t c = 0; c < columns; ++c) {
            const std::size_t slash = grid[r][c].find('\\');
            if (slash == std::string::npos) continue;
            add_run(grid[r][c].substr(0, slash), r, c, 1, 0);
            add_run(grid[r][c].substr(slash + 1), r, c, 0, 1);
        }
    }
    return [=](const dlx::Assignment& values) {
        gallery::print(rows, columns, [&](std::size_t r, std::size_t c) {
            return grid[r][c] == "." ? std::to_string(values[index(digit[r][c])]) : "#";
        });
    };
}

}  // namespace

int main() { return gallery::solve(R"(\.|#|\d*\\\d*)", state); }
