#include "rules/houses.hpp"

#include <string>
#include <vector>

#include "grid/checks.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku {
namespace {

void check_regions(const Grid& regions, int side) {
    if (regions.side() != side) {
        throw Error("the regions are for a grid of side " + std::to_string(regions.side()) + ", not " +
                    std::to_string(side));
    }
    std::vector<int> sizes(side + 1);
    for (const Digit region : regions.cells()) {
        if (region == 0 || region > side || ++sizes[region] > side) {
            throw Error("there must be " + std::to_string(side) + " regions of as many cells");
        }
    }
}

}  // namespace

Houses::Houses(Shape shape, const Variant& variant) : shape_(shape), variant_(variant) {
    if (variant.regions) check_regions(*variant.regions, shape.side());
    check_placements(variant.eliminated, shape);
    for (const Rule& rule : variant.rules) rules::validate(rule, {shape, variant});
}

Houses::List Houses::of(std::size_t cell) const {
    const int side = shape_.side();
    const int row = static_cast<int>(cell) / side;
    const int column = static_cast<int>(cell) % side;
    List houses;
    houses.add(row);
    houses.add(side + column);
    houses.add(2 * side + (variant_.regions ? variant_.regions->cells()[cell] - 1 : shape_.box(row, column)));
    if (variant_.diagonals && row == column) houses.add(3 * side);
    if (variant_.diagonals && row + column == side - 1) houses.add(3 * side + 1);
    return houses;
}

std::string_view Houses::kind(int house) const {
    const std::array<std::string_view, 3> kinds{"row", "column", variant_.regions ? "region" : "box"};
    return house < 3 * shape_.side() ? kinds[house / shape_.side()] : "diagonal";
}

}  // namespace dlx::sudoku
