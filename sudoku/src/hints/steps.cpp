#include "hints/steps.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "dlx/sudoku/text.hpp"
#include "hints/chains.hpp"
#include "hints/finned_fish.hpp"
#include "hints/uniqueness.hpp"
#include "hints/wings.hpp"
#include "hints/wording.hpp"

namespace dlx::sudoku::hinting {
namespace {

using T = Technique;

constexpr Technique chain(std::string_view name, Grade grade, Rating rating, Reach reach, std::size_t size = 0) {
    const T::Search search = grade == Grade::forcing_chains ? T::forcing : T::alternating;
    return {.name = name, .grade = grade, .rating = rating, .search = search, .size = size, .reach = reach};
}

/// In the order of grades. The ratings are Sukaku Explainer's, except for rules and sums, which it lacks. It counts a
/// pattern as easier if that leads directly to a hidden single, which matters only to the order of ratings.
constexpr std::array techniques{
    T{"hidden single", Grade::singles, 12, T::pattern, 1, T::digits, T::none, 3},
    T{"naked single", Grade::singles, 23, T::pattern, 1, T::cells},
    T{"rule", Grade::rules, 24, T::rule},
    T{"locked candidates", Grade::locked_candidates, 17, T::direct_pattern, 1, T::digits, T::digits, 2},
    T{"locked candidates", Grade::locked_candidates, 26, T::pattern, 1, T::digits, T::digits, 2},
    T{"naked pair", Grade::subsets, 30, T::pattern, 2, T::cells, T::digits},
    T{"hidden pair", Grade::subsets, 20, T::direct_pattern, 2, T::digits, T::cells},
    T{"hidden pair", Grade::subsets, 34, T::pattern, 2, T::digits, T::cells},
    T{"naked triple", Grade::subsets, 36, T::pattern, 3, T::cells, T::digits},
    T{"hidden triple", Grade::subsets, 25, T::direct_pattern, 3, T::digits, T::cells},
    T{"hidden triple", Grade::subsets, 40, T::pattern, 3, T::digits, T::cells},
    T{"naked quad", Grade::subsets, 50, T::pattern, 4, T::cells, T::digits},
    T{"hidden quad", Grade::subsets, 54, T::pattern, 4, T::digits, T::cells},
    T{"x-wing", Grade::fish, 32, T::pattern, 2, T::digits_in_lines, T::digits_in_lines},
    T{"swordfish", Grade::fish, 38, T::pattern, 3, T::digits_in_lines, T::digits_in_lines},
    T{"jellyfish", Grade::fish, 52, T::pattern, 4, T::digits_in_lines, T::digits_in_lines},
    T{"needed digit", Grade::sums, 29, T::needed_digit},
    T{"innies and outies", Grade::sums, 31, T::sum},
    T{"generalised intersection", Grade::wings, 29, T::finned_fish, 1},
    chain("turbot fish", Grade::wings, 41, {.keeps_digit = true}, 2),
    T{"xy-wing", Grade::wings, 42, T::bivalue_wing, 3},
    T{"finned x-wing", Grade::wings, 43, T::finned_fish, 2},
    T{"xyz-wing", Grade::wings, 44, T::wing, 3},
    T{"unique rectangle", Grade::uniqueness, 45, T::unique_loop, 4},
    T{"unique loop", Grade::uniqueness, 46, T::unique_loop, 6},
    T{"unique loop", Grade::uniqueness, 47, T::unique_loop, 8},
    T{"bivalue universal grave", Grade::uniqueness, 56, T::grave},
    chain("x-chain", Grade::chains, 55, {.keeps_digit = true}, 3),
    T{"wxyz-wing", Grade::chains, 55, T::wing, 4},
    T{"finned swordfish", Grade::chains, 57, T::finned_fish, 3},
    chain("x-chain", Grade::chains, 59, {.keeps_digit = true}, 4),
    T{"finned jellyfish", Grade::chains, 61, T::finned_fish, 4},
    T{"vwxyz-wing", Grade::chains, 63, T::wing, 5},
    T{"uvwxyz-wing", Grade::chains, 66, T::wing, 6},
    chain("x-chain", Grade::chains, 66, {.keeps_digit = true}),
    chain("alternating chain", Grade::chains, 70, {}),
    chain("nishio", Grade::forcing_chains, 75, {.keeps_digit = true, .is_dynamic = true}),
    chain("forcing chains", Grade::forcing_chains, 80, {}),
    chain("dynamic forcing chains", Grade::forcing_chains, 85, {.is_dynamic = true}),
    chain("dynamic forcing chains with patterns", Grade::forcing_chains, 90,
          {.is_dynamic = true, .uses_patterns = true}),
};

const std::vector<const Technique*>& techniques_by_rating() {
    static const std::vector<const Technique*> sorted = [] {
        std::vector<const Technique*> all;
        all.reserve(techniques.size());
        for (const Technique& technique : techniques) all.push_back(&technique);
        std::ranges::stable_sort(all, {}, &Technique::rating);
        return all;
    }();
    return sorted;
}

bool has_items(std::size_t layer, Technique::Items items) {
    if (items == Technique::digits_in_lines) return layer == Matrix::row_layer || layer == Matrix::column_layer;
    return items == (layer == Matrix::cell_layer ? Technique::cells : Technique::digits);
}

/// Whether every cell and digit has more options than any has at 9×9. To look for a chain would take long, in vain.
bool is_wide_open(const Matrix& matrix) {
    for (std::size_t layer = 0; layer < matrix.layer_count(); ++layer) {
        for (const Item item : matrix.primary_items(layer)) {
            if (!matrix.is_covered(item) && matrix.live_count(item) <= Shape().side()) return false;
        }
    }
    return true;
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
    is_unique_ = false;
    hardest_ = techniques.data();
    hardest_name_ = {};
    if (const std::optional<Clash> clash = find_clash(CheckedPuzzle(rulebook_, puzzle)))
        contradiction_ = clash->description;
    matrix_.reset();
    for (RuleCheck& check : checks_) check.reset();
    if (sums_) {
        for (ImpliedSum& sum : *sums_) sum.table.reset();
    }
    for (const Placement placement : rulebook_.eliminated()) matrix_.remove(matrix_.option_of(placement));
    for (Cell cell = 0; cell < puzzle.cells().size(); ++cell) {
        const Placement given{cell, puzzle.cells()[cell]};
        if (given.digit == 0) continue;
        if (!contradiction_ && !matrix_.is_live(matrix_.option_of(given)))
            contradiction_ = describe_barred(given, puzzle.shape());
        matrix_.place(matrix_.option_of(given));
    }
    look_for_contradiction();
}

std::optional<Step> Stepper::step(Grade hardest) {
    if (is_solved()) return std::nullopt;
    for (const Technique& technique : techniques) {
        if (technique.grade > hardest || contradiction_) break;
        if (technique.search == T::direct_pattern) continue;
        std::optional<Step> step = find(technique, 0);
        if (!step) continue;
        if (hardest_name_.empty() || &technique > hardest_) {
            hardest_ = &technique;
            hardest_name_ = step->name;
        }
        take(*step);
        return step;
    }
    return std::nullopt;
}

bool Stepper::finish(Grade hardest) {
    while (step(hardest)) {
    }
    return is_solved();
}

Hardest Stepper::run_by_rating(const Grid& puzzle, Rating highest) {
    start(puzzle);
    suppose_unique();
    Hardest needed;
    const std::vector<const Technique*>& order = techniques_by_rating();
    for (auto next = order.begin(); next != order.end() && (*next)->rating <= highest && !contradiction_;) {
        const std::optional<Step> step = find(**next++, needed.rating);
        if (!step) continue;
        if (step->rating > highest) break;
        take(*step);
        needed.grade = std::max(needed.grade, step->technique->grade);
        if (step->rating > needed.rating) needed = {needed.grade, step->name, step->rating};
        next = is_solved() ? order.end() : order.begin();
    }
    return needed;
}

// Chains take most of the time, and both orders come to them only when all else is spent. So one run of them serves.
Hardest Stepper::assess(const Grid& puzzle) {
    suppose_unique();
    const bool needs_chains = !finish(Grade::uniqueness);
    const Hardest graded{hardest_->grade, hardest_name_};
    const Hardest rated = run_by_rating(puzzle);
    if (!needs_chains) return {graded.grade, graded.name, rated.rating};
    if (!is_solved()) return {Grade::beyond};
    return {std::max(rated.grade, Grade::chains), rated.name, rated.rating};
}

void Stepper::take(const Step& step) {
    if (step.pattern.placed) matrix_.place(*step.pattern.placed);
    for (const Option option : step.pattern.removed) matrix_.remove(option);
    look_for_contradiction();
}

std::optional<Step> Stepper::find(const Technique& technique, Rating enough) {
    if (budget_.is_spent()) throw Budget::Expired();
    if (technique.grade == Grade::uniqueness && !(is_unique_ && checks_.empty())) return std::nullopt;
    if (technique.grade >= Grade::wings && is_wide_open(matrix_)) return std::nullopt;
    std::optional<Step> step = search(technique, enough - technique.rating);
    if (!step || contradiction_) return std::nullopt;
    step->technique = &technique;
    step->rating += technique.rating;
    if (step->name.empty()) step->name = technique.name;
    return step;
}

std::optional<Step> Stepper::search(const Technique& technique, Rating enough) {
    switch (technique.search) {
        case T::pattern:
        case T::direct_pattern:
            return find_by_pattern(technique);
        case T::rule:
            return find_by_rule();
        case T::needed_digit:
            return find_needed_digit(matrix_, tables());
        case T::sum:
            return find_by_sum(matrix_, sums());
        case T::finned_fish:
            return find_finned_fish(matrix_, technique.size);
        case T::wing:
            return find_wing(matrix_, technique.size, matrix_.digit_count());
        case T::bivalue_wing:
            return find_wing(matrix_, technique.size, 2);
        case T::unique_loop:
            return find_unique_loop(matrix_, technique.size);
        case T::grave:
            return find_grave(matrix_);
        case T::alternating:
        case T::forcing:
            break;
    }
    const Tables links = technique.reach.keeps_digit ? Tables() : tables();
    const ChainSearch chains{matrix_, links, technique.reach, std::max(enough, 0), budget_};
    return technique.search == T::forcing ? chains.find_forcing() : chains.find_alternating(technique.size);
}

std::optional<Step> Stepper::find_by_pattern(const Technique& technique) const {
    for (std::size_t turn = 0; turn < matrix_.layer_count(); ++turn) {
        const std::size_t bases = layer_in_turn(turn, matrix_.shape());
        if (!has_items(bases, technique.bases)) continue;
        std::optional<Pattern> pattern;
        if (technique.covers == T::none) pattern = find_single(matrix_, bases);
        for (std::size_t covers = 0; covers < matrix_.layer_count() && !pattern; ++covers) {
            if (covers == bases || !has_items(covers, technique.covers)) continue;
            pattern = find_pattern(matrix_, {bases, covers, technique.size, technique.search == T::direct_pattern});
        }
        if (pattern)
            return Step{.pattern = std::move(*pattern),
                        .rating = bases == Matrix::box_layer ? 0 : technique.outside_box};
    }
    return std::nullopt;
}

std::optional<Step> Stepper::find_by_rule() {
    for (RuleCheck& check : checks_) {
        std::vector<Option> removed = check.unsupported(matrix_, budget_);
        if (removed.empty()) continue;
        const Item cell = matrix_.item_of(removed.front(), Matrix::cell_layer);
        const auto is_in_cell = [&](Option option) { return matrix_.item_of(option, Matrix::cell_layer) == cell; };
        if (std::ranges::count_if(removed, is_in_cell) == matrix_.live_count(cell)) {
            contradiction_ = describe_broken(check.rule(), matrix_.shape());
        }
        Step step{{.removed = std::move(removed)}, "to obey " + write_rule(check.rule(), matrix_.shape())};
        for (const Cell own : check.rule().cells) step.pattern.bases.push_back(Item{own});
        return step;
    }
    return std::nullopt;
}

std::span<const ImpliedSum> Stepper::sums() {
    if (!sums_) sums_ = implied_sums(matrix_, rulebook_.rules());
    for (ImpliedSum& sum : *sums_) sum.tabulate(matrix_);
    return *sums_;
}

Tables Stepper::tables() {
    Tables all;
    const auto add = [&](const Table& table) {
        const auto is_empty = [&](Cell cell) { return !matrix_.is_covered(Item{cell}); };
        if (std::ranges::count_if(table.cells(), is_empty) > 1) all.push_back(&table);
    };
    for (RuleCheck& check : checks_) std::ranges::for_each(check.tables(matrix_, budget_), add);
    for (const ImpliedSum& sum : sums()) {
        // Until the step by a sum has been taken, its table is not one to reason from.
        if (sum.table && sum.table->unsupported(matrix_).empty()) add(*sum.table);
    }
    return all;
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
