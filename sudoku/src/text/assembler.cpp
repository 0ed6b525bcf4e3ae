#include "text/assembler.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/text.hpp"

namespace dlx::sudoku::text {
namespace {

using Form = ReadSettings::Form;

/// Cages of one puzzle may overlap, but hardly in so many cells.
constexpr int telling_repeats = 8;
/// Bounds the memory of a text that never shows what it is.
constexpr std::size_t longest_run = 10'000;

bool asks_for_list(const ReadSettings& settings) {
    return settings.form == Form::line || settings.form == Form::iss || settings.form == Form::rules;
}

bool has_rules(const Part& part) { return !std::ranges::all_of(part.statements, is_mention); }
bool has_size(const Part& part) { return std::ranges::any_of(part.statements, is_size); }
bool is_titles(const Part& part) { return !part.grid && !part.error && !has_rules(part); }
bool is_long_iss(const Part& part) { return part.is_iss && part.statements.size() > part.iss_lines; }

bool has_places(const Part& part) {
    return std::ranges::any_of(
        part.statements, [](const Statement& statement) { return std::ranges::any_of(statement.arguments, is_place); });
}

/// A count or a score, as in a corpus, ends its puzzle.
bool is_closed(const Part& part) {
    const std::size_t start = part.remark.find_first_not_of(" \t:,;\"-");
    return start != std::string::npos && is_figure(part.remark[start]);
}

std::optional<int> side_of(const Part& part) {
    const std::optional<Shape> shape = part.grid ? part.grid->grid.shape() : stated_shape(part.statements);
    return shape ? std::optional(shape->side()) : std::nullopt;
}

Assembler::Facts facts_of(const Part& part) {
    Assembler::Facts facts;
    const int side = part.grid ? std::min(part.grid->grid.side(), max_side_with_rules) : 0;
    for (int cell = 0; cell < side * side; ++cell) {
        if (const Digit given = part.grid->grid.at(cell / side, cell % side); given != 0)
            facts[place_key(cell / side, cell % side)] = std::to_string(given);
    }
    for (int depth = 0; const Statement& statement : part.statements) {
        if ((depth += nesting_of(statement)) == 0) add_facts(statement, facts);
    }
    return facts;
}

bool are_of_two_puzzles(const Assembler::Facts& known, const Assembler::Facts& added) {
    int repeats = 0;
    for (const auto& [place, value] : added) {
        const auto other = known.find(place);
        if (other != known.end()) repeats += other->second == value ? 1 : telling_repeats;
    }
    return repeats >= telling_repeats;
}

void absorb(Part& whole, Part part) {
    if (is_titles(whole)) whole.is_iss = part.is_iss;
    if (part.has_grid()) whole.has_rules_above = has_rules(whole);
    if (part.grid) whole.grid = std::move(part.grid);
    if (part.error && !whole.error) whole.is_stray = part.is_stray;
    if (!whole.error) whole.error = std::move(part.error);
    whole.is_iss = whole.is_iss && part.is_iss;
    whole.iss_lines += part.iss_lines;
    whole.nesting += part.nesting;
    whole.remark = std::move(part.remark);
    std::ranges::move(part.statements, std::back_inserter(whole.statements));
}

/// Whether `part` goes on from `open`, as typed rules and ISS's rules of a line each do.
bool goes_on(const Part& open, const Part& part) {
    if (is_titles(open) || (open.nesting > 0 && part.is_iss && !is_closed(open) && !has_size(part))) return true;
    if (part.after_gap || is_closed(open) || is_long_iss(open) || is_long_iss(part)) return false;
    if (part.has_grid() && open.has_grid()) return false;
    // A stray line spoils the rules that it stands among, and no grid.
    if (part.is_stray || (open.error && open.is_stray)) return has_rules(open);
    // These rules may be those of the next grid.
    if (open.has_grid() && open.has_rules_above) return false;
    const bool may_be_list = (open.is_iss || part.is_iss) && open.statements.size() <= 1;
    return !may_be_list || !are_of_two_puzzles(facts_of(open), facts_of(part));
}

ReadError one_or_several(std::size_t line) {
    return {line, "what starts here could be a puzzle of its own or part of its neighbour", {Form::line, Form::block}};
}

bool is_region_map(const Part& part) {
    return part.grid && !has_rules(part) && part.grid->rules.empty() && are_labels(part.grid->grid.cells());
}

}  // namespace

void Assembler::add(Part part) {
    part.after_gap = std::exchange(after_gap_, false);
    part.iss_lines = part.is_iss ? 1 : 0;
    for (const Statement& statement : part.statements) part.nesting += nesting_of(statement);
    heading_ = 0;
    if (take_as_regions(part)) return;
    const bool is_listed = part.is_iss && (is_iss_list_ || settings_.form == Form::line) && open_ && !is_titles(*open_);
    if (open_ && !is_listed && goes_on(*open_, part)) return absorb(*open_, std::move(part));
    close_part();
    open_ = std::move(part);
}

void Assembler::add_title(const Line& title, Statements mentions) {
    const bool is_among_rules = open_ && !after_gap_ && has_rules(*open_) && !open_->has_grid() && !is_closed(*open_);
    const bool is_number = is_digits(trim(title.body()));
    if (is_among_rules && (is_number || !is_long_iss(*open_))) {
        const ReadError error(title.number, "the rule " + quote(trim(title.body())) + " is not supported");
        return add({.line = title.number, .error = error, .is_stray = true});
    }
    if (!mentions.empty()) add({.line = title.number, .statements = std::move(mentions)});
    if (is_number) heading_ = title.number;
}

/// A full grid of patches, beside a grid with blanks, is a map of its regions.
bool Assembler::take_as_regions(Part& part) {
    if (!open_ || !open_->grid || !part.grid || open_->grid->grid.side() != part.grid->grid.side()) return false;
    if (is_region_map(*open_) == is_region_map(part)) return false;
    Part& map = is_region_map(part) ? part : *open_;
    Puzzle& puzzle = *(is_region_map(part) ? *open_ : part).grid;
    if (puzzle.grid.empty_count() == 0 || puzzle.regions || puzzle.grid.side() > max_side_with_rules) return false;
    const std::span<const Digit> cells = map.grid->grid.cells();
    Statements statements = regions_of({cells.begin(), cells.end()}, map.line);
    std::ranges::move(statements, std::back_inserter(map.statements));
    map.grid.reset();
    absorb(*open_, std::move(part));
    return true;
}

/// Whether the run ends before this part, for all that their facts say.
bool Assembler::stands_apart(const Part& part) const {
    const Part& last = run_.back();
    const std::optional<int> side = side_of(part);
    return is_list_ || is_closed(last) || (run_has_size_ && has_size(part)) ||
           (side && run_side_ && side != run_side_) || last.is_stray || part.is_stray || run_.size() == longest_run;
}

/// Returns true if the part is at odds with the run. That shows a list only if both could well be puzzles.
bool Assembler::weigh_facts(const Part& part, const Facts& facts) {
    if (facts_.empty() && !run_.empty()) facts_ = facts_of(run_.front());
    if (!are_of_two_puzzles(facts_, facts)) return false;
    const bool has_grid = run_has_grid_ || part.has_grid();
    const bool are_ample = std::cmp_greater_equal(std::min(facts_.size(), facts.size()), telling_repeats);
    const bool has_one_size = !run_.empty() && !has_grid && run_has_size_ != has_size(part);
    if (!has_one_size && (are_ample || (part.is_iss && !has_grid)) && settings_.form != Form::block) is_list_ = true;
    return true;
}

void Assembler::close_part() {
    if (!open_) return;
    Part part = std::move(*open_);
    open_.reset();
    const bool is_sure_rest = !run_.empty() && run_.back().has_rules_above && !part.has_grid() && !part.after_gap &&
                              !is_long_iss(part) && !has_size(part);
    if (is_sure_rest) return absorb(run_.back(), std::move(part));

    if (part.has_grid() && run_has_grid_) close_run(&part);
    const bool starts_at_grid = part.has_grid() && run_.empty();
    is_list_ = (is_list_ && !starts_at_grid) || asks_for_list(settings_);
    Facts facts = starts_at_grid ? Facts() : facts_of(part);
    const bool contradicts = !starts_at_grid && weigh_facts(part, facts);
    if (!run_.empty() && stands_apart(part)) {
        is_iss_list_ = is_iss_list_ || (run_.back().is_iss && part.is_iss && !part.after_gap);
        close_run(&part);
    }
    if (run_.empty()) facts_.clear();
    is_contradictory_ = !run_.empty() && (is_contradictory_ || contradicts);
    facts_.merge(facts);
    run_has_size_ = run_has_size_ || has_size(part);
    run_has_grid_ = run_has_grid_ || part.has_grid();
    if (const std::optional<int> side = side_of(part)) run_side_ = side;
    run_.push_back(std::move(part));
}

bool Assembler::is_one_puzzle(const Part* next) const {
    if (settings_.form == Form::block) return true;
    if (is_contradictory_) return false;
    if (before_ == Before::nothing && next == nullptr) {
        const auto is_one_rule = [](const Part& part) { return part.statements.size() == 1; };
        return run_has_grid_ || run_has_size_ || std::ranges::all_of(run_, is_one_rule);
    }
    // Among others, a puzzle runs from a size after an empty line to the next such.
    const auto starts_puzzle = [](const Part& part) { return part.after_gap && has_size(part); };
    return has_size(run_.front()) && (before_ == Before::nothing || run_.front().after_gap) &&
           (next == nullptr || starts_puzzle(*next));
}

void Assembler::close_run(const Part* next) {
    if (run_.empty()) return;
    const auto is_iss_line = [](const Part& part) { return part.is_iss && part.iss_lines == 1; };
    const bool are_listed = is_list_ && std::ranges::all_of(run_, is_iss_line) &&
                            std::none_of(run_.begin() + 1, run_.end(), [](const Part& part) { return part.after_gap; });
    if (run_.size() == 1 || are_listed) {
        for (Part& part : run_) hand_out(std::move(part), next);
    } else {
        const bool is_one = is_one_puzzle(next);
        const std::size_t second = run_[1].line;
        Part whole = std::move(run_.front());
        for (Part& part : std::span(run_).subspan(1)) absorb(whole, std::move(part));
        if (!is_one && !whole.error) whole.error = one_or_several(second);
        hand_out(std::move(whole), next);
    }
    run_.clear();
    run_side_.reset();
    run_has_size_ = run_has_grid_ = false;
}

/// Whether rules that have no grid and join no neighbour are meant as a puzzle.
bool Assembler::can_stand_alone(const Part& part, const Part* next) const {
    if (is_closed(part) || asks_for_list(settings_)) return true;
    const bool follows_another = is_iss_list_ || (!part.after_gap && before_ != Before::nothing);
    if (!part.is_iss && !has_size(part) && follows_another) return false;
    if (part.iss_lines > 1 && next != nullptr && !next->after_gap && next->is_iss) return false;
    const bool is_announced = has_size(part) || (before_ == Before::nothing && next == nullptr);
    if (!has_places(part)) return is_announced && (next == nullptr || has_size(*next) || next->error);
    const bool is_ample = part.statements.size() > 1 || part.statements.front().name == "given";
    return is_announced || (is_ample && (is_list_ || is_iss_list_ || (before_ == Before::nothing && next->has_grid())));
}

void Assembler::hand_out(Part part, const Part* next) {
    const auto shares_rules = [&](bool has_its_own_above) { return !(part.has_rules_above && has_its_own_above); };
    const bool touches_last = !part.after_gap && (before_ == Before::plain_grid || before_ == Before::rules_above_grid);
    const bool is_shared =
        (touches_last && shares_rules(before_ == Before::rules_above_grid)) ||
        (next != nullptr && !next->after_gap && next->has_grid() && shares_rules(next->has_rules_above));
    if (!part.error && has_rules(part)) {
        if (part.grid && is_shared) {
            part.error.emplace(part.statements.front().line,
                               "these rules stand with two grids; put an empty line between the puzzles");
        }
        if (!part.grid && !can_stand_alone(part, next)) part.error = one_or_several(part.line);
    }
    before_ = !part.has_grid() ? Before::other : part.has_rules_above ? Before::rules_above_grid : Before::plain_grid;
    ready_.push_back(std::move(part));
}

void Assembler::finish() {
    close_part();
    close_run(nullptr);
    if (heading_ != 0 && before_ != Before::nothing)
        ready_.push_back({.error = ReadError(heading_, "this number is neither in a grid nor above one")});
    heading_ = 0;
}

void Assembler::finish_before_grid() {
    const Part next{.grid = Puzzle(), .after_gap = after_gap_};
    close_part();
    close_run(&next);
}

bool Assembler::ends_at_grid() const { return open_ && open_->has_grid() && !is_region_map(*open_); }

bool Assembler::may_end(bool at_gap) const {
    return open_ && !is_titles(*open_) &&
           (at_gap || open_->has_grid() || open_->error || is_closed(*open_) || is_long_iss(*open_));
}

std::optional<Shape> Assembler::stated_shape() const {
    if (!open_ || open_->has_grid() || after_gap_ || is_long_iss(*open_)) return std::nullopt;
    // A look at all rules for each new one would take quadratic time.
    constexpr std::size_t most_rules = 200;
    const std::span<const Statement> all = open_->statements;
    const std::optional<Shape> shape = text::stated_shape(all.first(std::min(all.size(), most_rules)));
    return shape == Shape() ? std::nullopt : shape;
}

Puzzle Assembler::take() {
    Part part = std::move(ready_.front());
    ready_.pop_front();
    if (part.error) throw ReadError(*part.error);
    Puzzle puzzle = puzzle_of(part.statements, std::move(part.grid), settings_);
    if (part.is_iss) puzzle.remark = std::move(part.remark);
    return puzzle;
}

}  // namespace dlx::sudoku::text
