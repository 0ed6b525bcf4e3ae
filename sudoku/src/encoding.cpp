#include "dlx/sudoku/encoding.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "holdings.hpp"
#include "houses.hpp"
#include "weights.hpp"

namespace dlx::sudoku {
namespace {

constexpr Item no_item{UINT32_MAX};

[[noreturn]] void refuse_size() {
    throw Error("the grid is too open for an exact search: it has over " + std::to_string(max_placements) +
                " candidates");
}

std::vector<Placement> candidates_of(const Grid& grid, const Houses& houses, const Holdings& holdings, const Job& job) {
    const std::size_t count = job.relaxed ? (grid.cells().size() - grid.filled_count()) * grid.side()
                                          : holdings.candidate_count(max_placements);
    if (count > max_placements) refuse_size();
    std::vector<Placement> candidates;
    candidates.reserve(count);
    for (std::uint32_t cell = 0; cell < grid.cells().size(); ++cell) {
        if (const Digit given = grid.cells()[cell]; given != 0) {
            if (job.standalone) candidates.push_back({cell, given});
            continue;
        }
        const Houses::List list = houses.of(cell);
        for (Digit digit = 1, last = grid.side(); digit <= last; ++digit) {
            const auto holds_it = [&](int house) { return holdings.holds(house, digit); };
            if (job.relaxed || std::ranges::none_of(list, holds_it)) candidates.push_back({cell, digit});
        }
    }
    return candidates;
}

}  // namespace

/// Adds items and options as the job wants them. The caller remembers which item is which.
class Encoding::Builder {
public:
    Builder(Encoding& encoding, Shape shape, const Job& job) : encoding_(encoding), side_(shape.side()), job_(job) {
        if (!job.weights.empty()) check_weights(job.weights, shape);
    }

    Item add_cell(std::size_t cell) { return add_item('p', cell / side_ + 1, cell % side_ + 1); }

    Item add_digit(int house, Digit digit) {
        const int kind = std::min(house / side_, 3);
        const Item item = add_item("rcbd"[kind], house - kind * side_ + 1, digit);
        if (job_.relaxed) encoding_.waivers_.push_back({.item = item, .price = 1, .overlap = true});
        return item;
    }

    /// `item_in(house)` gives the item of the placement's digit, or `no_item` if it is settled.
    template <class Lookup>
    void add_option(Placement placement, Item cell_item, const Houses::List& houses, const Lookup& item_in) {
        uses_.assign(1, cell_item);
        for (const int house : houses) {
            if (const Item item = item_in(house); item != no_item) uses_.emplace_back(item);
        }
        const Cost weight = job_.weights.empty() ? 0 : job_.weights[placement.cell];
        encoding_.problem_.add_option(uses_, weight * placement.digit);
        encoding_.placements_.push_back(placement);
    }

private:
    Item add_item(char letter, std::size_t first, std::size_t second) {
        if (!job_.standalone) return encoding_.problem_.add_primary();
        return encoding_.problem_.add_primary(letter + std::to_string(first) + '.' + std::to_string(second));
    }

    Encoding& encoding_;
    int side_;
    const Job& job_;
    std::vector<Use> uses_;
};

Encoding::Encoding(const Grid& grid, const Job& job) {
    Builder builder(*this, grid.shape(), job);
    const Houses houses(grid.shape(), job.variant);
    const Holdings holdings(grid, houses);
    const std::vector<Placement> candidates = candidates_of(grid, houses, holdings, job);

    std::vector<Item> cell_items(grid.cells().size(), no_item);
    for (std::size_t cell = 0; cell < cell_items.size(); ++cell) {
        if (job.standalone || grid.cells()[cell] == 0) cell_items[cell] = builder.add_cell(cell);
    }
    std::vector<Item> digit_items(houses.slot_count(), no_item);
    for (int house = 0; house < houses.count(); ++house) {
        for (Digit digit = 1, last = grid.side(); digit <= last; ++digit) {
            if (!job.standalone && holdings.holds(house, digit)) continue;
            digit_items[houses.slot(house, digit)] = builder.add_digit(house, digit);
        }
    }
    for (const Placement candidate : candidates) {
        builder.add_option(candidate, cell_items[candidate.cell], houses.of(candidate.cell),
                           [&](int house) { return digit_items[houses.slot(house, candidate.digit)]; });
    }
}

Encoding::Encoding(Shape shape, std::span<const Placement> candidates, const Settled& settled, const Job& job) {
    if (candidates.size() > max_placements) refuse_size();
    Builder builder(*this, shape, job);
    const Houses houses(shape, job.variant);
    std::unordered_map<std::size_t, Item> cell_items;
    std::unordered_map<std::size_t, Item> digit_items;
    for (const Placement candidate : candidates) {
        if (candidate.cell >= shape.cell_count() || candidate.digit == 0 || candidate.digit > shape.side()) {
            throw Error("a candidate lies outside the grid or its digits");
        }
        const auto [cell, is_new_cell] = cell_items.try_emplace(candidate.cell);
        if (is_new_cell) cell->second = builder.add_cell(candidate.cell);

        const Houses::List list = houses.of(candidate.cell);
        const auto is_settled = [&](int house) { return settled(house, candidate.digit); };
        if (!job.relaxed && std::ranges::any_of(list, is_settled)) continue;
        builder.add_option(candidate, cell->second, list, [&](int house) {
            if (is_settled(house)) return no_item;
            const auto [digit, is_new] = digit_items.try_emplace(houses.slot(house, candidate.digit));
            if (is_new) digit->second = builder.add_digit(house, candidate.digit);
            return digit->second;
        });
    }
}

void Encoding::place(std::span<const Option> options, Grid& grid) const {
    for (const Option option : options) grid.cells()[placement(option).cell] = placement(option).digit;
}

}  // namespace dlx::sudoku
