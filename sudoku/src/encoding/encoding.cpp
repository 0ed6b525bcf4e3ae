#include "dlx/sudoku/encoding.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "dlx/checkpoint_file.hpp"
#include "encoding/encode.hpp"
#include "encoding/house_digits.hpp"
#include "grid/checks.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku {

/// What `EncodeSettings` say besides the variant, once checked.
struct EncodingPurpose {
    std::span<const Cost> weights = {};
    bool relaxed = false;
    bool standalone = false;
};

namespace {

constexpr Item no_item{UINT32_MAX};

EncodingPurpose checked_purpose(const EncodeSettings& settings, Shape shape) {
    if (!settings.weights.empty()) check_weights(settings.weights, shape);
    if (settings.relaxed && (!settings.variant.rules.empty() || shape.is_overlapping()))
        throw Error("a relaxed grid takes no rules");
    return {settings.weights, settings.relaxed, settings.standalone};
}

bool keeps_givens(const CheckedPuzzle& puzzle, const EncodingPurpose& purpose) {
    return purpose.standalone || !puzzle.rules().empty();
}

void eliminate(std::vector<Placement>& candidates, std::span<const Placement> unsorted) {
    const auto key = [](Placement one) { return std::pair(one.cell, one.digit); };
    std::vector<Placement> eliminated(unsorted.begin(), unsorted.end());
    std::ranges::sort(eliminated, {}, key);
    std::erase_if(candidates, [&](Placement one) { return std::ranges::binary_search(eliminated, key(one), {}, key); });
}

std::vector<Placement> candidates_of(const CheckedPuzzle& puzzle, const HouseDigits& held,
                                     const EncodingPurpose& purpose, Budget& budget) {
    const Grid& grid = puzzle.grid();
    const std::size_t count = purpose.relaxed ? grid.empty_count() * grid.side() : held.candidate_count(max_placements);
    if (count > max_placements) {
        throw Error("the grid is too open for an exact search: it has over " + std::to_string(max_placements) +
                    " candidates");
    }
    std::vector<Placement> candidates;
    candidates.reserve(count);
    for (std::uint32_t cell = 0; cell < grid.cells().size(); ++cell) {
        if (grid.shape().is_hole(cell)) {
            // In a model it is a variable, and so has an option.
            if (!puzzle.rules().empty()) candidates.push_back({cell, 0});
            continue;
        }
        if (const Digit given = grid.cells()[cell]; given != 0) {
            if (keeps_givens(puzzle, purpose)) candidates.push_back({cell, given});
            continue;
        }
        budget.poll(grid.side());
        const Houses::List list = puzzle.houses().of(cell);
        for (Digit digit = 1, last = grid.shape().digit_count(); digit <= last; ++digit) {
            const auto holds_it = [&](int house) { return held.holds(house, digit); };
            if (purpose.relaxed || std::ranges::none_of(list, holds_it)) candidates.push_back({cell, digit});
        }
    }
    if (!puzzle.eliminated().empty()) eliminate(candidates, puzzle.eliminated());
    return candidates;
}

char letter_of(int house, const Houses& houses) {
    return houses.kind(house) == "region" ? 'b' : houses.kind(house).front();
}

Item add_item(Problem& problem, bool named, char letter, std::size_t first, std::size_t second) {
    return problem.add_primary(named ? letter + std::to_string(first) + '.' + std::to_string(second) : "");
}

/// The item of each cell, or `no_item`.
std::vector<Item> add_cell_items(Problem& problem, const CheckedPuzzle& puzzle, const EncodingPurpose& purpose) {
    const Grid& grid = puzzle.grid();
    std::vector<Item> items(grid.cells().size(), no_item);
    for (std::size_t cell = 0; cell < items.size(); ++cell) {
        if (!keeps_givens(puzzle, purpose) && grid.cells()[cell] != 0) continue;
        if (grid.shape().is_hole(cell)) continue;
        items[cell] = add_item(problem, purpose.standalone, 'p', cell / grid.side() + 1, cell % grid.side() + 1);
    }
    return items;
}

/// The item of each digit in each house, by `Houses::slot`, or `no_item`.
std::vector<Item> add_digit_items(Problem& problem, const CheckedPuzzle& puzzle, const HouseDigits& held,
                                  const EncodingPurpose& purpose) {
    const Houses& houses = puzzle.houses();
    std::vector<Item> items(houses.slot_count(), no_item);
    for (int house = 0; house < houses.count(); ++house) {
        for (Digit digit = 1, last = puzzle.shape().digit_count(); digit <= last; ++digit) {
            if (!keeps_givens(puzzle, purpose) && held.holds(house, digit)) continue;
            items[houses.slot(house, digit)] =
                add_item(problem, purpose.standalone, letter_of(house, houses), houses.number(house), digit);
        }
    }
    return items;
}

Model state_puzzle(const CheckedPuzzle& puzzle, std::span<const Placement> candidates, bool is_named,
                   const Budget& budget) {
    const int side = puzzle.shape().side();
    GridModel grid(puzzle.shape(), candidates);
    Model& model = grid.model();
    for (int cell = 0; is_named && cell < side * side; ++cell)
        model.set_name(grid.digit_in(cell), std::to_string(cell / side + 1) + '.' + std::to_string(cell % side + 1));
    for (int house = 0; const Cells& cells : puzzle.houses().members()) {
        const Constraint added = model.all_different(grid.digits_in(cells));
        if (is_named)
            model.set_name(added, letter_of(house, puzzle.houses()) + std::to_string(puzzle.houses().number(house)));
        grid.add_group(cells);
        ++house;
    }
    grid.has_houses = true;
    for (std::size_t at = 0; at < puzzle.rules().size(); ++at) {
        if (budget.expired()) throw Budget::Expired();
        const Rule& rule = puzzle.rules()[at];
        auto first = static_cast<std::uint32_t>(model.constraint_count());
        rules::kind_of(rule).encode(rule, puzzle.board(), grid);
        for (; first < model.constraint_count(); ++first)
            model.set_name(Constraint{first}, rule.name + std::to_string(at + 1));
    }
    return std::move(model);
}

Problem problem_with_rules(const CheckedPuzzle& puzzle, std::span<const Placement> candidates,
                           const EncodingPurpose& purpose, const Budget& budget) {
    Model model = state_puzzle(puzzle, candidates, purpose.standalone, budget);
    for (Cell cell = 0; cell < purpose.weights.size(); ++cell) {
        if (purpose.standalone || puzzle.grid().cells()[cell] == 0)
            model.add_cost(Variable{cell}, purpose.weights[cell]);
    }
    return model.problem();
}

}  // namespace

