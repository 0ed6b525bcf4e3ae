#include "model/options.hpp"

#include <algorithm>
#include <numeric>

namespace dlx::modelling {
namespace {

constexpr std::size_t most_uses = 20'000'000;
constexpr std::size_t most_combinations_checked = 1 << 16;

}  // namespace

void Condition::add_options(Options& options) const {
    const Vars vars = sorted_set(scope);
    std::vector<Value> values(options.domains().size());
    if (vars.empty()) {
        if (!holds(values)) options.add_primary();
        return;
    }
    std::vector<Value> rows;
    for_each_combination(vars, options.domains(), most_combinations_checked, [&](Values row) {
        for (std::size_t at = 0; at < vars.size(); ++at) values[vars[at]] = row[at];
        if (holds(values)) rows.insert(rows.end(), row.begin(), row.end());
    });
    options.add_table(vars, rows);
}

Problem Options::of(const Prepared& model) {
    Options options(model);
    for (std::size_t at = 0; at < model.lowered_count; ++at) {
        const auto name = [&] { return at < model.origins.size() ? model.record.name_of(model.origins[at]) : "sums"; };
        if (options.is_named_) options.prefix_ = name();
        try {
            model.conditions[at]->add_options(options);
        } catch (const TooLarge&) {
            throw Error(name() + ": it has no form as options, or none that is small enough");
        }
    }
    return options.finish();
}

Options::Options(const Prepared& model)
    : Tables(model.record.domains),
      model_(model),
      is_named_(!model.record.names.empty()),
      colour_items_(domains().size()) {
    for (Var var = 0; var < domains().size(); ++var)
        problem_.add_primary(is_named_ ? unused_name('p' + model.record.variable_name(var)) : "");
}

// Empty if it is taken, or is no name for an item.
std::string Options::unused_name(std::string name) const {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= ' ' || letter == ':' || letter == '|' || letter == 0x7F; },
        '_');
    return name.size() > max_name_length || problem_.find_item(name) ? "" : name;
}

std::string Options::next_name(Value number) {
    if (!is_named_) return "";
    Value& last = last_numbers_[prefix_];
    last = std::max(last + 1, std::min<Value>(number, max_items));
    return unused_name(prefix_ + '.' + std::to_string(last));
}

Item Options::add_primary(Multiplicity times, Value number) { return problem_.add_primary(next_name(number), times); }
Item Options::add_secondary() { return problem_.add_secondary(next_name(0)); }

Colour Options::colour_of(Value value) {
    // Colours that are numbered as their values are let the problem's own learner see an addition.
    constexpr Value small = 4096;
    if (value >= 0 && value < small) {
        while (std::ssize(small_colours_) <= value)
            small_colours_.push_back(problem_.add_colour(std::to_string(small_colours_.size())));
        return small_colours_[value];
    }
    Colour& colour = other_colours_[value];
    return colour != Colour::none ? colour : colour = problem_.add_colour(std::to_string(value));
}

void Options::make_room(std::size_t uses) const {
    if (value_uses_.size() + uses_.size() + uses > most_uses) throw TooLarge();
}

void Options::add_use(Var var, Value value, Use use) {
    make_room(1);
    if (const std::size_t rank = domain(var).rank_of(value); rank != Domain::absent)
        value_uses_.emplace_back(model_.option_at(var, rank), use);
}

void Options::add_option(std::span<const Use> uses) {
    make_room(uses.size());
    uses_.insert(uses_.end(), uses.begin(), uses.end());
    ends_.push_back(uses_.size());
}

Var Options::add_helper(std::vector<Value> values) {
    colour_items_.emplace_back();
    return record_helper(std::move(values));
}

Item Options::colour_item(Var var) {
    std::optional<Item>& item = colour_items_[var];
    if (item) return *item;
    if (var >= domains().size()) return *(item = add_secondary());
    item = problem_.add_secondary(is_named_ ? unused_name('v' + model_.record.variable_name(var)) : "");
    for (const Value value : domain(var).values) add_use(var, value, {*item, colour_of(value)});
    return *item;
}

void Options::add_table(const Vars& vars, Values rows) {
    make_room(rows.size() + rows.size() / vars.size());
    std::vector<Use> uses{add_primary()};
    for (const Var var : vars) uses.emplace_back(colour_item(var));

    // A row that was given twice must not make two solutions.
    std::vector<Values> distinct;
    for (std::size_t start = 0; start < rows.size(); start += vars.size())
        distinct.push_back(rows.subspan(start, vars.size()));
    std::ranges::sort(distinct, std::ranges::lexicographical_compare);
    distinct.erase(std::unique(distinct.begin(), distinct.end(), std::ranges::equal), distinct.end());
    for (const Values row : distinct) {
        std::size_t at = 0;
        for (; at < vars.size() && domain(vars[at]).bit_of(row[at]) != Domain::absent; ++at)
            uses[at + 1].colour = colour_of(row[at]);
        if (at == vars.size()) add_option(uses);
    }
}

Problem Options::finish() {
    std::ranges::stable_sort(value_uses_, {}, &std::pair<Option, Use>::first);
    auto next = value_uses_.begin();
    std::vector<Use> uses;
    for (Var var = 0; var < domains().size(); ++var) {
        for (std::size_t rank = 0; rank < domain(var).size(); ++rank) {
            uses.assign(1, Item{var});
            for (; next != value_uses_.end() && next->first == model_.option_at(var, rank); ++next)
                uses.push_back(next->second);
            problem_.add_option(uses, model_.record.cost_of(var, rank));
        }
    }
    for (std::size_t option = 1; option < ends_.size(); ++option)
        problem_.add_option(std::span<const Use>(uses_.data() + ends_[option - 1], uses_.data() + ends_[option]));
    return std::move(problem_);
}

}  // namespace dlx::modelling
