#include "rules/rulebook.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "grid/checks.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku {
namespace {

std::span<const Digit> checked_regions(const std::optional<Grid>& regions, int side) {
    if (!regions) return {};
    if (regions->side() != side) {
        throw Error("the regions are for a grid of side " + std::to_string(regions->side()) + ", not " +
                    std::to_string(side));
    }
    std::vector<int> sizes(side + 1);
    for (const Digit region : regions->cells()) {
        if (region >= 1 && region <= side) ++sizes[region];
    }
    if (std::ranges::count(sizes, side) != side) {
        throw Error("there must be " + std::to_string(side) + " regions of as many cells");
    }
    return regions->cells();
}

std::span<const Rule> both_diagonals() {
    static const std::array<Rule, 2> both{{{"diagonal", {1}}, {"diagonal", {-1}}}};
    return both;
}

}  // namespace

Rulebook::Rulebook(Shape shape, const Variant& variant)
    : board_{shape, variant.rules, checked_regions(variant.regions, shape.side())},
      houses_(shape, board_.regions, variant.diagonals),
      diagonals_(variant.diagonals ? both_diagonals() : std::span<const Rule>()),
      eliminated_(variant.eliminated) {
    if (shape.is_overlapping() && (variant.regions || variant.diagonals))
        throw Error("grids that overlap take no regions or diagonals; state each as an all-different");
    check_placements(eliminated_, shape);
    for (const Rule& rule : rules()) rules::validate(rule, board_);
}

std::vector<Rule> Rulebook::all_rules() const {
    std::vector<Rule> all;
    if (!board_.regions.empty()) all.push_back({"jigsaw", {board_.regions.begin(), board_.regions.end()}});
    all.insert(all.end(), diagonals_.begin(), diagonals_.end());
    all.insert(all.end(), rules().begin(), rules().end());
    return all;
}

CheckedPuzzle::CheckedPuzzle(const Grid& grid, const Variant& variant) : Rulebook(grid.shape(), variant), grid_(&grid) {
    check_digits(grid);
}

}  // namespace dlx::sudoku
