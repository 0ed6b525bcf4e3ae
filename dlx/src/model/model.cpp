// Recording: everything that a model is told is checked here, once.

#include "dlx/model.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <string_view>
#include <utility>

#include "model/constraints/constraints.hpp"
#include "model/options.hpp"
#include "model/record.hpp"

namespace dlx {
namespace modelling {
namespace {

/// Smaller tables are not worth sharing.
constexpr std::size_t fewest_shared_entries = 1024;
constexpr auto largest_magnitude = static_cast<double>(max_total_cost);

std::string beyond_the_limit() { return "the model would hold over " + std::to_string(max_model_size) + " numbers"; }

Var known_var(const Record& record, Variable variable) {
    if (index(variable) < record.domains.size()) return index(variable);
    throw Error("there is no variable number " + std::to_string(index(variable)));
}

std::size_t known_constraint(const Record& record, Constraint constraint) {
    if (index(constraint) < record.entries.size()) return index(constraint);
    throw Error("there is no constraint number " + std::to_string(index(constraint)));
}

double magnitude_of(Values amounts) {
    double largest = 0;
    for (const Value amount : amounts) largest = std::max(largest, std::abs(static_cast<double>(amount)));
    return largest;
}

/// The variable's values, times a weight.
Term weighted(const Record& record, Var var, Value weight) {
    Term term{var, record.domains[var].values};
    if (magnitude_of(term.amounts) * std::abs(static_cast<double>(weight)) > largest_magnitude)
        throw Error("a value times its weight is too large");
    for (Value& amount : term.amounts) amount *= weight;
    return term;
}

/// The costs of a variable with so many values, to which the caller will add about so much in all.
std::vector<Cost>& costs_to_raise(Record& record, Var var, std::size_t values, double magnitude) {
    if (record.cost_magnitude + magnitude > largest_magnitude) throw Error("the costs are too large");
    if (record.costs.size() <= var) record.costs.resize(var + 1);
    record.costs[var].resize(values);
    record.cost_magnitude += magnitude;
    return record.costs[var];
}

void add_costs(Record& record, const Term& term) {
    const std::size_t values = term.amounts.size();
    std::vector<Cost>& costs =
        costs_to_raise(record, term.var, values, magnitude_of(term.amounts) * static_cast<double>(values));
    std::ranges::transform(costs, term.amounts, costs.begin(), std::plus());
}

/// One constraint as it is being stated. The record changes only once all of it has been checked.
class Statement {
public:
    Statement(Record& record, const char* kind) : record_(record), kind_(kind), hash_(record.hash) {
        for (const char letter : std::string_view(kind)) hash_.add(letter);
    }

    /// `make` returns the condition. Any `Error` from it gets the constraint's name.
    template <class Make>
    Constraint add(Make make) {
        const auto name = [this] { return std::string(kind_) + ' ' + std::to_string(record_.entries.size() + 1); };
        try {
            record_.entries.push_back({.kind = kind_, .condition = make(*this), .has_price = has_price_});
        } catch (const Error& error) {
            throw Error(name() + ": " + error.what());
        } catch (const TooLarge&) {
            throw Error(name() + ": it is too large, as " + beyond_the_limit());
        }
        record_.size += size_;
        record_.hash = hash_;
        return Constraint{static_cast<std::uint32_t>(record_.entries.size() - 1)};
    }

    [[nodiscard]] const Domains& domains() const { return record_.domains; }
    [[nodiscard]] std::size_t room() const { return max_model_size - record_.size - size_; }
    void take_room(std::size_t numbers) {
        if (numbers > room()) throw TooLarge();
        size_ += numbers;
    }
    void note(Values numbers) {
        hash_.add(numbers.size());
        for (const Value number : numbers) hash_.add(number);
    }
    void note(std::initializer_list<Value> numbers) { note(Values(numbers.begin(), numbers.size())); }

    Var var(Variable variable) {
        take_room(1);
        hash_.add(index(variable));
        return known_var(record_, variable);
    }
    Vars vars(const Variables& variables) {
        Vars all;
        all.reserve(variables.size());
        for (const Variable variable : variables) all.push_back(var(variable));
        return all;
    }
    Vars distinct_vars(const Variables& variables) {
        Vars all = vars(variables);
        if (sorted_set(all).size() < all.size())
            throw Error("a variable is given twice, and cannot differ from itself");
        return all;
    }
    void require_direct(const Vars& vars) const {
        if (!are_direct(vars, domains())) throw Error("its variables must have values from 0 to 63");
    }

