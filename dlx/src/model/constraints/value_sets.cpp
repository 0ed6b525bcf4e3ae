// Variables that differ and hold one of some sets of values, such as a cage with a sum. It takes a literal or an option
// for each set, and none for an ordering.

#include <algorithm>
#include <array>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/constraints/locked_candidates.hpp"
#include "model/network.hpp"
#include "model/options.hpp"

namespace dlx::modelling {
namespace {

/// A set in each lane.
using ShortSets = std::uint16_t __attribute__((vector_size(16)));
using LongSets = Word __attribute__((vector_size(16)));

/// Tries all the sets side by side, each with its own naked and hidden singles.
template <class Sets, class Lane>
class SetFilter final : public Propagator {
public:
    SetFilter(const Vars& vars, const std::vector<Word>& sets, const Groups& groups)
        : Propagator(vars, 30 + 5 * vars.size() * (2 + sets.size() / lanes)),
          sets_((sets.size() + lanes - 1) / lanes),
          locked_(vars, groups) {
        for (std::size_t at = 0; at < sets.size(); ++at) sets_[at / lanes][at % lanes] = static_cast<Lane>(sets[at]);
    }

    bool propagate(Network& network) override {
        const std::size_t size = scope.size();
        std::array<Sets, most_values> supported;
        std::fill_n(supported.begin(), size, Sets{});
        Sets avoidable{};
        for (const Sets sets : sets_) {
            std::array<Sets, most_values> within;
            const Sets alive = where_none(find_faults(sets, network, within.data()));
            for (std::size_t at = 0; at < size; ++at) supported[at] |= within[at] & alive;
            avoidable |= ~sets & alive;
        }
        Word needed = static_cast<Lane>(~in_any(avoidable));
        for (std::size_t at = 0; at < size; ++at) {
            const Word values = in_any(supported[at]);
            if (!network.narrow(scope[at], values)) return false;
            needed &= ~(values & if_single(values));
        }
        return locked_.lock(scope, needed, network);
    }

private:
    static constexpr std::size_t lanes = sizeof(Sets) / sizeof(Lane);
    static constexpr std::size_t most_values = 8 * sizeof(Lane);

    /// All ones in the lanes that are empty.
    static Sets where_none(Sets sets) { return std::bit_cast<Sets>(sets == 0); }

    static Word in_any(Sets sets) {
        const auto halves = std::bit_cast<std::array<Word, 2>>(sets);
        Word folded = halves[0] | halves[1];
        for (std::size_t width = word_size / 2; width >= most_values; width /= 2) folded |= folded >> width;
        return static_cast<Lane>(folded);
    }

    /// Leaves in `within` what each variable can be in each set. A lane of the result is not 0 if its set is ruled out.
    Sets find_faults(Sets sets, const Network& network, Sets* within) const {
        Sets once{}, twice{}, placed{}, faults{};
        for (std::size_t at = 0; at < scope.size(); ++at) {
            const Sets values = within[at] = sets & static_cast<Lane>(network.bits(scope[at]));
            const Sets single = values & where_none(values & (values - 1));
            twice |= once & values;
            once |= values;
            faults |= placed & single;
            placed |= single;
        }
        faults |= once ^ sets;
        for (Sets& values : std::span(within, scope.size())) {
            values &= ~placed | where_none(values & (values - 1));
            const Sets hidden = values & ~twice;
            values &= hidden | where_none(hidden);
            faults |= where_none(values) | (hidden & (hidden - 1));
        }
        return faults;
    }

    std::vector<Sets> sets_;  // A spare lane holds the empty set.
    LockedCandidates locked_;
};

class ValueSets final : public Condition {
public:
    ValueSets(Vars vars, std::vector<Word> sets) : Condition(std::move(vars)), sets_(sorted_set(std::move(sets))) {
        for (const Word set : sets_) in_any_ |= set;
    }

    [[nodiscard]] bool holds(Values values) const override {
        Word held = 0;
        for (const Var var : scope) held |= only(values[var]);
        return std::ranges::binary_search(sets_, held);
    }

    void add_propagators(Network& network) const override {
        if (in_any_ <= UINT16_MAX && scope.size() <= 16) {
            network.add(std::make_unique<SetFilter<ShortSets, std::uint16_t>>(scope, sets_, network.groups()));
        } else {
            network.add(std::make_unique<SetFilter<LongSets, Word>>(scope, sets_, network.groups()));
        }
    }

    // Each value is either in one variable or missing from the set.
    void add_clauses(Clauses& clauses) const override {
        std::vector<Literal> is_set;
        for (std::size_t at = 0; at < sets_.size(); ++at) is_set.push_back(clauses.add_literal());
        clauses.add_count(is_set, 1, 1);
        const Word all = in_any_ | union_of(scope, clauses.domains());
        for_each_bit({&all, 1}, [&](std::size_t value) {
            const Literal is_missing = clauses.add_literal();
            std::vector<Literal> places{is_missing}, with{is_missing}, without{negation(is_missing)};
            for (const Var var : scope) places.push_back(clauses.equals(var, static_cast<Value>(value)));
            clauses.add_count(std::move(places), 1, 1);
            for (std::size_t at = 0; at < sets_.size(); ++at) {
                const bool is_in = (sets_[at] & only(value)) != 0;
                (is_in ? with : without).push_back(is_set[at]);
                clauses.add({negation(is_set[at]), is_in ? negation(is_missing) : is_missing});
            }
            clauses.add(std::move(with));
            clauses.add(std::move(without));
        });
    }

    void add_options(Options& options) const override {
        std::vector<std::vector<Use>> uses(sets_.size(), {options.add_primary()});
        const Word all = in_any_ | union_of(scope, options.domains());
        for_each_bit({&all, 1}, [&](std::size_t value) {
            const Item item = options.add_primary();
            for (const Var var : scope) options.add_use(var, static_cast<Value>(value), item);
            for (std::size_t at = 0; at < sets_.size(); ++at) {
                if ((sets_[at] & only(value)) == 0) uses[at].emplace_back(item);
            }
        });
        for (const std::vector<Use>& option : uses) options.add_option(option);
    }

    [[nodiscard]] std::size_t size() const override { return (scope.size() + sets_.size()) * std::popcount(in_any_); }
    [[nodiscard]] Leaning leaning() const override { return Leaning::masks; }
    [[nodiscard]] bool is_group() const override { return true; }

private:
    std::vector<Word> sets_;
    Word in_any_ = 0;
};

}  // namespace

SharedCondition value_sets(Vars vars, std::vector<Word> sets) {
    return std::make_shared<ValueSets>(std::move(vars), std::move(sets));
}

}  // namespace dlx::modelling
