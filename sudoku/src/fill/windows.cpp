#include "fill/windows.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "dlx/search.hpp"
#include "fill/house_counts.hpp"

namespace dlx::sudoku::filling {
namespace {

constexpr std::size_t window_cells = 16;
constexpr std::size_t window_digits = 3;
constexpr std::uint64_t window_nodes = 200;

/// What setting up a window, and searching a node, are worth in moves of a local search.
constexpr int moves_per_window = 1000;
constexpr int moves_per_window_node = 20;

class Windows {
public:
    Windows(const Grid& givens, Grid& grid, Random& random)
        : givens_(givens), grid_(grid), counts_(grid), random_(random) {}

    [[nodiscard]] std::size_t penalty() const { return counts_.repeats(); }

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
        for (const Cell cell : cells) counts_.remove(cell.row, cell.column, at(cell));
        PartialGoal goal;
        const Problem window = encode(cells, digits, goal.waivers);
        Cost lacking = goal.waivers.size();
        for (const Cell cell : cells) {
            lacking -= 3 - counts_.clashes(counts_.houses(cell.row, cell.column), at(cell));
            counts_.add(cell.row, cell.column, at(cell));
        }
        goal.better_than = lacking;

        Limits limits = limits_in_nodes(budget, moves_per_window_node);
        limits.work = window_nodes;
        const PartialResult result = partial(window, goal, {.limits = limits});
        budget.charge(moves_per_window + result.statistics.nodes * moves_per_window_node);
        if (!result.choice) return;
        for (const Option option : result.choice->options) {
            const Cell cell = cells[index(option) / digits.size()];
            counts_.remove(cell.row, cell.column, at(cell));
            grid_.at(cell.row, cell.column) = digits[index(option) % digits.size()];
            counts_.add(cell.row, cell.column, at(cell));
        }
    }

private:
    /// The part of the grid's matrix that has these cells and digits, cell by cell. A digit that a house holds outside
    /// the window has no item, and any other is waived.
    Problem encode(const std::vector<Cell>& cells, const std::vector<Digit>& digits,
                   std::vector<Waiver>& waivers) const {
        Problem problem;
        std::map<std::pair<int, Digit>, Item> lacking;
        std::vector<Use> uses;
        for (const Cell cell : cells) {
            const Item own = problem.add_primary();
            for (const Digit digit : digits) {
                uses.assign(1, own);
                for (const int house : counts_.houses(cell.row, cell.column)) {
                    if (counts_.count(house, digit) > 0) continue;
                    const auto [entry, is_new] = lacking.try_emplace({house, digit});
                    if (is_new) {
                        entry->second = problem.add_primary();
                        waivers.push_back({.item = entry->second, .overlap = true});
                    }
                    uses.emplace_back(entry->second);
                }
                problem.add_option(uses);
            }
        }
        return problem;
    }

    [[nodiscard]] Digit at(Cell cell) const { return grid_.at(cell.row, cell.column); }

    [[nodiscard]] bool clashes(Cell cell) const {
        return std::ranges::any_of(counts_.houses(cell.row, cell.column),
                                   [&](int house) { return counts_.count(house, at(cell)) > 1; });
    }

    /// The cell's own digit, some that its houses lack, and if there is room any others.
    std::vector<Digit> digits_for(Cell centre) {
        const auto houses = counts_.houses(centre.row, centre.column);
        std::vector<Digit> digits;
        for (int digit = 1; digit <= grid_.side(); ++digit) {
            if (counts_.clashes(houses, digit) < 3) digits.push_back(digit);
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
    HouseCounts counts_;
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
