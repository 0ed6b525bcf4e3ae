// Variables that differ and hold one of some sets of values, such as a cage with a sum. It takes a literal or an option
// for each set, and none for an ordering.

#include <algorithm>
#include <array>
#include <bit>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/constraints/locked_candidates.hpp"
#include "model/network.hpp"
#include "model/options.hpp"

namespace dlx::modelling {
namespace {

/// Tries all the sets side by side, each with its own naked and hidden singles. With a `KnownSize` other than 0 its
/// loops are unrolled, which spares branches that could not be foreseen.
template <class Lanes, std::size_t KnownSize>
class SetFilter final : public Propagator {
public:
    SetFilter(const Vars& vars, const std::vector<Word>& sets, bool are_separated, Network& network)
        : Propagator(vars, 20 + 4 * vars.size() * (2 + sets.size() / Lanes::count)),
          sets_((sets.size() + Lanes::count - 1) / Lanes::count),
          locked_(vars, network) {
        // A second run seldom finds more. Values that differ and lie in one set are that set, so none is needed.
        is_idempotent = are_separated;
        for (std::size_t at = 0; at < sets.size(); ++at)
            sets_[at / Lanes::count][at % Lanes::count] = static_cast<typename Lanes::Lane>(sets[at]);
    }

    bool propagate(Network& network) override {
        EachVar values, supported;
        for (std::size_t at = 0; at < size(); ++at) {
            values[at] = in_each_lane<Lanes>(network.bits(scope[at]));
            supported[at] = Sets{};
        }
        Sets avoidable{};
        for (const Sets sets : sets_) {
            EachVar within;
            const Sets alive = where_none(find_faults(sets, values, within));
            for (std::size_t at = 0; at < size(); ++at) supported[at] |= within[at] & alive;
            avoidable |= ~sets & alive;
        }
        std::array<Word, room> kept;
        Word needed = ~in_any_lane<Lanes>(avoidable), narrowed = 0;
        for (std::size_t at = 0; at < size(); ++at) {
            kept[at] = in_any_lane<Lanes>(supported[at]);
            narrowed |= static_cast<Word>(kept[at] != network.bits(scope[at])) << at;
            needed &= ~(kept[at] & if_single(kept[at]));
        }
        for (; narrowed != 0; narrowed &= narrowed - 1) {
            const int at = std::countr_zero(narrowed);
            if (!network.narrow(scope[at], kept[at])) return false;
        }
        return static_cast<typename Lanes::Lane>(needed) == 0 || locked_.lock({kept.data(), size()}, needed, network);
    }

private:
    static constexpr std::size_t room = KnownSize != 0 ? KnownSize : Lanes::most_values;
    using Sets = typename Lanes::Sets;
    using EachVar = std::array<Sets, room>;

    [[nodiscard]] std::size_t size() const { return KnownSize != 0 ? KnownSize : scope.size(); }

    /// Leaves in `within` what each variable can be in each set. A lane of the result is not 0 if its set is ruled out.
    [[gnu::always_inline]] Sets find_faults(Sets sets, const EachVar& all, EachVar& within) const {
        Sets once{}, twice{}, placed{}, faults{};
        for (std::size_t at = 0; at < size(); ++at) {
            const Sets values = within[at] = sets & all[at];
            const Sets single = values & where_none(values & (values - 1));
            twice |= once & values;
            once |= values;
            faults |= placed & single;
            placed |= single;
        }
        faults |= once ^ sets;
        for (std::size_t at = 0; at < size(); ++at) {
            Sets& values = within[at];
            values &= ~placed | where_none(values & (values - 1));
            const Sets hidden = values & ~twice;
            values &= hidden | where_none(hidden);
            faults |= where_none(values) | (hidden & (hidden - 1));
        }
        return faults;
    }

    std::vector<Sets> sets_;  // A spare lane holds the empty set.
    LockedCandidates<Lanes> locked_;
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
        if ((in_any_ | union_of(scope, network.domains())) > UINT16_MAX || scope.size() > ShortLanes::most_values)
            return add_filter<LongLanes>(network);
        switch (scope.size()) {
            case 2:
                return add_filter<ShortLanes, 2>(network);
            case 3:
                return add_filter<ShortLanes, 3>(network);
            case 4:
                return add_filter<ShortLanes, 4>(network);
            case 5:
                return add_filter<ShortLanes, 5>(network);
            case 6:
                return add_filter<ShortLanes, 6>(network);
            default:
                return add_filter<ShortLanes>(network);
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
    template <class Lanes, std::size_t KnownSize = 0>
    void add_filter(Network& network) const {
        network.add(std::make_unique<SetFilter<Lanes, KnownSize>>(scope, sets_, network.separates(*this), network));
    }

    std::vector<Word> sets_;
    Word in_any_ = 0;
};

}  // namespace

SharedCondition value_sets(Vars vars, std::vector<Word> sets) {
    return std::make_shared<ValueSets>(std::move(vars), std::move(sets));
}

}  // namespace dlx::modelling
