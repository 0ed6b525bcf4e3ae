#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <utility>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/constraints/lanes.hpp"
#include "model/network.hpp"
#include "model/options.hpp"

namespace dlx::modelling {
namespace {

/// For direct variables: where there are only just enough values, one that has a single place goes there.
/// It looks at groups of one size side by side, since most looks find nothing, and most changes touch several groups.
template <class Lanes>
class HiddenSingles final : public Propagator {
public:
    explicit HiddenSingles(std::size_t size) : Propagator({}, 20), columns_(size) { is_tight = false; }

    /// It joins the last propagator if it can.
    static void add(const Vars& vars, Network& network) {
        const Propagators& all = network.propagators();
        auto* const last = all.empty() ? nullptr : dynamic_cast<HiddenSingles*>(all.back().get());
        if (last != nullptr && last->columns_.size() == vars.size() && last->groups_.size() < Lanes::count)
            return last->add_group(vars, network);
        auto fresh = std::make_unique<HiddenSingles>(vars.size());
        fresh->add_group(vars, network);
        network.add(std::move(fresh));
    }

    bool propagate(Network& network) override {
        Sets once{}, twice{}, open{};
        for (const Column& column : columns_) {
            const Sets values = gather(column, network, std::make_index_sequence<Lanes::count>());
            twice |= once & values;
            once |= values;
            open |= values & ~where_none(values & (values - 1));
        }
        const Sets hidden = open & ~twice;
        const Word busy = filled_lanes<Lanes>((once ^ enough_) | hidden) & (only(groups_.size()) - 1);
        for (Word left = busy; left != 0; left &= left - 1) {
            const int lane = std::countr_zero(left);
            const auto spare = once[lane] == enough_[lane] ? 0 : std::popcount(once[lane]) - std::ssize(columns_);
            if (spare > 0) continue;
            network.accuse(groups_[lane]);
            if (spare < 0 || !place(groups_[lane], hidden[lane], network)) return false;
        }
        return true;
    }

private:
    using Sets = typename Lanes::Sets;
    /// A variable of each group. A spare lane repeats the last group.
    using Column = std::array<Var, Lanes::count>;

    void add_group(const Vars& vars, Network& network) {
        for (std::size_t at = 0; at < vars.size(); ++at)
            std::fill(columns_[at].begin() + groups_.size(), columns_[at].end(), vars[at]);
        const Word values = union_of(vars, network.domains());
        if (std::popcount(values) == std::ssize(vars)) enough_[groups_.size()] = values;
        groups_.push_back(vars);
        scope.insert(scope.end(), vars.begin(), vars.end());
        cost += 5 + 2 * vars.size();
    }

    template <std::size_t... Lane>
    static Sets gather(const Column& column, const Network& network, std::index_sequence<Lane...> /*lanes*/) {
        return Sets{static_cast<typename Lanes::Lane>(network.bits(column[Lane]))...};
    }

    static bool place(const Vars& vars, Word hidden, Network& network) {
        for (Word holders = network.holders(vars, hidden); holders != 0; holders &= holders - 1) {
            const Var var = vars[std::countr_zero(holders)];
            if (!is_single(network.bits(var) & hidden) || !network.narrow(var, hidden)) return false;
        }
        return true;
    }

    std::vector<Column> columns_;
    std::vector<Vars> groups_;
    Sets enough_{};  // The values of each group that is a house.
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
            const Word all = union_of(scope, network.domains());
            if (std::cmp_greater(std::popcount(all), most) || scope.empty()) return;
            if (all <= UINT16_MAX) return HiddenSingles<ShortLanes>::add(scope, network);
            return HiddenSingles<LongLanes>::add(scope, network);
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
