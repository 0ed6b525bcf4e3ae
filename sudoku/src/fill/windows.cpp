#include "fill/windows.hpp"

#include <algorithm>
#include <vector>

#include "dlx/search.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "fill/tally.hpp"

namespace dlx::sudoku::filling {
namespace {

constexpr std::size_t window_cells = 16;
constexpr std::size_t window_digits = 3;
constexpr std::uint64_t window_nodes = 200;

/// What setting up a window, and searching a node, are worth in moves of a local search.
constexpr int moves_per_window = 1000;
constexpr int moves_per_node = 20;

class Windows {
public:
    Windows(const Grid& givens, Grid& grid, Random& random)
        : givens_(givens), grid_(grid), tally_(grid), random_(random) {}

    [[nodiscard]] std::size_t penalty() const { return tally_.repeats(); }

    [[nodiscard]] std::vector<Cell> clashing_cells() const {
        std::vector<Cell> cells;
        for (int row = 0; row < grid_.side(); ++row) {
            for (int column = 0; column < grid_.side(); ++column) {
                if (givens_.at(row, column) == 0 && clashes({row, column})) cells.push_back({row, column});
            }
        }
        return cells;
    }

    void resolve(Cell centre, const Budget& budget) {
        const std::vector<Digit> digits = digits_for(centre);
        const std::vector<Cell> cells = cells_for(centre, digits);
        std::vector<Placement> candidates;
        for (const Cell cell : cells) {
            tally_.remove(cell.row, cell.column, at(cell));
            const std::uint32_t index = grid_.shape().cell(cell.row, cell.column);
            for (const Digit digit : digits) candidates.push_back({index, digit});
        }
        const Encoding window(grid_.shape(), candidates,
                              [&](int house, Digit digit) { return tally_.count(house, digit) > 0; },
                              {.relaxed = true});
        Cost lacking = window.waivers().size();
        for (const Cell cell : cells) {
            lacking -= 3 - tally_.clashes(tally_.houses(cell.row, cell.column), at(cell));
            tally_.add(cell.row, cell.column, at(cell));
        }

        Limits limits = budget.limits(moves_per_node);
        limits.work = window_nodes;
        const PartialResult result =
            partial(window.problem(), {.waivers = window.waivers(), .better_than = lacking}, {.limits = limits});
        budget.charge(moves_per_window + result.statistics.nodes * moves_per_node);
        if (!result.choice) return;
        for (const Cell cell : cells) tally_.remove(cell.row, cell.column, at(cell));
        window.place(result.choice->options, grid_);
        for (const Cell cell : cells) tally_.add(cell.row, cell.column, at(cell));
    }

private:
    [[nodiscard]] Digit at(Cell cell) const { return grid_.at(cell.row, cell.column); }

    [[nodiscard]] bool clashes(Cell cell) const {
        return std::ranges::any_of(tally_.houses(cell.row, cell.column),
                                   [&](int house) { return tally_.count(house, at(cell)) > 1; });
    }

    /// The cell's own digit, some that its houses lack, and if there is room any others.
    std::vector<Digit> digits_for(Cell centre) {
        const auto houses = tally_.houses(centre.row, centre.column);
        std::vector<Digit> digits;
        for (int digit = 1; digit <= grid_.side(); ++digit) {
            if (tally_.clashes(houses, digit) < 3) digits.push_back(digit);
        }
        random_.shuffle(digits);
        digits.resize(std::min(digits.size(), window_digits - 1));
        digits.push_back(at(centre));
        while (digits.size() < std::min<std::size_t>(window_digits, grid_.side())) {
            const Digit digit = random_.below(grid_.side()) + 1;
            if (std::ranges::count(digits, digit) == 0) digits.push_back(digit);
        }
        return digits;
    }

    /// The nearest cells that are not given and hold one of the digits, going from house to house.
    std::vector<Cell> cells_for(Cell centre, const std::vector<Digit>& digits) const {
        const Shape shape = grid_.shape();
        std::vector<Cell> cells{centre};
        const auto consider = [&](Cell cell) {
            if (std::ranges::count(digits, at(cell)) == 0 || givens_.at(cell.row, cell.column) != 0) return;
            if (cells.size() < window_cells && std::ranges::count(cells, cell) == 0) cells.push_back(cell);
        };
        for (std::size_t next = 0; next < cells.size() && cells.size() < window_cells; ++next) {
            const Cell from = cells[next];
            const int box = shape.box(from.row, from.column);
            for (int i = 0; i < shape.side(); ++i) {
                consider({from.row, i});
                consider({i, from.column});
                consider({top_of(shape, box) + i / shape.box_width(), left_of(shape, box) + i % shape.box_width()});
            }
        }
        return cells;
    }

    const Grid& givens_;
    Grid& grid_;
    Tally tally_;
    Random& random_;
};

}  // namespace

void resolve_windows(const Grid& givens, Grid& grid, std::size_t bound, const Budget& budget, Random& random) {
    Windows windows(givens, grid, random);
    std::vector<Cell> centres = windows.clashing_cells();
    while (!centres.empty() && windows.penalty() > bound && !budget.is_spent()) {
        windows.resolve(centres[random.below(centres.size())], budget);
    }
}

}  // namespace dlx::sudoku::filling
