#include "hints/steps.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "hints/wording.hpp"

namespace dlx::sudoku::hinting {
namespace {

/// From the easiest.
constexpr std::array<Technique, 13> techniques{{
    {"hidden single", Grade::singles, Technique::digits},
    {"naked single", Grade::singles, Technique::cells},
    {"rule", Grade::rules},
    {"locked candidates", Grade::locked_candidates, Technique::digits, Technique::digits, 1},
    {"naked pair", Grade::subsets, Technique::cells, Technique::digits, 2},
    {"hidden pair", Grade::subsets, Technique::digits, Technique::cells, 2},
    {"naked triple", Grade::subsets, Technique::cells, Technique::digits, 3},
    {"hidden triple", Grade::subsets, Technique::digits, Technique::cells, 3},
    {"naked quad", Grade::subsets, Technique::cells, Technique::digits, 4},
    {"hidden quad", Grade::subsets, Technique::digits, Technique::cells, 4},
    {"x-wing", Grade::fish, Technique::digits_in_lines, Technique::digits_in_lines, 2},
    {"swordfish", Grade::fish, Technique::digits_in_lines, Technique::digits_in_lines, 3},
    {"jellyfish", Grade::fish, Technique::digits_in_lines, Technique::digits_in_lines, 4},
}};

bool has_items(std::size_t layer, Technique::Items items) {
    if (items == Technique::digits_in_lines) return layer == Matrix::row_layer || layer == Matrix::column_layer;
    return items == (layer == Matrix::cell_layer ? Technique::cells : Technique::digits);
}

/// People look at boxes first, unless those are only the rows again.
std::size_t layer_in_turn(std::size_t turn, Shape shape) {
    if (turn > Matrix::box_layer || shape.box_height() == 1) return turn;
    return turn == 0 ? Matrix::box_layer : turn - 1;
}

}  // namespace

Stepper::Stepper(const Rulebook& rulebook, const Budget& budget)
    : rulebook_(rulebook), budget_(budget), matrix_(rulebook, budget) {
    for (std::size_t at = 0; at < rulebook.rules().size(); ++at) {
        if (!matrix_.expresses(at)) checks_.emplace_back(rulebook.rules()[at], rulebook.board());
    }
}

void Stepper::start(const Grid& puzzle) {
    contradiction_.reset();
    if (const std::optional<Clash> clash = find_clash(CheckedPuzzle(rulebook_, puzzle)))
        contradiction_ = clash->description;
    matrix_.reset();
    for (RuleCheck& check : checks_) check.reset();
    for (const Placement placement : rulebook_.eliminated()) matrix_.remove(matrix_.option_of(placement));
    for (Cell cell = 0; cell < puzzle.cells().size() && !contradiction_; ++cell) {
        const Placement given{cell, puzzle.cells()[cell]};
        if (given.digit == 0) continue;
        if (!matrix_.is_live(matrix_.option_of(given))) contradiction_ = describe_barred(given, puzzle.shape());
        matrix_.place(matrix_.option_of(given));
    }
    look_for_contradiction();
}

std::optional<Step> Stepper::step(Grade hardest) {
    if (contradiction_ || is_solved()) return std::nullopt;
    for (const Technique& technique : techniques) {
        if (technique.grade > hardest) break;
        if (budget_.is_spent()) throw Budget::Expired();
        std::optional<Step> step;
        if (technique.grade == Grade::rules) {
            step = find_by_rule(technique);
        } else if (std::optional<Pattern> pattern = find(technique)) {
            step = {&technique, std::move(*pattern)};
        }
        if (contradiction_) break;
        if (!step) continue;
        if (step->pattern.placed) matrix_.place(*step->pattern.placed);
        for (const Option option : step->pattern.removed) matrix_.remove(option);
        look_for_contradiction();
        return step;
    }
    return std::nullopt;
}

const Technique* Stepper::run(const Grid& puzzle, Grade hardest) {
    start(puzzle);
    const Technique* needed = nullptr;
    while (const std::optional<Step> taken = step(hardest)) {
        if (needed == nullptr || taken->technique > needed) needed = taken->technique;
    }
    return needed;
}

std::optional<Pattern> Stepper::find(const Technique& technique) const {
    for (std::size_t turn = 0; turn < matrix_.layer_count(); ++turn) {
        const std::size_t bases = layer_in_turn(turn, matrix_.shape());
        if (!has_items(bases, technique.bases)) continue;
        if (technique.covers == Technique::none) {
            if (auto single = find_single(matrix_, bases)) return single;
            continue;
        }
        for (std::size_t covers = 0; covers < matrix_.layer_count(); ++covers) {
            if (covers == bases || !has_items(covers, technique.covers)) continue;
            if (auto pattern = find_pattern(matrix_, bases, covers, technique.size)) return pattern;
        }
    }
    return std::nullopt;
}

std::optional<Step> Stepper::find_by_rule(const Technique& technique) {
    for (RuleCheck& check : checks_) {
        std::vector<Option> removed = check.unsupported(matrix_, budget_);
        if (removed.empty()) continue;
        const Item cell = matrix_.item_of(removed.front(), Matrix::cell_layer);
        const auto is_in_cell = [&](Option option) { return matrix_.item_of(option, Matrix::cell_layer) == cell; };
        if (std::ranges::count_if(removed, is_in_cell) == matrix_.live_count(cell)) {
            contradiction_ = describe_broken(check.rule(), matrix_.shape());
        }
        return Step{&technique, {.removed = std::move(removed)}, &check.rule()};
    }
    return std::nullopt;
}

void Stepper::look_for_contradiction() {
    for (std::size_t layer = 0; layer < matrix_.layer_count() && !contradiction_; ++layer) {
        const std::span<const Item> items = matrix_.primary_items(layer);
        const auto empty = std::ranges::find(items, 0, [&](Item item) { return matrix_.live_count(item); });
        if (empty != items.end()) contradiction_ = describe_empty(*empty, matrix_);
    }
    // Singles may fill the grid before a rule has had its say.
    if (rulebook_.rules().empty() || !is_solved()) return;
    if (const std::optional<std::size_t> broken = find_broken_rule({rulebook_, matrix_.grid()})) {
        contradiction_ = describe_broken(rulebook_.rules()[*broken], matrix_.shape());
    }
}

}  // namespace dlx::sudoku::hinting