    SharedCondition table_of(const Vars& vars, std::vector<Value> entries) {
        if (vars.empty()) throw Error("it needs a variable");
        if (entries.size() % vars.size() != 0) throw Error("each row needs a value for each variable");
        Hash own;
        own.add(vars.size());
        for (const Value entry : entries) own.add(entry);
        hash_.add(own.value());
        const auto known = record_.shared_rows.find(own.value());
        if (known != record_.shared_rows.end() && known->second->width == vars.size() &&
            known->second->entries == entries)
            return table(vars, known->second);
        take_room(entries.size());
        auto rows = std::make_shared<const Rows>(vars.size(), std::move(entries));
        if (rows->entries.size() >= fewest_shared_entries) record_.shared_rows[own.value()] = rows;
        return table(vars, std::move(rows));
    }

    /// Notes room for a term of this variable before `make` makes it.
    template <class Make>
    std::vector<Term> terms_of(const Variables& variables, Make make) {
        const Vars all = vars(variables);
        for (const Var var : all) take_room(2 * domains()[var].size());
        std::vector<Term> terms;
        for (const Var var : all) terms.push_back(make(var, terms.size()));
        return terms;
    }

    SharedCondition sum_of(std::vector<Term> terms, Total total, Prices prices) {
        if (total.variable) terms.push_back(weighted(record_, var(*total.variable), -1));
        if (total.low > total.high) throw Error("its lower bound is above its upper bound");
        note({total.low, total.high});
        double magnitude = 0;
        for (const Term& term : terms) magnitude += magnitude_of(term.amounts);
        if (magnitude > largest_magnitude / 2) throw Error("its terms are too large");
        const std::optional<Var> priced = add_priced_total(terms, total, prices);
        if (!priced) return sum(std::move(terms), total.low, total.high, domains());
        terms.push_back(weighted(record_, *priced, -1));
        return sum(std::move(terms), 0, 0, domains());
    }

    std::vector<Link> links_of(const std::vector<Edge>& edges,
                               const std::function<std::uint32_t(std::size_t)>& number) {
        take_room(2 * edges.size());
        std::vector<Link> links;
        for (const auto& [one, other, variable] : edges) {
            if (one == other) throw Error("an edge joins a point to itself");
            const Link& link =
                links.emplace_back(Link{number(one), number(other), variable ? var(*variable) : Link::always});
            note({link.one, link.other});
        }
        return links;
    }

private:
    /// Nothing without a price, or if a firm bound is out of reach: then it is the sum that fails, and no variable.
    std::optional<Var> add_priced_total(const std::vector<Term>& terms, Total bounds, Prices prices) {
        if (!prices.under && !prices.over) return std::nullopt;
        if (prices.under.value_or(0) < 0 || prices.over.value_or(0) < 0) throw Error("a price is negative");
        Value low = 0, high = 0;
        for (const Term& term : terms) {
            low += term.amounts.empty() ? 0 : std::ranges::min(term.amounts);
            high += term.amounts.empty() ? 0 : std::ranges::max(term.amounts);
        }
        if (!prices.under) low = std::max(low, bounds.low);
        if (!prices.over) high = std::min(high, bounds.high);
        if (low > high) return std::nullopt;
        const std::size_t count = static_cast<std::size_t>(high - low) + 1;
        take_room(count);
        take_room(3 * count);
        std::vector<Value> totals(count);
        std::iota(totals.begin(), totals.end(), low);
        const auto price_of = [](Value from, Value to, std::optional<Cost> price) -> Cost {
            if (from >= to) return 0;
            const double miss = static_cast<double>(to) - static_cast<double>(from);
            if (miss * std::max(1.0, static_cast<double>(*price)) > largest_magnitude)
                throw Error("the costs are too large");
            return (to - from) * *price;
        };
        Term costs{static_cast<Var>(domains().size()), {}};
        for (const Value total : totals)
            costs.amounts.push_back(price_of(total, bounds.low, prices.under) +
                                    price_of(bounds.high, total, prices.over));
        add_costs(record_, costs);
        note({low, high});
        record_.domains.emplace_back(std::move(totals));
        has_price_ = true;
        return costs.var;
    }

