// Sums of any amounts, which also serve for occurrences, primary items and objectives.

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/network.hpp"
#include "model/options.hpp"

namespace dlx::modelling {
namespace {

/// The most pairs of values over all the additions of one sum.
constexpr std::size_t most_pairs_added = 2'000'000;
constexpr std::size_t most_pairs_in_clauses = 200'000;

struct Range {
    Value low = 0;
    Value high = 0;
};

Range range_of(const std::vector<Value>& amounts) {
    return amounts.empty() ? Range() : Range{std::ranges::min(amounts), std::ranges::max(amounts)};
}

bool has_two_levels(const Term& term, Range range) {
    return std::ranges::all_of(term.amounts, [&](Value amount) { return amount == range.low || amount == range.high; });
}

/// Bounds each term by the least and the most that the others can come to.
class SumBounds final : public Propagator {
public:
    SumBounds(const Vars& vars, const std::vector<Term>& terms, Range bounds, const std::atomic<Value>* ceiling,
              const Domains& domains)
        : Propagator(vars, 15 + 3 * terms.size()), bounds_(bounds), ceiling_(ceiling) {
        is_tight = ceiling == nullptr;
        for (const Term& term : terms) add(term, domains[term.var]);
    }

    bool propagate(Network& network) override {
        Range total{base_, base_};
        for (const Switch& term : switches_) {
            const Word bits = network.bits(term.var);
            total.low += (bits & ~term.high_bits) == 0 ? term.gain : 0;
            total.high += (bits & term.high_bits) != 0 ? term.gain : 0;
        }
        for (Scale& term : scales_) {
            term.now = measure(term, network);
            total.low += term.now.low;
            total.high += term.now.high;
        }
        const Value high = ceiling_ != nullptr ? std::min(bounds_.high, ceiling_->load()) : bounds_.high;
        if (total.low > high || total.high < bounds_.low) return false;
        return (total.low >= bounds_.low && total.high <= high) ||
               narrow(network, high - total.low, total.high - bounds_.low);
    }

private:
    /// A term with two amounts.
    struct Switch {
        Var var;
        Word high_bits;
        Value gain;
    };
    struct Scale {
        Var var;
        std::vector<Value> amounts;  // By bit.
        bool is_monotonic;
        Range now = {};
    };

    void add(const Term& term, const Domain& domain) {
        const Range range = range_of(term.amounts);
        if (!domain.is_wide() && has_two_levels(term, range)) {
            Switch& added = switches_.emplace_back(Switch{term.var, 0, range.high - range.low});
            for (std::size_t rank = 0; rank < domain.size(); ++rank)
                added.high_bits |= term.amounts[rank] == range.high ? only(domain.bit_at(rank)) : 0;
            base_ += range.low;
            largest_gain_ = std::max(largest_gain_, added.gain);
            return;
        }
        const bool is_monotonic =
            std::ranges::is_sorted(term.amounts) || std::ranges::is_sorted(term.amounts, std::greater());
        Scale& added = scales_.emplace_back(Scale{term.var, std::vector<Value>(domain.bit_count()), is_monotonic});
        for (std::size_t rank = 0; rank < domain.size(); ++rank)
            added.amounts[domain.bit_at(rank)] = term.amounts[rank];
        cost += 10 + domain.size() / (is_monotonic ? 8 : 1);
    }

    static Range measure(const Scale& term, const Network& network) {
        const Value first = term.amounts[network.first_bit(term.var)], last = term.amounts[network.last_bit(term.var)];
        Range range{std::min(first, last), std::max(first, last)};
        if (term.is_monotonic) return range;
        for_each_bit(network.words(term.var), [&](std::size_t bit) {
            range = {std::min(range.low, term.amounts[bit]), std::max(range.high, term.amounts[bit])};
        });
        return range;
    }

    bool narrow(Network& network, Value room_above, Value room_below) const {
        const Value room = std::min(room_above, room_below);
        for (const Switch& term : std::span(switches_).first(largest_gain_ > room ? switches_.size() : 0)) {
            const Word bits = network.bits(term.var);
            if ((bits & term.high_bits) == 0 || (bits & ~term.high_bits) == 0) continue;
            if (term.gain > room_above && !network.narrow(term.var, ~term.high_bits)) return false;
            if (term.gain > room_below && !network.narrow(term.var, term.high_bits)) return false;
        }
        return std::ranges::all_of(scales_, [&](const Scale& term) {
            const auto fits = [&](std::size_t bit) {
                return term.amounts[bit] - term.now.low <= room_above &&
                       term.now.high - term.amounts[bit] <= room_below;
            };
            return term.now.high - term.now.low <= room || network.keep_if(term.var, fits);
        });
    }

