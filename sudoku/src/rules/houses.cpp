#include "rules/houses.hpp"

namespace dlx::sudoku {

Houses::List Houses::of(std::size_t cell) const {
    const int side = shape_.side();
    const int row = static_cast<int>(cell) / side;
    const int column = static_cast<int>(cell) % side;
    List houses;
    houses.add(row);
    houses.add(side + column);
    houses.add(2 * side + (regions_.empty() ? shape_.box(row, column) : regions_[cell] - 1));
    if (has_diagonals_ && row == column) houses.add(3 * side);
    if (has_diagonals_ && row + column == side - 1) houses.add(3 * side + 1);
    return houses;
}

std::vector<Cells> Houses::members() const {
    std::vector<Cells> members(count());
    for (Cell cell = 0; cell < shape_.cell_count(); ++cell) {
        for (const int house : of(cell)) members[house].push_back(cell);
    }
    return members;
}

std::string_view Houses::kind(int house) const {
    const std::array<std::string_view, 3> kinds{"row", "column", regions_.empty() ? "box" : "region"};
    return house < 3 * shape_.side() ? kinds[house / shape_.side()] : "diagonal";
}

}  // namespace dlx::sudoku
