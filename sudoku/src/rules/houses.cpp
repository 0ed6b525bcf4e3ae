#include "rules/houses.hpp"

#include <algorithm>
#include <utility>

#include "rules/kinds.hpp"

namespace dlx::sudoku {

struct Houses::Overlap {
    std::vector<Cells> members;
    std::vector<List> of_cells;
};

Houses::Houses(Shape shape, std::span<const Digit> regions, bool has_diagonals)
    : shape_(shape),
      regions_(regions),
      has_diagonals_(has_diagonals),
      count_(3 * shape.side() + (has_diagonals ? 2 : 0)),
      firsts_{0, shape.side(), 2 * shape.side(), 3 * shape.side()} {
    if (!shape.is_overlapping()) return;
    const rules::Board board{shape};
    const int digits = shape.digit_count();
    Overlap overlap{{}, std::vector<List>(shape.cell_count())};
    count_ = 0;
    for (int next_sort = 1; const int height : {1, digits, shape.box_height()}) {
        const int width = digits / height;
        for (const auto [top, left] : shape.corners()) {
            for (int at = 0; at < digits; ++at) {
                const Cells cells = board.block(top + at / height * height, left + at % height * width, height, width);
                if (std::ranges::count(overlap.members, cells) != 0) continue;
                for (const Cell cell : overlap.members.emplace_back(cells)) overlap.of_cells[cell].add(count_);
                ++count_;
            }
        }
        firsts_[next_sort++] = count_;
    }
    overlap_ = std::make_shared<const Overlap>(std::move(overlap));
}

Houses::List Houses::of(std::size_t cell) const {
    if (overlap_) return overlap_->of_cells[cell];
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

int Houses::sort(int house) const {
    return static_cast<int>(std::ranges::upper_bound(firsts_, house) - firsts_.begin()) - 1;
}

std::string_view Houses::kind(int house) const {
    return std::array{"row", "column", regions_.empty() ? "box" : "region", "diagonal"}[sort(house)];
}

int Houses::number(int house) const { return house - firsts_[sort(house)] + 1; }

std::string Houses::name(int house) const {
    if (kind(house) == "diagonal") return number(house) == 1 ? "the falling diagonal" : "the rising diagonal";
    if (!overlap_) return std::string(kind(house)) + ' ' + std::to_string(number(house));
    return "the " + std::string(kind(house)) + " from " + rules::cell_name(overlap_->members[house].front(), shape_);
}

}  // namespace dlx::sudoku
