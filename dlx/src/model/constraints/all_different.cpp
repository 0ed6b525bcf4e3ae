#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/constraints/locked_candidates.hpp"
#include "model/network.hpp"
#include "model/options.hpp"

namespace dlx::modelling {
namespace {

/// For direct variables: where there are only just enough values, one that has a single place goes there.
/// One that is down to two places is locked there.
class HiddenSingles final : public Propagator {
public:
    HiddenSingles(const Vars& vars, bool is_a_house, Network& network)
        : Propagator(vars, 15 + 3 * vars.size()),
          is_house_(is_a_house),
          locked_(vars, network.groups()),
          done_(network.add_state(1, 0)) {
        is_tight = false;
    }

    bool propagate(Network& network) override {
        Word once = 0, twice = 0, thrice = 0, fixed = 0;
        for (const Var var : scope) {
            const Word values = network.bits(var);
            thrice |= twice & values;
            twice |= once & values;
            once |= values;
            fixed |= values & if_single(values);
        }
        if (once != enough_) {
            const auto spare = std::popcount(once) - std::ssize(scope);
            if (spare != 0) return spare > 0;
            if (is_house_) enough_ = once;
        }
        if (const Word hidden = once & ~twice & ~fixed; hidden != 0) {
            return std::ranges::all_of(scope, [&](Var var) {
                const Word own = network.bits(var) & hidden;
                return own == 0 || (is_single(own) && network.narrow(var, own));
            });
        }
        const Word in_two = twice & ~thrice, fresh = in_two & ~*network.state(done_);
        if (fresh == 0) return true;
        network.set_state(done_, in_two);
        return locked_.lock(scope, fresh, network);
    }

private:
    bool is_house_;
    Word enough_ = 0;  // Values that are known to be as many as the variables.
    LockedCandidates locked_;
    std::size_t done_;  // The values that have been locked.
};

/// The same for any variables, by counting the places of each value.
class CountedSingles final : public Propagator {
public:
    /// `values` are all of theirs, in ascending order.
    CountedSingles(const Vars& vars, const std::vector<Value>& values, const Domains& domains)
        : Propagator(vars, 10 * vars.size() + 2 * values.size()), places_(values.size()) {
        is_late = true;
        is_tight = false;
        for (const Var var : vars) {
            const Domain& domain = domains[var];
            std::vector<std::uint32_t>& ranks = ranks_.emplace_back(domain.bit_count());
            for (const Value value : domain.values)
                ranks[domain.bit_of(value)] = std::ranges::lower_bound(values, value) - values.begin();
        }
    }

    bool propagate(Network& network) override {
        std::ranges::fill(places_, Places());
        for (std::size_t at = 0; at < scope.size(); ++at) {
            network.ticks += 3 * network.size(scope[at]);
            for_each_bit(network.words(scope[at]), [&](std::size_t bit) {
                Places& places = places_[ranks_[at][bit]];
                places = {places.count + 1, scope[at], bit};
            });
        }
        const auto spare = std::ssize(places_) - std::ranges::count(places_, 0U, &Places::count) - std::ssize(scope);
        if (spare != 0) return spare > 0;
        return std::ranges::all_of(
            places_, [&](const Places& places) { return places.count != 1 || network.assign(places.var, places.bit); });
    }

private:
    /// How many variables can have a value, and the last of them.
    struct Places {
        std::uint32_t count = 0;
        Var var = 0;
        std::size_t bit = 0;
    };

    std::vector<std::vector<std::uint32_t>> ranks_;  // Among all the values, by variable and bit.
    std::vector<Places> places_;
};

/// For any variables: takes the value of each one that is fixed from the others.
class NakedSingles final : public Propagator {
public:
    NakedSingles(const Vars& vars, Network& network)
        : Propagator(vars, 10 + 2 * vars.size()), done_(network.add_state(words_for(vars.size()), 0)) {
        is_tight = false;
    }

    bool propagate(Network& network) override {
        for (std::size_t at = 0; at < scope.size(); ++at) {
            const std::size_t place = done_ + at / word_size;
            if (!network.is_fixed(scope[at]) || (*network.state(place) & only(at)) != 0) continue;
            network.set_state(place, *network.state(place) | only(at));
            network.ticks += 20 * scope.size();
            const Value value = network.value(scope[at]);
            for (const Var other : scope) {
                const std::size_t bit = network.domains()[other].bit_of(value);
                if (other != scope[at] && bit != Domain::absent && !network.remove(other, bit)) return false;
            }
        }
        return true;
    }

private:
    std::size_t done_;
};

class AllDifferent final : public Condition {
public:
    AllDifferent(Vars vars, const Domains& domains)
        : Condition(std::move(vars)), is_direct_(are_direct(scope, domains)) {
        for (const Var var : scope) size_ += domains[var].size();
    }

    [[nodiscard]] bool holds(Values values) const override {
        std::vector<Value> own;
        for (const Var var : scope) own.push_back(values[var]);
        return sorted_set(std::move(own)).size() == scope.size();
    }

    void add_propagators(Network& network) const override {
        if (!network.separates(*this)) network.add(std::make_unique<NakedSingles>(scope, network));
        // Counting seldom tells anything while there are many values to spare.
        const std::size_t most = scope.size() + scope.size() / 4;
        if (is_direct_) {
            const std::size_t count = std::popcount(union_of(scope, network.domains()));
            if (count <= most) network.add(std::make_unique<HiddenSingles>(scope, count == scope.size(), network));
            return;
        }
        std::vector<Value> values;
        for (const Var var : scope) {
            const std::vector<Value>& own = network.domains()[var].values;
            const std::vector<Value> before = std::exchange(values, {});
            std::ranges::set_union(before, own, std::back_inserter(values));
            if (values.size() > most) return;
        }
        network.add(std::make_unique<CountedSingles>(scope, values, network.domains()));
    }

    void add_clauses(Clauses& clauses) const override {
        const auto all = holders(clauses.domains());
        if (all.size() < scope.size()) return clauses.add({});
        for (const auto& [value, vars] : all) {
            std::vector<Literal> literals;
            for (const Var var : vars) literals.push_back(clauses.equals(var, value));
            clauses.add_count(std::move(literals), all.size() == scope.size() ? 1 : 0, 1);
        }
    }

    void add_options(Options& options) const override {
        const auto all = holders(options.domains());
        for (const auto& [value, vars] : all) {
            const Item item = all.size() <= scope.size() ? options.add_primary({}, value) : options.add_secondary();
            for (const Var var : vars) options.add_use(var, value, item);
        }
        if (all.size() < scope.size()) options.add_primary();
    }

    [[nodiscard]] std::size_t size() const override { return size_; }
    [[nodiscard]] Leaning leaning() const override { return Leaning::neither; }
    [[nodiscard]] bool is_group() const override { return is_direct_ && scope.size() <= word_size; }

private:
    [[nodiscard]] std::map<Value, Vars> holders(const Domains& domains) const {
        std::map<Value, Vars> all;
        for (const Var var : scope) {
            for (const Value value : domains[var].values) all[value].push_back(var);
        }
        return all;
    }

    bool is_direct_;
    std::size_t size_ = 0;
};

}  // namespace

SharedCondition all_different(Vars vars, const Domains& domains) {
    return std::make_shared<AllDifferent>(std::move(vars), domains);
}

}  // namespace dlx::modelling
