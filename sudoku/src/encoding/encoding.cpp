#include "dlx/sudoku/encoding.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "encoding/encode.hpp"
#include "encoding/house_digits.hpp"
#include "grid/checks.hpp"
#include "model/model.hpp"
#include "rules/houses.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku {
namespace {

constexpr Item no_item{UINT32_MAX};

bool keeps_givens(const EncodeSettings& settings) { return settings.standalone || !settings.variant.rules.empty(); }

std::vector<Placement> candidates_of(const Grid& grid, const Houses& houses, const HouseDigits& held,
                                     const EncodeSettings& settings, Budget& budget) {
    const std::size_t count =
        settings.relaxed ? grid.empty_count() * grid.side() : held.candidate_count(max_placements);
    if (count > max_placements) {
        throw Error("the grid is too open for an exact search: it has over " + std::to_string(max_placements) +
                    " candidates");
    }
    std::vector<Placement> candidates;
    candidates.reserve(count);
    for (std::uint32_t cell = 0; cell < grid.cells().size(); ++cell) {
        if (const Digit given = grid.cells()[cell]; given != 0) {
            if (keeps_givens(settings)) candidates.push_back({cell, given});
            continue;
        }
        budget.poll(grid.side());
        const Houses::List list = houses.of(cell);
        for (Digit digit = 1, last = grid.side(); digit <= last; ++digit) {
            const auto holds_it = [&](int house) { return held.holds(house, digit); };
            if (settings.relaxed || std::ranges::none_of(list, holds_it)) candidates.push_back({cell, digit});
        }
    }
    return candidates;
}

void eliminate(std::vector<Placement>& candidates, std::vector<Placement> eliminated) {
    const auto is_before = [](Placement one, Placement other) {
        return std::pair(one.cell, one.digit) < std::pair(other.cell, other.digit);
    };
    std::ranges::sort(eliminated, is_before);
    std::erase_if(candidates, [&](Placement one) { return std::ranges::binary_search(eliminated, one, is_before); });
}

Item add_item(Problem& problem, bool named, char letter, std::size_t first, std::size_t second) {
    return problem.add_primary(named ? letter + std::to_string(first) + '.' + std::to_string(second) : "");
}

/// The item of each cell, or `no_item`.
std::vector<Item> add_cell_items(Problem& problem, const Grid& grid, const EncodeSettings& settings) {
    std::vector<Item> items(grid.cells().size(), no_item);
    for (std::size_t cell = 0; cell < items.size(); ++cell) {
        if (!keeps_givens(settings) && grid.cells()[cell] != 0) continue;
        items[cell] = add_item(problem, settings.standalone, 'p', cell / grid.side() + 1, cell % grid.side() + 1);
    }
    return items;
}

/// The item of each digit in each house, by `Houses::slot`, or `no_item`.
std::vector<Item> add_digit_items(Problem& problem, int side, const Houses& houses, const HouseDigits& held,
                                  const EncodeSettings& settings) {
    std::vector<Item> items(houses.slot_count(), no_item);
    for (int house = 0; house < houses.count(); ++house) {
        const int kind = std::min(house / side, 3);
        for (Digit digit = 1, last = side; digit <= last; ++digit) {
            if (!keeps_givens(settings) && held.holds(house, digit)) continue;
            items[houses.slot(house, digit)] =
                add_item(problem, settings.standalone, "rcbd"[kind], house - kind * side + 1, digit);
        }
    }
    return items;
}

void state_rules(Model& model, const rules::Board& board, const Houses& houses) {
    std::vector<Cells> members(houses.count());
    for (Cell cell = 0; cell < board.shape.cell_count(); ++cell) {
        for (const int house : houses.of(cell)) members[house].push_back(cell);
    }
    for (const Cells& house : members) model.assume_different(house);
    for (std::size_t at = 0; at < board.variant.rules.size(); ++at) {
        const Rule& rule = board.variant.rules[at];
        model.name_items(rule.name + std::to_string(at + 1));
        rules::kind_of(rule).encode(rule, board, model);
    }
}

}  // namespace

