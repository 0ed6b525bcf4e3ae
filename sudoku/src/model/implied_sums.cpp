#include "model/implied_sums.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

namespace dlx::sudoku {
namespace {

/// The houses, and the runs of rows and of columns.
std::vector<Cells> areas_of(const Model& model) {
    const int side = model.side();
    std::vector<Cells> areas;
    for (const Cells& group : model.groups()) {
        if (std::ssize(group) == side) areas.push_back(group);
    }
    for (int first = 0; first < side; ++first) {
        Cells rows;
        Cells columns;
        for (int last = first; last < side; ++last) {
            for (int at = 0; at < side; ++at) {
                rows.push_back(last * side + at);
                columns.push_back(at * side + last);
            }
            if (last > first) areas.insert(areas.end(), {rows, columns});
        }
    }
    return areas;
}

/// The area's sum, less each cage that makes its equation shorter.
Equation leftover(const Cells& area, const std::vector<const Equation*>& cages, int side) {
    Equation equation{.left = {}, .excess = static_cast<int>(area.size()) / side * triangle(side)};
    std::vector<int> weights(static_cast<std::size_t>(side) * side);
    for (const Cell cell : area) weights[cell] = 1;
    for (const Equation* cage : cages) {
        const auto inside = std::ranges::count_if(cage->left, [&](Cell cell) { return weights[cell] > 0; });
        if (2 * inside <= std::ssize(cage->left)) continue;
        for (const Cell cell : cage->left) --weights[cell];
        equation.excess -= cage->excess;
    }
    for (Cell cell = 0; cell < weights.size(); ++cell) {
        Cells& cells = weights[cell] > 0 ? equation.left : equation.right;
        cells.insert(cells.end(), std::abs(weights[cell]), cell);
    }
    if (equation.left < equation.right) return {equation.right, equation.left, -equation.excess};
    return equation;
}

}  // namespace

std::vector<Equation> implied_sums(const std::vector<Equation>& equations, const Model& model, int most_cells) {
    std::vector<const Equation*> cages;
    for (const Equation& equation : equations) {
        if (equation.right.empty()) cages.push_back(&equation);
    }
    std::vector<Equation> implied;
    if (cages.empty()) return implied;
    std::set<std::pair<Cells, Cells>> seen;
    for (const Cells& area : areas_of(model)) {
        Equation equation = leftover(area, cages, model.side());
        const int size = static_cast<int>(equation.left.size() + equation.right.size());
        const bool is_cage = equation.right.empty() && size < model.side() && model.are_different(equation.left);
        if (!is_cage && size > most_cells) continue;
        if (seen.emplace(equation.left, equation.right).second) implied.push_back(std::move(equation));
    }
    return implied;
}

}  // namespace dlx::sudoku
