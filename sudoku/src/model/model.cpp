#include "model/model.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "common/budget.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "model/sums.hpp"

namespace dlx::sudoku {
namespace {

Cells sorted(Cells cells) {
    std::ranges::sort(cells);
    return cells;
}

}  // namespace

Model::Model(Problem& problem, int side, std::span<const Placement> candidates, bool is_named, Budget& budget)
    : problem_(problem),
      budget_(budget),
      side_(side),
      is_named_(is_named),
      variables_(static_cast<std::size_t>(side) * side),
      groups_of_(variables_.size()),
      plain_(Constraints{side}),
      placement_uses_(variables_.size() * side) {
    for (const auto [cell, digit] : candidates) variables_[cell].values.push_back(digit);
}

DigitSet Model::candidates(const Cells& cells) const {
    DigitSet digits = 0;
    for (const Cell cell : cells) {
        for (const int digit : values(digit_in(cell))) digits |= just(digit);
    }
    return digits;
}

void Model::restrict(Cell cell, DigitSet digits) {
    std::erase_if(variables_[cell].values, [&](int digit) { return !has_digit(digits, digit); });
}

void Model::all_different(const Cells& cells) {
    if (are_different(cells)) return;
    assume_different(cells);
    for (int digit = 1; digit <= side_; ++digit) {
        const bool is_house = std::ssize(cells) == side_;
        add_to_placements(cells, digit,
                          is_house ? problem_.add_primary(next_name()) : problem_.add_secondary(next_name()));
    }
}

void Model::assume_different(const Cells& cells) {
    for (const Cell cell : cells) groups_of_[cell].push_back(groups_.size());
    groups_.push_back(sorted(cells));
}

bool Model::are_different(const Cells& cells) const {
    if (cells.size() < 2) return true;
    const Cells part = sorted(cells);
    budget_.poll(groups_of_[part.front()].size());
    return std::ranges::any_of(groups_of_[part.front()],
                               [&](std::size_t group) { return std::ranges::includes(groups_[group], part); });
}

Cells Model::largest_different_part(const Cells& cells) const {
    Cells largest{cells.front()};
    Cells common;
    for (const Cell cell : cells) {
        for (const std::size_t group : groups_of_[cell]) {
            budget_.poll();
            common.clear();
            std::ranges::set_intersection(cells, groups_[group], std::back_inserter(common));
            if (common.size() > largest.size()) largest = common;
        }
    }
    return largest;
}

void Model::count(const Cells& cells, DigitSet digits, Multiplicity times) {
    plain_.reset();
    const Item item = problem_.add_primary(next_name(), times);
    for (int digit = 1; digit <= side_; ++digit) {
        if (has_digit(digits, digit)) add_to_placements(cells, digit, item);
    }
}

const std::vector<Variable>& Model::shares_in(Cells cells) {
    std::ranges::sort(cells);
    std::vector<Variable>& shares = shares_[cells];
    if (!shares.empty()) return shares;
    if (!are_different(cells)) assume_different(cells);
    std::optional<Constraints> plain = std::move(plain_);
    for (int digit = 1; digit <= side_; ++digit) {
        const Variable share = shares.emplace_back(add_variable({0, digit}));
        begin_choice();
        allow({{share, 0}});
        add_to_placements(cells, digit, choice_);
        add_to_placements(cells, digit, use_of({share, digit}));
    }
    plain_ = std::move(plain);
    return shares;
}

Variable Model::place_in(const Cells& line, int digit) {
    std::vector<int> places;
    for (int place = 0; place < side_; ++place) {
        if (can_be({digit_in(line[place]), digit})) places.push_back(place);
    }
    const Variable variable = add_variable(places);
    for (const int place : places) add_to_placements({line[place]}, digit, use_of({variable, place}));
    return variable;
}

Variable Model::add_variable(std::vector<int> values) {
    budget_.poll(values.size());
    variables_.push_back({std::move(values)});
    return static_cast<Variable>(variables_.size() - 1);
}

Variable Model::add_variable(int low, int high) {
    std::vector<int> values(std::max(0, high - low + 1));
    std::iota(values.begin(), values.end(), low);
    return add_variable(std::move(values));
}

bool Model::narrow(Variable variable, int low, int high) {
    std::vector<int>& values = variables_[slot(variable)].values;
    budget_.poll(values.size());
    return std::erase_if(values, [&](int value) { return value < low || value > high; }) != 0;
}

void Model::begin_choice() {
    plain_.reset();
    choice_ = problem_.add_primary(next_name());
}

void Model::allow(std::span<const Assignment> alternative) {
    budget_.poll();
    if (omits_options_) return;
    if (!std::ranges::all_of(alternative, [&](Assignment one) { return can_be(one); })) return;
    uses_.emplace_back(choice_);
    for (const Assignment assignment : alternative) {
        // A line may pass through a cell twice.
        const Use use = use_of(assignment);
        const auto same =
            std::ranges::find(uses_.begin() + std::ptrdiff_t(ends_.back()), uses_.end(), use.item, &Use::item);
        if (same == uses_.end()) {
            uses_.push_back(use);
        } else if (*same != use) {
            return uses_.resize(ends_.back(), use);
        }
    }
    ends_.push_back(uses_.size());
    if (ends_.size() > max_placements) {
        throw Error("the rules need over " + std::to_string(max_placements) + " options");
    }
}

void Model::relate(Variable one, Variable other, const std::function<bool(int, int)>& suit) {
    const bool is_plain = plain_ && std::max(slot(one), slot(other)) < groups_of_.size() && one != other;
    std::optional<Constraints> plain = is_plain ? std::move(plain_) : std::nullopt;
    std::vector<DigitSet> partners(side_ + 1);
    begin_choice();
    for (const int first : values(one)) {
        for (const int second : values(other)) {
            if (!suit(first, second)) continue;
            allow({{one, first}, {other, second}});
            if (plain) partners[first] |= just(second);
        }
    }
    if (plain) plain->relations.push_back({static_cast<Cell>(one), static_cast<Cell>(other), std::move(partners)});
    plain_ = std::move(plain);
}

void Model::restate(OneOf choice, const std::function<void()>& encode) {
    std::optional<Constraints> plain = std::exchange(plain_, std::nullopt);
    encode();
    if (plain) plain->choices.push_back(std::move(choice));
    plain_ = std::move(plain);
}

void Model::name_items(std::string prefix) {
    prefix_ = std::move(prefix);
    named_ = 0;
}

void Model::finish() {
    name_items("sums");
    encode_equations(std::move(equations_), *this);
    for (Cell cell = 0; cell < groups_of_.size(); ++cell) {
        if (!variables_[cell].item) continue;
        for (const int digit : values(digit_in(cell)))
            add_to_placements({cell}, digit, use_of({digit_in(cell), digit}));
    }
}

bool Model::allows(Placement placement) const { return can_be({digit_in(placement.cell), placement.digit}); }

void Model::add_uses(Placement placement, std::vector<Use>& uses) const {
    const std::vector<Use>& more = placement_uses_[slot(placement.cell, placement.digit)];
    uses.insert(uses.end(), more.begin(), more.end());
}

void Model::add_options() {
    for (std::size_t option = 1; option < ends_.size(); ++option) {
        budget_.poll();
        problem_.add_option(std::span<const Use>(uses_.data() + ends_[option - 1], uses_.data() + ends_[option]));
    }
}

bool Model::can_be(Assignment assignment) const {
    return std::ranges::binary_search(values(assignment.variable), assignment.value);
}

std::string Model::next_name() {
    budget_.poll();
    return is_named_ ? prefix_ + '.' + std::to_string(++named_) : "";
}

Use Model::use_of(Assignment assignment) {
    const std::size_t number = slot(assignment.variable);
    std::optional<Item>& item = variables_[number].item;
    if (!item && is_named_ && number < groups_of_.size()) {
        item =
            problem_.add_secondary('v' + std::to_string(number / side_ + 1) + '.' + std::to_string(number % side_ + 1));
    }
    if (!item) item = problem_.add_secondary(next_name());
    // Colours are made in the order of their values, which is how the core knows an addition.
    while (std::ssize(colours_) <= assignment.value) {
        colours_.push_back(problem_.add_colour(std::to_string(colours_.size())));
    }
    return {*item, colours_[assignment.value]};
}

void Model::add_to_placements(const Cells& cells, int digit, Use use) {
    for (const Cell cell : cells) placement_uses_[slot(cell, digit)].push_back(use);
}

}  // namespace dlx::sudoku
