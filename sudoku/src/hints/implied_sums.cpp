#include "hints/implied_sums.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "hints/wording.hpp"

namespace dlx::sudoku::hinting {
namespace {

constexpr std::size_t most_cells_in_sum = 6;
/// Above this product of their cells' candidates, the ways would seldom fit a table.
constexpr double most_fillings = 16 * Table::most_ways;

/// Cages that have a sum and share no cell.
std::vector<const Rule*> disjoint_cages(std::span<const Rule> rules) {
    std::vector<const Rule*> cages;
    std::set<Cell> caged;
    for (const Rule& rule : rules) {
        if (rule.name != "cage" || rule.numbers.front() == 0) continue;
        std::set<Cell> own(rule.cells.begin(), rule.cells.end());
        if (own.size() != rule.cells.size()) continue;
        if (std::ranges::any_of(own, [&](Cell cell) { return caged.contains(cell); })) continue;
        caged.merge(own);
        cages.push_back(&rule);
    }
    return cages;
}

class SumFinder {
public:
    SumFinder(const Matrix& matrix, std::vector<const Rule*> cages) : matrix_(matrix), cages_(std::move(cages)) {}

    /// Runs of rows, columns or boxes, and any two boxes.
    std::vector<ImpliedSum> run() {
        for (std::size_t layer = Matrix::row_layer; layer < matrix_.layer_count(); ++layer) {
            std::vector<Item> houses;
            for (const Item item : matrix_.primary_items(layer)) {
                if (matrix_.digit_of(item) == 1) houses.push_back(item);
            }
            for (auto first = houses.begin(); first != houses.end(); ++first) {
                for (auto last = first; last != houses.end(); ++last) {
                    add_sums_of({first, last + 1});
                    if (layer == Matrix::box_layer && last - first > 1) add_sums_of({*first, *last});
                }
            }
        }
        std::ranges::stable_sort(sums_, {},
                                 [](const ImpliedSum& sum) { return sum.innies.size() + sum.outies.size(); });
        return std::move(sums_);
    }

private:
    /// Of a cage that lies across the border: to count its innies, its outies, or whichever are fewer.
    enum class Side { inner, outer, smaller };

    void add_sums_of(const std::vector<Item>& houses) {
        std::vector<bool> is_inside(matrix_.cell_count());
        for (const Item house : houses) {
            for (const Cell cell : matrix_.group_of(house).cells) is_inside[cell] = true;
        }
        for (const Side side : {Side::inner, Side::outer, Side::smaller}) {
            ImpliedSum sum = what_cages_leave(is_inside, side);
            const std::size_t size = sum.innies.size() + sum.outies.size();
            if (size == 0 || size > most_cells_in_sum || !known_.emplace(sum.innies, sum.outies).second) continue;
            sum.total += static_cast<int>(houses.size()) * triangle(matrix_.shape().highest());
            sum.houses = Words(matrix_).groups(houses);
            sums_.push_back(std::move(sum));
        }
    }

    [[nodiscard]] ImpliedSum what_cages_leave(std::vector<bool> is_left, Side side) const {
        ImpliedSum sum{};
        for (const Rule* cage : cages_) {
            const auto inside = std::ranges::count_if(cage->cells, [&](Cell cell) { return is_left[cell]; });
            const auto outside = std::ssize(cage->cells) - inside;
            const bool is_taken =
                outside == 0 || (side == Side::outer ? inside > 0 : side == Side::smaller && outside < inside);
            if (!is_taken) continue;
            sum.total -= cage->numbers.front();
            for (const Cell cell : cage->cells) {
                if (!is_left[cell]) sum.outies.push_back(cell);
                is_left[cell] = false;
            }
        }
        for (Cell cell = 0; cell < is_left.size(); ++cell) {
            if (is_left[cell]) sum.innies.push_back(cell);
        }
        std::ranges::sort(sum.outies);
        return sum;
    }

    const Matrix& matrix_;
    std::vector<const Rule*> cages_;
    std::vector<ImpliedSum> sums_;
    std::set<std::pair<Cells, Cells>> known_;
};

/// Such as "r1c1 + r1c2 - r2c2 = 7".
std::string equation_of(const ImpliedSum& sum, const Words& words) {
    std::string text;
    for (const Cell cell : sum.innies) text.append(text.empty() ? "" : " + ").append(words.cell(cell));
    const char* const sign = sum.innies.empty() ? " + " : " - ";
    for (const Cell cell : sum.outies) text.append(text.empty() ? "" : sign).append(words.cell(cell));
    return text + " = " + std::to_string(sum.innies.empty() ? -sum.total : sum.total);
}

/// Extends `way` to the table's further cells, so that those make `rest`. False if the table overflows.
bool add_ways(const ImpliedSum& sum, const Matrix& matrix, std::vector<Option>& way, int rest, Table& table) {
    if (way.size() == table.cells().size()) return rest != 0 || table.add(way);
    const Cell cell = table.cells()[way.size()];
    const int sign = std::ranges::binary_search(sum.innies, cell) ? 1 : -1;
    for (const Option option : matrix.options(Item{cell})) {
        if (!matrix.is_live(option)) continue;
        const int after = rest - sign * matrix.shape().value(matrix.digit_of(option));
        if (way.size() + 1 == table.cells().size() && after != 0) continue;
        if (std::ranges::any_of(way, [&](Option other) { return matrix.are_rivals(option, other); })) continue;
        way.push_back(option);
        if (!add_ways(sum, matrix, way, after, table)) return false;
        way.pop_back();
    }
    return true;
}

}  // namespace

void ImpliedSum::tabulate(const Matrix& matrix) {
    if (table) return table->narrow(matrix);
    Cells cells = innies;
    cells.insert(cells.end(), outies.begin(), outies.end());
    std::ranges::sort(cells);
    double fillings = 1;
    for (const Cell cell : cells) fillings *= matrix.live_count(Item{cell});
    if (fillings > most_fillings) return;
    Table made(equation_of(*this, Words(matrix)), std::move(cells), matrix);
    std::vector<Option> way;
    if (add_ways(*this, matrix, way, total, made)) table = std::move(made);
}

std::vector<ImpliedSum> implied_sums(const Matrix& matrix, std::span<const Rule> rules) {
    std::vector<const Rule*> cages = disjoint_cages(rules);
    if (cages.empty()) return {};
    return SumFinder(matrix, std::move(cages)).run();
}

std::optional<Step> find_by_sum(const Matrix& matrix, std::span<const ImpliedSum> sums) {
    for (const ImpliedSum& sum : sums) {
        if (!sum.table) continue;
        Step step{{.removed = sum.table->unsupported(matrix)}};
        if (step.pattern.removed.empty()) continue;
        for (const Cell cell : sum.table->cells()) step.pattern.bases.push_back(Item{cell});
        step.reason = "the cages of " + sum.houses + " leave " + sum.table->name();
        if (sum.innies.empty() || sum.outies.empty()) step.name = sum.innies.empty() ? "outies" : "innies";
        return step;
    }
    return std::nullopt;
}

}  // namespace dlx::sudoku::hinting