    Range bounds_;
    const std::atomic<Value>* ceiling_;
    Value base_ = 0;
    Value largest_gain_ = 0;
    std::vector<Switch> switches_;
    std::vector<Scale> scales_;
};

/// A sum as a tree of additions. The first nodes are its terms, and the last is its total.
struct AdditionTree {
    struct Node {
        std::vector<Value> values;
        std::size_t one = 0;
        std::size_t other = 0;
    };

    /// There are at least two terms. Throws `TooLarge` beyond so many pairs of values.
    AdditionTree(const std::vector<Term>& terms, Range bounds, std::size_t most_pairs) : pairs_left_(most_pairs) {
        for (const Term& term : terms) {
            nodes.push_back({sorted_set(term.amounts)});
            const Range range = range_of(term.amounts);
            before_.push_back({before_.back().low + range.low, before_.back().high + range.high});
        }
        add(0, terms.size(), bounds);
    }

    std::vector<Node> nodes;

private:
    std::size_t add(std::size_t begin, std::size_t end, Range bounds) {
        if (end - begin == 1) return begin;
        const std::size_t middle = (begin + end) / 2;
        const auto less = [&](std::size_t from, std::size_t to) {
            return Range{bounds.low - (before_[to].high - before_[from].high),
                         bounds.high - (before_[to].low - before_[from].low)};
        };
        Node node{{}, add(begin, middle, less(middle, end)), add(middle, end, less(begin, middle))};
        const std::size_t pairs = nodes[node.one].values.size() * nodes[node.other].values.size();
        if (pairs > pairs_left_) throw TooLarge();
        pairs_left_ -= pairs;
        for (const Value one : nodes[node.one].values) {
            for (const Value other : nodes[node.other].values) {
                if (one + other >= bounds.low && one + other <= bounds.high) node.values.push_back(one + other);
            }
        }
        node.values = sorted_set(std::move(node.values));
        nodes.push_back(std::move(node));
        return nodes.size() - 1;
    }

    std::size_t pairs_left_;
    std::vector<Range> before_{Range()};
};

/// The order encoding of a number, in which a bound is one literal.
struct Ladder {
    [[nodiscard]] Literal at_least(Value value) const {
        return rungs[std::ranges::lower_bound(values, value) - values.begin()];
    }

    Values values;
    /// That it is at least each value, and then `falsity`.
    std::vector<Literal> rungs;
};

void add_addition(const Ladder& one, const Ladder& other, const Ladder& sum, Clauses& clauses) {
    for (std::size_t first = 0; first < one.values.size(); ++first) {
        for (std::size_t second = 0; second < other.values.size(); ++second) {
            const Value both = one.values[first] + other.values[second];
            clauses.add({negation(one.rungs[first]), negation(other.rungs[second]), sum.at_least(both)});
            clauses.add({one.rungs[first + 1], other.rungs[second + 1], negation(sum.at_least(both + 1))});
        }
    }
}

/// The terms as an equation, if each is a multiple of its variable, most are small ones, and not all are just 0 or 1.
std::optional<Equation> as_equation(const std::vector<Term>& terms, Value total, const Domains& domains) {
    constexpr Value most_repeats = 3, heaviest = 1000;
    constexpr std::size_t most_heavy = 2;
    Equation equation{.left = {}, .excess = total};
    Word all = 0;
    for (const auto& [var, amounts] : terms) {
        const Domain& domain = domains[var];
        if (!domain.is_direct || domain.mask > small_values || amounts.empty()) return std::nullopt;
        const Value weight = amounts.back() / std::max<Value>(domain.values.back(), 1);
        const auto weighted = [weight](Value value) { return weight * value; };
        if (std::abs(weight) > heaviest || !std::ranges::equal(amounts, domain.values, {}, {}, weighted))
            return std::nullopt;
        const bool is_heavy = std::abs(weight) > most_repeats;
        if (is_heavy) equation.heavy.push_back({var, static_cast<int>(weight)});
        Vars& side = weight > 0 ? equation.left : equation.right;
        side.insert(side.end(), is_heavy ? 0 : std::abs(weight), var);
        all |= domain.mask;
    }
    const std::size_t light = equation.left.size() + equation.right.size();
    if (all <= (only(0) | only(1)) || light > 2 * word_size || equation.heavy.size() > std::min(most_heavy, light / 2))
        return std::nullopt;
    return equation.left.empty() && equation.heavy.empty() ? Equation{equation.right, {}, -total} : equation;
}

class Sum final : public Condition {
public:
    Sum(Vars vars, std::vector<Term> terms, Range bounds, const std::atomic<Value>* ceiling, const Domains& domains)
        : Condition(std::move(vars)), terms_(std::move(terms)), ceiling_(ceiling) {
        for (const Term& term : terms_) {
            const Range range = range_of(term.amounts);
            reach_ = {reach_.low + range.low, reach_.high + range.high};
            values_.push_back(domains[term.var].values);
            if (range.low == range.high) continue;
            if (step_ == 0) step_ = range.high - range.low;
            is_count_ = is_count_ && range.high - range.low == step_ && has_two_levels(term, range);
        }
        bounds_ = {std::clamp(bounds.low, reach_.low, reach_.high + 1),
                   std::clamp(bounds.high, reach_.low - 1, reach_.high)};
        if (bounds.low == bounds.high && bounds_.low == bounds_.high && ceiling == nullptr)
            equation_ = as_equation(terms_, bounds.low, domains);
    }