struct EncodingAccess {
    static Encoding make(const CheckedPuzzle& puzzle, std::span<const Cost> weights, const Budget& budget) {
        return {puzzle, {weights}, budget};
    }
};

std::optional<Encoding> encode(const CheckedPuzzle& puzzle, const Settings& settings, const Budget& budget,
                               std::span<const Cost> weights) try {
    const bool has_checkpoints = settings.checkpoints.save || settings.checkpoints.resume;
    return EncodingAccess::make(puzzle, weights, has_checkpoints ? Budget(Limits()) : budget);
} catch (const Budget::Expired&) {
    return std::nullopt;
}

Settings resumable(const Rulebook& rulebook, Settings settings) {
    constexpr int first_format_on_models = 3;
    std::optional<Checkpoint>& resume = settings.checkpoints.resume;
    if (resume && format_of(*resume) < first_format_on_models && !rulebook.rules().empty() && settings.shard.count == 1)
        resume.reset();
    return settings;
}

bool suits_model(const Rulebook& rulebook, const Settings& settings) {
    const auto& [prune, bound, branch] = settings.hooks;
    return !rulebook.rules().empty() && settings.engine == Engine::automatic && !prune && !bound && !branch &&
           settings.forced.empty() && settings.forbidden.empty() && settings.techniques.empty() &&
           settings.shard.index == 1 && settings.shard.count == 1 && !settings.checkpoints.save &&
           !settings.checkpoints.resume;
}

std::optional<Model> model_of(const CheckedPuzzle& puzzle, Budget budget) try {
    const HouseDigits held(puzzle.grid(), puzzle.houses());
    return state_puzzle(puzzle, candidates_of(puzzle, held, {}, budget), false, budget);
} catch (const Budget::Expired&) {
    return std::nullopt;
}

Encoding::Encoding(const Grid& grid, const EncodeSettings& settings)
    : Encoding(CheckedPuzzle(grid, settings.variant), checked_purpose(settings, grid.shape()), Budget(Limits())) {}

Encoding::Encoding(const CheckedPuzzle& puzzle, const EncodingPurpose& purpose, Budget budget) : grid_(puzzle.grid()) {
    const Grid& grid = grid_;
    const Houses& houses = puzzle.houses();
    const HouseDigits held(grid, houses);
    placements_ = candidates_of(puzzle, held, purpose, budget);
    if (!puzzle.rules().empty()) {
        problem_ = problem_with_rules(puzzle, placements_, purpose, budget);
        return;
    }
    // A filled cell otherwise has no item, which would hide that its digit is eliminated.
    const auto is_given = [&](Placement placement) { return grid.cells()[placement.cell] == placement.digit; };
    if (!keeps_givens(puzzle, purpose) && std::ranges::any_of(puzzle.eliminated(), is_given)) problem_.add_primary("");

    const std::vector<Item> cell_items = add_cell_items(problem_, puzzle, purpose);
    const std::vector<Item> digit_items = add_digit_items(problem_, puzzle, held, purpose);
    for (const Item item : digit_items) {
        if (purpose.relaxed && item != no_item) waivers_.push_back({.item = item, .price = 1, .overlap = true});
    }
    std::vector<Use> uses;
    for (const auto [cell, digit] : placements_) {
        budget.poll();
        uses.assign(1, cell_items[cell]);
        for (const int house : houses.of(cell)) {
            if (const Item item = digit_items[houses.slot(house, digit)]; item != no_item) uses.emplace_back(item);
        }
        const bool is_free = purpose.weights.empty() || (!purpose.standalone && grid.cells()[cell] != 0);
        problem_.add_option(uses, is_free ? 0 : purpose.weights[cell] * digit);
    }
}

Grid Encoding::decode(std::span<const Option> options) const {
    Grid grid = grid_;
    for (const Option option : options) {
        if (const auto [cell, digit] = placement(option); digit != 0) grid.cells()[cell] = digit;
    }
    return grid;
}

}  // namespace dlx::sudoku