struct EncodingAccess {
    static Encoding make(const Grid& grid, const EncodeSettings& what, const Budget& budget) {
        return {grid, what, budget};
    }
};

std::optional<Encoding> encode(const Grid& grid, const EncodeSettings& what, const Settings& settings,
                               const Budget& budget) {
    if (settings.checkpoints.save || settings.checkpoints.resume) return Encoding(grid, what);
    try {
        return EncodingAccess::make(grid, what, budget);
    } catch (const Budget::Expired&) {
        return std::nullopt;
    }
}

std::optional<Constraints> constraints_of(const Grid& grid, const Variant& variant, Budget budget) try {
    check_digits(grid);
    const Houses houses(grid.shape(), variant);
    std::vector<Placement> candidates =
        candidates_of(grid, houses, HouseDigits(grid, houses), {.variant = variant}, budget);
    eliminate(candidates, variant.eliminated);
    Problem unused;
    Model model(unused, grid.side(), candidates, false, budget);
    state_rules(model, {grid.shape(), variant}, houses);
    return model.constraints();
} catch (const Budget::Expired&) {
    return std::nullopt;
}

Encoding::Encoding(const Grid& grid, const EncodeSettings& settings) : Encoding(grid, settings, Budget(Limits())) {}

Encoding::Encoding(const Grid& grid, const EncodeSettings& settings, Budget budget) : grid_(grid) {
    check_digits(grid);
    if (!settings.weights.empty()) check_weights(settings.weights, grid.shape());
    const Houses houses(grid.shape(), settings.variant);
    const HouseDigits held(grid, houses);
    placements_ = candidates_of(grid, houses, held, settings, budget);
    const std::vector<Placement>& eliminated = settings.variant.eliminated;
    if (!eliminated.empty()) eliminate(placements_, eliminated);
    // A filled cell otherwise has no item, which would hide that its digit is eliminated.
    const auto is_given = [&](Placement placement) { return grid.cells()[placement.cell] == placement.digit; };
    if (!keeps_givens(settings) && std::ranges::any_of(eliminated, is_given)) problem_.add_primary("");

    const std::vector<Item> cell_items = add_cell_items(problem_, grid, settings);
    const std::vector<Item> digit_items = add_digit_items(problem_, grid.side(), houses, held, settings);
    for (const Item item : digit_items) {
        if (settings.relaxed && item != no_item) waivers_.push_back({.item = item, .price = 1, .overlap = true});
    }
    std::optional<Model> model;
    if (!settings.variant.rules.empty()) {
        if (settings.relaxed) throw Error("a relaxed grid takes no rules");
        model.emplace(problem_, grid.side(), placements_, settings.standalone, budget);
        state_rules(*model, {grid.shape(), settings.variant}, houses);
        model->finish();
        std::erase_if(placements_, [&](Placement placement) { return !model->allows(placement); });
    }
    std::vector<Use> uses;
    for (const auto [cell, digit] : placements_) {
        budget.poll();
        uses.assign(1, cell_items[cell]);
        for (const int house : houses.of(cell)) {
            if (const Item item = digit_items[houses.slot(house, digit)]; item != no_item) uses.emplace_back(item);
        }
        if (model) model->add_uses({cell, digit}, uses);
        const bool is_free = settings.weights.empty() || (!settings.standalone && grid.cells()[cell] != 0);
        problem_.add_option(uses, is_free ? 0 : settings.weights[cell] * digit);
    }
    if (model) model->add_options();
}

Grid Encoding::decode(std::span<const Option> options) const {
    Grid grid = grid_;
    for (const Option option : options) {
        if (const auto [cell, digit] = placement(option); digit != 0) grid.cells()[cell] = digit;
    }
    return grid;
}

}  // namespace dlx::sudoku