    Record& record_;
    const char* kind_;
    Hash hash_;
    std::size_t size_ = 0;
    bool has_price_ = false;
};

Item add_item_entry(Record& record, Item item) {
    record.entries.push_back({.kind = "item", .condition = nullptr, .item = item});
    if (const std::string& name = record.cover.name(item); !name.empty()) record.entries.back().name = "item " + name;
    return item;
}

void check_assignment(const Record& record, Values values) {
    if (values.size() != record.domains.size()) throw Error("an assignment needs a value for each variable");
    for (Var var = 0; var < values.size(); ++var) {
        if (record.domains[var].rank_of(values[var]) == Domain::absent)
            throw Error(std::to_string(values[var]) + " is no value of " + record.variable_name(var));
    }
}

}  // namespace

std::string Record::variable_name(Var var) const {
    return var < names.size() && !names[var].empty() ? names[var] : 'x' + std::to_string(var + 1);
}

std::string Record::name_of(std::size_t constraint) const {
    if (constraint == entries.size()) return "objective";
    const Entry& entry = entries[constraint];
    return !entry.name.empty() ? entry.name : std::string(entry.kind) + ' ' + std::to_string(constraint + 1);
}

std::vector<SharedCondition> Record::conditions() const {
    std::vector<Vars> holders(cover.item_count());
    std::vector<std::vector<Colour>> colours(cover.item_count());
    for (std::uint32_t option = 0; option < option_vars.size(); ++option) {
        for (const auto [item, colour] : cover.uses(Option{option})) {
            holders[index(item)].push_back(option_vars[option]);
            colours[index(item)].push_back(colour);
        }
    }
    const auto of_item = [&](Item item) {
        if (!cover.is_primary(item)) return secondary_item(holders[index(item)], colours[index(item)]);
        std::vector<Term> terms;
        for (const Var var : holders[index(item)]) terms.push_back({var, {0, 1}});
        return sum(std::move(terms), cover.multiplicity(item).low, cover.multiplicity(item).high, domains);
    };
    std::vector<SharedCondition> all;
    all.reserve(entries.size());
    for (const Entry& entry : entries)
        all.push_back(entry.is_alternative ? nullptr : entry.condition ? entry.condition : of_item(entry.item));
    return all;
}

}  // namespace modelling

using modelling::add_costs, modelling::add_item_entry, modelling::check_assignment, modelling::known_constraint;
using modelling::known_var, modelling::Statement, modelling::Var, modelling::weighted;

Model::Model() : record_(std::make_unique<modelling::Record>()) {}
Model::Model(const Model& other) : record_(std::make_unique<modelling::Record>(*other.record_)) {}
Model::Model(Model&& other) noexcept = default;
Model::~Model() = default;

Model& Model::operator=(Model other) noexcept {
    record_.swap(other.record_);
    return *this;
}

Variable Model::variable(std::vector<Value> values) {
    if (values.size() >= max_model_size - record_->size) throw Error("variable: " + modelling::beyond_the_limit());
    const modelling::Domain& domain = record_->domains.emplace_back(std::move(values));
    record_->size += domain.size() + 1;
    record_->hash.add(domain.size());
    for (const Value value : domain.values) record_->hash.add(value);
    return Variable{static_cast<std::uint32_t>(record_->domains.size() - 1)};
}

Variable Model::variable(Value low, Value high) {
    if (low > high) return variable({});
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    if (span >= max_model_size - record_->size) throw Error("variable: " + modelling::beyond_the_limit());
    std::vector<Value> values(span + 1);
    for (std::size_t at = 0; at <= span; ++at) values[at] = low + static_cast<Value>(at);
    return variable(std::move(values));
}

Constraint Model::all_different(const Variables& variables) {
    return Statement(*record_, "all_different").add([&](Statement& it) {
        return modelling::all_different(it.distinct_vars(variables), it.domains());
    });
}

Constraint Model::one_set_of(const Variables& variables, const std::vector<std::vector<Value>>& sets) {
    return Statement(*record_, "one_set_of").add([&](Statement& it) {
        modelling::Vars vars = it.distinct_vars(variables);
        if (vars.empty() || vars.size() > modelling::word_size) throw Error("it needs from 1 to 64 variables");
        it.require_direct(vars);
        it.take_room(sets.size());
        std::vector<modelling::Word> masks;
        for (const std::vector<Value>& set : sets) {
            const modelling::Domain values(set);
            if (!values.is_direct || values.size() != vars.size())
                throw Error("each set needs as many values from 0 to 63 as there are variables");
            masks.push_back(values.mask);
            it.note(values.values);
        }
        return modelling::value_sets(std::move(vars), std::move(masks));
    });
}

Constraint Model::table(const Variables& variables, std::vector<Value> rows) {
    return Statement(*record_, "table").add([&](Statement& it) {
        return it.table_of(it.vars(variables), std::move(rows));
    });
}

Constraint Model::relate(const Variables& variables, const std::function<bool(std::span<const Value>)>& suits) {
    return Statement(*record_, "relate").add([&](Statement& it) {
        const modelling::Vars vars = it.vars(variables);
        if (!suits) throw Error("its predicate is empty");
        std::vector<Value> rows;
        try {
            for_each_combination(vars, it.domains(), max_combinations, [&](std::span<const Value> row) {
                if (rows.size() <= it.room() && suits(row)) rows.insert(rows.end(), row.begin(), row.end());
            });
        } catch (const modelling::TooLarge&) {
            throw Error("its variables have over " + std::to_string(max_combinations) + " combinations of values");
        }
        return it.table_of(vars, std::move(rows));
    });
}

Constraint Model::sum(const Variables& variables, Total total, const std::vector<Value>& weights, Prices prices) {
    return Statement(*record_, "sum").add([&](Statement& it) {
        if (!weights.empty() && weights.size() != variables.size()) throw Error("it needs a weight for each variable");
        it.note(weights);
        const auto term = [&](Var var, std::size_t at) {
            return modelling::weighted(*record_, var, weights.empty() ? 1 : weights[at]);
        };
        return it.sum_of(it.terms_of(variables, term), total, prices);
    });
}

Constraint Model::occurs(const Variables& variables, std::vector<Value> values, Total times, Prices prices) {
    return Statement(*record_, "occurs").add([&](Statement& it) {
        std::ranges::sort(values);
        it.note(values);
        const auto indicator = [&](Var var, std::size_t /*at*/) {
            modelling::Term term{var, it.domains()[var].values};
            for (Value& amount : term.amounts) amount = std::ranges::binary_search(values, amount) ? 1 : 0;
            return term;
        };
        return it.sum_of(it.terms_of(variables, indicator), times, prices);
    });
}

Constraint Model::automaton(const Variables& variables, Value start, std::vector<Transition> transitions,
                            std::vector<Value> accepting) {
    return Statement(*record_, "automaton").add([&](Statement& it) {
        constexpr std::size_t most_steps = max_model_size / 10;
        it.note({start});
        it.note(accepting);
        for (const auto [from, value, to] : transitions) it.note({from, value, to});
        modelling::Vars vars = it.vars(variables);
        for (const Var var : vars) it.take_room(it.domains()[var].size());
        auto condition = modelling::automaton(std::move(vars), start, std::move(transitions), std::move(accepting),
                                              it.domains(), most_steps);
        it.take_room(condition->size() / 5);
        return condition;
    });
}

Constraint Model::loop(const std::vector<Edge>& edges) {
    return Statement(*record_, "loop").add([&](Statement& it) {
        std::map<std::size_t, std::uint32_t> points;
        auto links = it.links_of(
            edges, [&](std::size_t point) { return points.try_emplace(point, points.size()).first->second; });
        for (const modelling::Link& link : links) {
            if (link.var == modelling::Link::always || !it.domains()[link.var].is_direct ||
                it.domains()[link.var].bit_count() > 2)
                throw Error("each edge needs a variable that is 0 or 1");
        }
        return modelling::loop(points.size(), std::move(links));
    });
}

Constraint Model::connected(const Variables& points, const std::vector<Edge>& edges) {
    return Statement(*record_, "connected").add([&](Statement& it) {
        modelling::Vars vars = it.vars(points);
        auto links = it.links_of(edges, [&](std::size_t point) {
            if (point >= points.size()) throw Error("there is no point number " + std::to_string(point));
            return static_cast<std::uint32_t>(point);
        });
        auto condition = modelling::connected(std::move(vars), std::move(links));
        it.require_direct(condition->scope);
        return condition;
    });
}

Constraint Model::any_of(const std::vector<std::vector<Constraint>>& alternatives) {
    const Constraint added = Statement(*record_, "any_of").add([&](Statement& it) {
        std::vector<std::vector<modelling::SharedCondition>> conditions;
        for (const std::vector<Constraint>& alternative : alternatives) {
            conditions.emplace_back();
            it.note({std::ssize(alternative)});
            for (const Constraint constraint : alternative) {
                const auto& entry = record_->entries[known_constraint(*record_, constraint)];
                if (!entry.condition || entry.has_price)
                    throw Error(name(constraint) + " is an item or has a price, and so cannot be an alternative");
                it.note({static_cast<Value>(index(constraint))});
                it.take_room(entry.condition->size() / 10 + 1);
                conditions.back().push_back(entry.condition);
            }
        }
        return modelling::any_of(std::move(conditions));
    });
    for (const std::vector<Constraint>& alternative : alternatives) {
        for (const Constraint constraint : alternative) record_->entries[index(constraint)].is_alternative = true;
    }
    return added;
}

Constraint Model::add(UserConstraint constraint) {
    return Statement(*record_, "constraint").add([&](Statement& it) {
        it.vars(constraint.variables);
        if (!constraint.reject && !constraint.narrow)
            throw Error("it needs a function that rejects or one that narrows");
        return modelling::user_constraint(std::move(constraint));
    });
}

Item Model::add_primary(std::string_view name, Multiplicity times) {
    return add_item_entry(*record_, record_->cover.add_primary(name, times));
}

Item Model::add_secondary(std::string_view name) {
    return add_item_entry(*record_, record_->cover.add_secondary(name));
}
Colour Model::add_colour(std::string_view name) { return record_->cover.add_colour(name); }

Variable Model::add_option(const std::vector<Use>& uses, Cost cost) {
    constexpr std::size_t own_size = 3;
    if (uses.size() + own_size >= max_model_size - record_->size)
        throw Error("option: " + modelling::beyond_the_limit());
    if (record_->cost_magnitude + 2 * std::abs(static_cast<double>(cost)) > modelling::largest_magnitude)
        throw Error("the costs are too large");
    record_->cover.add_option(uses);
    record_->size += uses.size();
    const Variable is_chosen = variable(0, 1);
    record_->option_vars.push_back(index(is_chosen));
    if (cost != 0) add_cost(is_chosen, cost);
    return is_chosen;
}

void Model::add_cost(Variable variable, Cost weight) {
    add_costs(*record_, weighted(*record_, known_var(*record_, variable), weight));
}

void Model::add_cost(Variable variable, Value value, Cost cost) {
    const Var var = known_var(*record_, variable);
    const modelling::Domain& domain = record_->domains[var];
    if (const std::size_t rank = domain.rank_of(value); rank != modelling::Domain::absent)
        modelling::costs_to_raise(*record_, var, domain.size(), std::abs(static_cast<double>(cost)))[rank] += cost;
}

void Model::set_name(Variable variable, std::string name) {
    const Var var = known_var(*record_, variable);
    if (record_->names.size() <= var) record_->names.resize(var + 1);
    record_->names[var] = std::move(name);
}

void Model::set_name(Constraint constraint, std::string name) {
    record_->entries[known_constraint(*record_, constraint)].name = std::move(name);
}

std::string Model::name(Variable variable) const { return record_->variable_name(known_var(*record_, variable)); }
std::string Model::name(Constraint constraint) const {
    return record_->name_of(known_constraint(*record_, constraint));
}
std::size_t Model::variable_count() const { return record_->domains.size(); }
std::size_t Model::constraint_count() const { return record_->entries.size(); }

std::span<const Value> Model::values(Variable variable) const {
    return record_->domains[known_var(*record_, variable)].values;
}

std::optional<Constraint> Model::violated(std::span<const Value> assignment) const {
    check_assignment(*record_, assignment);
    const std::vector<modelling::SharedCondition> conditions = record_->conditions();
    for (std::uint32_t number = 0; number < conditions.size(); ++number) {
        if (conditions[number] && !conditions[number]->holds(assignment)) return Constraint{number};
    }
    return std::nullopt;
}

Cost Model::cost(std::span<const Value> assignment) const {
    check_assignment(*record_, assignment);
    Cost total = 0;
    for (Var var = 0; var < record_->costs.size(); ++var)
        total += record_->cost_of(var, record_->domains[var].rank_of(assignment[var]));
    return total;
}

Problem Model::problem() const { return modelling::Options::of(modelling::Prepared(*record_)); }

Assignment Model::decode(std::span<const Option> solution) const {
    Assignment values;
    std::size_t start = 0;
    const Solution options = modelling::sorted_set(Solution(solution.begin(), solution.end()));
    for (const modelling::Domain& domain : record_->domains) {
        const std::size_t rank = values.size() < options.size() ? index(options[values.size()]) - start : domain.size();
        if (rank >= domain.size())
            throw Error("the options do not give one value to " + record_->variable_name(values.size()));
        values.push_back(domain.values[rank]);
        start += domain.size();
    }
    return values;
}

}  // namespace dlx
