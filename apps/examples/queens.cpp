// Places eight queens on a chessboard so that none attacks another.
#include <dlx/search.hpp>
#include <iostream>
#include <string>
#include <vector>

int main() {
    constexpr int n = 8;
    dlx::Problem problem;

    // Each row and column holds exactly one queen, and each diagonal at most one.
    std::vector<dlx::Item> rows, columns, rising, falling;
    for (int i = 0; i < n; ++i) {
        rows.push_back(problem.add_primary());
        columns.push_back(problem.add_primary());
    }
    for (int i = 0; i < 2 * n - 1; ++i) {
        rising.push_back(problem.add_secondary());
        falling.push_back(problem.add_secondary());
    }
    // Options are numbered as they are added, so the square in row r and column c is option r * n + c.
    for (int r = 0; r < n; ++r) {
        for (int c = 0; c < n; ++c) problem.add_option({rows[r], columns[c], rising[r + c], falling[r - c + n - 1]});
    }
    std::cout << dlx::count(problem).count << " solutions. With queens on a8, e7 and h6:\n";

    dlx::Settings given;
    given.forced = {dlx::Option{0}, dlx::Option{n + 4}, dlx::Option{2 * n + 7}};
    for (const dlx::Option square : dlx::first(problem, given).solution) {
        std::string row(n, '.');
        row[dlx::index(square) % n] = 'Q';
        std::cout << row << '\n';
    }
}
