#include "model/constraints.hpp"

#include <algorithm>

#include "model/combined_sums.hpp"
#include "model/digit_sets.hpp"
#include "model/implied_sums.hpp"
#include "model/model.hpp"

namespace dlx::sudoku {
namespace {

constexpr int most_cells_in_implied_sum = 7;

std::vector<Cells> parts_of(Cells cells, const Model& model) {
    std::ranges::sort(cells);
    std::vector<Cells> parts;
    while (!cells.empty()) cells = without(cells, parts.emplace_back(model.largest_different_part(cells)));
    return parts;
}

void add_equation(Equation equation, const Model& model, Constraints& constraints) {
    if (equation.left.empty()) equation = {equation.right, {}, -equation.excess};
    if (equation.right.empty() && equation.left.size() > 1 && model.are_different(equation.left)) {
        if (auto sets = sets_with_sum(model.candidates(equation.left), equation.excess, equation.left.size())) {
            return constraints.choices.push_back({equation.left, std::move(*sets)});
        }
    }
    constraints.sums.push_back({parts_of(equation.left, model), equation.excess, parts_of(equation.right, model)});
}

}  // namespace

std::optional<Constraints> Model::constraints() const {
    if (!plain_) return std::nullopt;
    Constraints all = *plain_;
    all.groups = groups_;
    for (Cell cell = 0; cell < groups_of_.size(); ++cell) all.candidates.push_back(candidates({cell}));
    for (const Equation& equation : equations_) add_equation(equation, *this, all);
    for (const Equation& equation : implied_sums(equations_, *this, most_cells_in_implied_sum))
        add_equation(equation, *this, all);
    for (SplitSum& sum : combined_sums(equations_, *this)) all.sums.push_back(std::move(sum));
    return all;
}

}  // namespace dlx::sudoku