    [[nodiscard]] bool holds(Values values) const override {
        const Value total = total_of(values);
        return total >= bounds_.low && total <= bounds().high;
    }

    void add_propagators(Network& network) const override {
        network.add(std::make_unique<SumBounds>(scope, terms_, bounds_, ceiling_, network.domains()));
    }

    void add_clauses(Clauses& clauses) const override {
        if (is_count_ && (ceiling_ == nullptr || terms_.size() < 2)) {
            std::vector<Literal> raised;
            for (const Term& term : terms_) raised.push_back(at_least(term, range_of(term.amounts).low + 1, clauses));
            return clauses.add_count(std::move(raised), times().low, times().high);
        }
        if (terms_.size() == 1) return clauses.add_table({terms_[0].var}, fitting_values());
        try {
            add_ladders(AdditionTree(terms_, bounds(), most_pairs_in_clauses), clauses);
        } catch (const TooLarge&) {
            return;  // It is explained as it fails.
        }
    }

    // Some term must move toward the bound that was missed.
    void explain(Values values, Clauses& clauses) const override {
        if (ceiling_ != nullptr && !clauses.objective.empty()) {
            const auto above =
                std::ranges::upper_bound(clauses.objective, bounds().high, {}, &std::pair<Value, Literal>::first);
            if (above != clauses.objective.end()) return clauses.add({negation(above->second)});
        }
        const bool is_low = total_of(values) < bounds_.low;
        std::vector<Literal> clause;
        for (std::size_t at = 0; at < terms_.size(); ++at) {
            const auto& [var, amounts] = terms_[at];
            const Value now = amount_of(at, values);
            for (std::size_t rank = 0; rank < amounts.size(); ++rank) {
                if (is_low ? amounts[rank] > now : amounts[rank] < now) clause.push_back(clauses.at_rank(var, rank));
            }
        }
        clauses.add(std::move(clause));
    }

    void add_options(Options& options) const override {
        if (is_count_) return add_counting_item(options);
        if (terms_.size() == 1) return options.add_table({terms_[0].var}, fitting_values());
        const AdditionTree tree(terms_, bounds(), most_pairs_added);
        Vars vars;
        for (const Term& term : terms_) vars.push_back(term.var);
        const auto values_at = [&](std::size_t node) -> Values {
            return node < terms_.size() ? values_[node] : tree.nodes[node].values;
        };
        const auto amount_at = [&](std::size_t node, std::size_t rank) {
            return (node < terms_.size() ? terms_[node].amounts : tree.nodes[node].values)[rank];
        };
        for (const auto& [sums, one, other] : std::span(tree.nodes).subspan(terms_.size())) {
            if (values_at(one).size() * values_at(other).size() > most_pairs_added) throw TooLarge();
            std::vector<Value> rows;
            for (std::size_t first = 0; first < values_at(one).size(); ++first) {
                for (std::size_t second = 0; second < values_at(other).size(); ++second) {
                    rows.insert(rows.end(), {values_at(one)[first], values_at(other)[second],
                                             amount_at(one, first) + amount_at(other, second)});
                }
            }
            vars.push_back(options.add_helper(sums));
            options.add_table({vars[one], vars[other], vars.back()}, rows);
        }
    }

    [[nodiscard]] std::size_t size() const override {
        std::size_t values = 0;
        for (const Term& term : terms_) values += term.amounts.size();
        return is_count_ ? values : std::min(values * values, 6 * most_pairs_in_clauses);
    }
    [[nodiscard]] const Equation* equation() const override { return equation_ ? &*equation_ : nullptr; }

private:
    [[nodiscard]] Range bounds() const {
        return {bounds_.low,
                ceiling_ != nullptr ? std::clamp(ceiling_->load(), reach_.low - 1, bounds_.high) : bounds_.high};
    }

    /// Of a count: how many of its terms are to have their higher amount.
    [[nodiscard]] Range times() const {
        const Value step = std::max<Value>(step_, 1), room = bounds().high - reach_.low;
        const Value need = bounds_.low - reach_.low;
        return {need / step + (need % step != 0 ? 1 : 0), room < 0 ? -1 : room / step};
    }

    [[nodiscard]] Value amount_of(std::size_t at, Values values) const {
        return terms_[at].amounts[std::ranges::lower_bound(values_[at], values[terms_[at].var]) - values_[at].begin()];
    }

    [[nodiscard]] Value total_of(Values values) const {
        Value total = 0;
        for (std::size_t at = 0; at < terms_.size(); ++at) total += amount_of(at, values);
        return total;
    }

    /// Of a sum with one term.
    [[nodiscard]] std::vector<Value> fitting_values() const {
        std::vector<Value> fitting;
        for (std::size_t rank = 0; rank < values_[0].size(); ++rank) {
            const Value amount = terms_[0].amounts[rank];
            if (amount >= bounds_.low && amount <= bounds().high) fitting.push_back(values_[0][rank]);
        }
        return fitting;
    }

    static Literal at_least(const Term& term, Value least, Clauses& clauses) {
        std::vector<bool> ranks;
        for (const Value amount : term.amounts) ranks.push_back(amount >= least);
        return clauses.is_among(term.var, std::move(ranks));
    }

    void add_ladders(const AdditionTree& tree, Clauses& clauses) const {
        for (std::size_t at = 0; at < terms_.size(); ++at) {
            if (tree.nodes[at].values.size() * values_[at].size() > most_pairs_in_clauses) throw TooLarge();
        }
        std::vector<Ladder> ladders;
        for (const auto& [values, one, other] : tree.nodes) {
            if (values.empty()) return clauses.add({});
            const bool is_term = ladders.size() < terms_.size();
            Ladder ladder{values, {Clauses::truth}};
            for (const Value value : std::span(values).subspan(1)) {
                const Literal rung = is_term ? at_least(terms_[ladders.size()], value, clauses) : clauses.add_literal();
                clauses.add({negation(rung), ladder.rungs.back()});
                ladder.rungs.push_back(rung);
            }
            ladder.rungs.push_back(Clauses::falsity);
            if (!is_term) add_addition(ladders[one], ladders[other], ladder, clauses);
            ladders.push_back(std::move(ladder));
        }
        for (std::size_t at = 0; ceiling_ != nullptr && at < ladders.back().values.size(); ++at)
            clauses.objective.emplace_back(ladders.back().values[at], ladders.back().rungs[at]);
    }

    void add_counting_item(Options& options) const {
        const auto [low, high] = times();
        if (low > high) return void(options.add_primary());
        const Item item = options.add_primary({static_cast<std::uint32_t>(low), static_cast<std::uint32_t>(high)});
        for (std::size_t at = 0; at < terms_.size(); ++at) {
            const Value least = range_of(terms_[at].amounts).low;
            for (std::size_t rank = 0; rank < values_[at].size(); ++rank) {
                if (terms_[at].amounts[rank] > least) options.add_use(terms_[at].var, values_[at][rank], item);
            }
        }
    }

    std::vector<Term> terms_;
    std::vector<std::vector<Value>> values_;  // Of each term's variable.
    Range reach_;
    Range bounds_;
    const std::atomic<Value>* ceiling_;
    /// Whether each term has one amount, or two that are `step_` apart.
    bool is_count_ = true;
    Value step_ = 0;
    std::optional<Equation> equation_;
};

}  // namespace

SharedCondition sum(std::vector<Term> terms, Value low, Value high, const Domains& domains) {
    std::ranges::stable_sort(terms, {}, &Term::var);
    std::vector<Term> merged;
    Vars vars;
    for (Term& term : terms) {
        if (!vars.empty() && vars.back() == term.var) {
            std::ranges::transform(term.amounts, merged.back().amounts, merged.back().amounts.begin(), std::plus());
        } else {
            vars.push_back(term.var);
            merged.push_back(std::move(term));
        }
    }
    return std::make_shared<Sum>(std::move(vars), std::move(merged), Range{low, high}, nullptr, domains);
}

SharedCondition objective(std::vector<Term> terms, const std::atomic<Value>& ceiling, const Domains& domains) {
    // It watches every variable, so that each node sees the latest ceiling.
    Vars all(domains.size());
    std::iota(all.begin(), all.end(), 0);
    return std::make_shared<Sum>(std::move(all), std::move(terms), Range{-Total::any, Total::any}, &ceiling, domains);
}

}  // namespace dlx::modelling
