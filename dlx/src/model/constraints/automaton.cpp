// An automaton is made deterministic, so that its states change no count, and unrolled into a layer for each variable.

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <type_traits>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/network.hpp"
#include "model/options.hpp"

namespace dlx::modelling {
namespace {

/// The subset construction, for the states that are asked about. The start is state 0.
class Determiniser {
public:
    struct Move {
        Value value;
        std::uint32_t to;
    };

    Determiniser(Value start, std::vector<Transition> transitions, std::size_t most)
        : transitions_(std::move(transitions)), room_(most) {
        std::ranges::sort(transitions_, {}, &Transition::from);
        number_of({start});
    }

    [[nodiscard]] std::size_t state_count() const { return states_.size(); }
    [[nodiscard]] const std::vector<Value>& members(std::uint32_t state) const { return *states_[state].members; }

    const std::vector<Move>& moves(std::uint32_t number) {
        State& state = states_[number];
        if (std::exchange(state.is_expanded, true)) return state.moves;
        std::vector<std::pair<Value, Value>> steps;
        for (const Value member : *state.members) {
            auto step = std::ranges::lower_bound(transitions_, member, {}, &Transition::from);
            for (; step != transitions_.end() && step->from == member; ++step)
                steps.emplace_back(step->value, step->to);
        }
        steps = sorted_set(std::move(steps));
        spend(steps.size());
        std::vector<Value> targets;
        for (std::size_t at = 0; at < steps.size(); ++at) {
            targets.push_back(steps[at].second);
            if (at + 1 < steps.size() && steps[at + 1].first == steps[at].first) continue;
            state.moves.push_back({steps[at].first, number_of(targets)});
            targets.clear();
        }
        return state.moves;
    }

    void spend(std::size_t steps) {
        if (steps > room_) throw TooLarge();
        room_ -= steps;
    }

private:
    struct State {
        const std::vector<Value>* members;
        std::vector<Move> moves = {};
        bool is_expanded = false;
    };

    std::uint32_t number_of(const std::vector<Value>& members) {
        constexpr std::size_t steps_per_state = 16;
        const auto [place, is_new] = numbers_.try_emplace(members, states_.size());
        if (is_new) states_.push_back({&place->first});
        spend(is_new ? steps_per_state : 0);
        return place->second;
    }

    std::vector<Transition> transitions_;
    std::size_t room_;
    std::map<std::vector<Value>, std::uint32_t> numbers_;
    std::deque<State> states_;
};

/// The steps that lie on a way to acceptance. Nodes are numbered layer by layer, from the start.
struct Unrolled {
    /// The values of one word of a domain that lead to a node.
    struct Arc {
        std::uint32_t to;
        std::uint32_t word;
        Word bits;
    };

    /// The first node of each layer, the one after the last variable included, and then their number.
    std::vector<std::uint32_t> layers{0};
    /// The first arc of each node, and then their number.
    std::vector<std::uint32_t> firsts{0};
    std::vector<Arc> arcs;

    [[nodiscard]] std::size_t width(std::size_t layer) const { return layers[layer + 1] - layers[layer]; }
    [[nodiscard]] std::span<const Arc> from(std::uint32_t node) const {
        return {arcs.data() + firsts[node], arcs.data() + firsts[node + 1]};
    }
};

/// Also keeps the steps that lead nowhere. `states` ends as those of the last layer.
Unrolled unroll(const Vars& vars, Determiniser& machine, const Domains& domains, std::vector<std::uint32_t>& states) {
    Unrolled graph;
    states = {0};
    std::vector<std::uint32_t> nodes;  // The latest node of each state.
    for (const Var var : vars) {
        const std::uint32_t start = graph.layers.emplace_back(graph.layers.back() + states.size());
        for (const std::uint32_t state : std::exchange(states, {})) {
            const auto& moves = machine.moves(state);
            machine.spend(moves.size());
            nodes.resize(machine.state_count());
            for (const auto [value, to] : moves) {
                const std::size_t bit = domains[var].bit_of(value);
                if (bit == Domain::absent) continue;
                if (nodes[to] < start) {
                    nodes[to] = start + states.size();
                    states.push_back(to);
                }
                const Unrolled::Arc arc{nodes[to], static_cast<std::uint32_t>(bit / word_size), only(bit)};
                const bool is_alike = graph.arcs.size() > graph.firsts.back() && graph.arcs.back().to == arc.to &&
                                      graph.arcs.back().word == arc.word;
                is_alike ? void(graph.arcs.back().bits |= arc.bits) : graph.arcs.push_back(arc);
            }
            graph.firsts.push_back(graph.arcs.size());
        }
    }
    graph.layers.push_back(graph.layers.back() + states.size());
    graph.firsts.resize(graph.layers.back() + 1, graph.arcs.size());
    return graph;
}

/// `is_useful` marks the accepting nodes. With none, no node is left.
Unrolled without_dead_ends(const Unrolled& graph, std::vector<std::uint8_t> is_useful) {
    for (std::uint32_t node = graph.layers.back(); node-- > 0;) {
        for (const Unrolled::Arc& arc : graph.from(node)) is_useful[node] |= is_useful[arc.to];
    }
    std::vector<std::uint32_t> numbers{0};
    for (const std::uint8_t is_kept : is_useful) numbers.push_back(numbers.back() + is_kept);
    Unrolled kept;
    for (const std::uint32_t first : std::span(graph.layers).subspan(1)) kept.layers.push_back(numbers[first]);
    for (std::uint32_t node = 0; node < is_useful.size(); ++node) {
        if (is_useful[node] == 0) continue;
        for (const Unrolled::Arc& arc : graph.from(node)) {
            if (is_useful[arc.to] != 0) kept.arcs.push_back({numbers[arc.to], arc.word, arc.bits});
        }
        kept.firsts.push_back(kept.arcs.size());
    }
    return kept;
}

/// Keeps the nodes and the values that lie on a path from end to end, and looks only at the layers where that may have
/// changed. If it `is_narrow`, each layer and each domain fits in a word.
template <bool is_narrow>
class PathFilter final : public Propagator {
public:
    PathFilter(const Vars& vars, const Unrolled& graph, Network& network)
        : Propagator(vars, 20 + 5 * vars.size()),
          graph_(graph),
          seen_(network.add_state(vars.size(), 0)),
          is_stale_(vars.size() + 1) {
        is_idempotent = sorted_set(vars).size() == vars.size();
        for (std::size_t layer = 0; layer <= vars.size(); ++layer) {
            const std::size_t nodes = graph.width(layer);
            alive_.push_back(network.add_state(nodes / word_size, ~Word{0}));
            network.add_state(nodes % word_size != 0 ? 1 : 0, only(nodes) - 1);
        }
    }

    // A node that is lost on the way back has no open arc, so it takes none from the layers ahead.
    bool propagate(Network& network) override {
        if (graph_.layers.back() == 0) return false;
        Losses losses;
        for (std::size_t at = 0; at < scope.size(); ++at) {
            const bool is_stale = losses.ahead || network.bits(scope[at]) != *network.state(seen_ + at);
            losses = {};
            if (is_stale && !revise(at, network, losses)) return false;
            is_stale_[at] = losses.behind ? 1 : 0;
        }
        losses = {};
        for (std::size_t at = scope.size(); at-- > 0;) {
            const bool is_stale = losses.behind || is_stale_[at + 1] != 0;
            losses = {};
            if (is_stale && !revise(at, network, losses)) return false;
        }
        return true;
    }

private:
    /// Whether nodes were lost on either side of a variable.
    struct Losses {
        bool behind = false;
        bool ahead = false;
    };
    using Bits = std::conditional_t<is_narrow, std::array<Word, 1>, std::vector<Word>>;

    static Bits no_bits(std::size_t words) {
        if constexpr (is_narrow) {
            return {};
        } else {
            return Bits(words);
        }
    }
    static std::size_t word_of(std::size_t bit) { return is_narrow ? 0 : bit / word_size; }

    bool keep(std::size_t layer, const Bits& nodes, Network& network) const {
        const std::size_t before = network.mark();
        for (std::size_t word = 0; word < nodes.size(); ++word) network.set_state(alive_[layer] + word, nodes[word]);
        return network.mark() != before;
    }

    bool revise(std::size_t at, Network& network, Losses& losses) const {
        const std::span<const Word> values = network.words(scope[at]);
        const Word* const ahead = network.state(alive_[at + 1]);
        Bits sources = no_bits(words_for(graph_.width(at))), targets = no_bits(words_for(graph_.width(at + 1)));
        Bits kept = no_bits(values.size());
        const std::uint32_t first = graph_.layers[at], next = graph_.layers[at + 1];
        std::size_t arcs = 0;
        for_each_bit({network.state(alive_[at]), sources.size()}, [&](std::size_t node) {
            Word leads_on = 0;
            for (const Unrolled::Arc& arc : graph_.from(first + node)) {
                const std::size_t to = arc.to - next, word = is_narrow ? 0 : arc.word;
                const Word open = values[word] & arc.bits & -(ahead[word_of(to)] >> to % word_size & 1);
                kept[word] |= open;
                leads_on |= open;
                targets[word_of(to)] |= static_cast<Word>(open != 0) << to % word_size;
                ++arcs;
            }
            sources[word_of(node)] |= static_cast<Word>(leads_on != 0) << node % word_size;
        });
        network.ticks += 20 + 2 * arcs;
        if (!(is_narrow ? network.narrow(scope[at], kept[0]) : network.narrow(scope[at], kept))) return false;
        network.set_state(seen_ + at, network.bits(scope[at]));
        losses = {keep(at, sources, network), keep(at + 1, targets, network)};
        return true;
    }

    const Unrolled& graph_;
    std::size_t seen_;                    // By variable: its `bits` after the last look, or 0.
    std::vector<std::size_t> alive_;      // By layer: the place of its set of nodes.
    std::vector<std::uint8_t> is_stale_;  // By layer: whether the way forward took nodes that the last one leads to.
};

class Automaton final : public Condition {
public:
    Automaton(Vars vars, Unrolled graph, const Domains& domains)
        : Condition(std::move(vars)), graph_(std::move(graph)) {
        for (const Var var : scope) domains_.push_back(domains[var]);
    }

    [[nodiscard]] bool holds(Values values) const override {
        if (graph_.layers.back() == 0) return false;
        std::uint32_t node = 0;
        for (std::size_t at = 0; at < scope.size(); ++at) {
            const std::size_t bit = domains_[at].bit_of(values[scope[at]]);
            const auto arcs = graph_.from(node);
            const auto taken = std::ranges::find_if(arcs, [&](const Unrolled::Arc& arc) {
                return arc.word == bit / word_size && (arc.bits & only(bit)) != 0;
            });
            if (taken == arcs.end()) return false;
            node = taken->to;
        }
        return true;
    }

    void add_propagators(Network& network) const override {
        bool is_narrow = std::ranges::none_of(domains_, &Domain::is_wide);
        for (std::size_t layer = 0; layer <= scope.size(); ++layer)
            is_narrow = is_narrow && graph_.width(layer) <= word_size;
        is_narrow ? network.add(std::make_unique<PathFilter<true>>(scope, graph_, network))
                  : network.add(std::make_unique<PathFilter<false>>(scope, graph_, network));
    }
    void add_clauses(Clauses& clauses) const override { chain_tables(clauses); }
    void add_options(Options& options) const override {
        scope.empty() ? Condition::add_options(options) : chain_tables(options);
    }
    [[nodiscard]] std::size_t size() const override { return 10 * graph_.arcs.size() + scope.size(); }

private:
    /// Each variable gets a table of its steps, and helpers for the states chain these.
    void chain_tables(Tables& tables) const {
        const auto add_states = [&](std::size_t layer) {
            std::vector<Value> states;
            while (states.size() < graph_.width(layer)) states.push_back(std::ssize(states));
            return tables.add_helper(std::move(states));
        };
        Var before = add_states(0);
        for (std::size_t at = 0; at < scope.size(); ++at) {
            std::vector<Value> rows;
            for (std::uint32_t node = graph_.layers[at]; node < graph_.layers[at + 1]; ++node) {
                for (const Unrolled::Arc& arc : graph_.from(node)) {
                    for_each_bit({&arc.bits, 1}, [&](std::size_t bit) {
                        rows.insert(rows.end(),
                                    {node - graph_.layers[at], domains_[at].value_of(arc.word * word_size + bit),
                                     arc.to - graph_.layers[at + 1]});
                    });
                }
            }
            const Var after = add_states(at + 1);
            tables.add_table({std::exchange(before, after), scope[at], after}, rows);
        }
    }

    Unrolled graph_;
    Domains domains_;  // Of the scope.
};

}  // namespace

SharedCondition automaton(Vars vars, Value start, std::vector<Transition> transitions, std::vector<Value> accepting,
                          const Domains& domains, std::size_t most) {
    Determiniser machine(start, std::move(transitions), most);
    std::vector<std::uint32_t> last_states;
    const Unrolled graph = unroll(vars, machine, domains, last_states);
    std::ranges::sort(accepting);
    std::vector<std::uint8_t> accepts(graph.layers[vars.size()]);
    for (const std::uint32_t state : last_states) {
        const auto is_accepting = [&](Value member) { return std::ranges::binary_search(accepting, member); };
        accepts.push_back(std::ranges::any_of(machine.members(state), is_accepting) ? 1 : 0);
    }
    return std::make_shared<Automaton>(std::move(vars), without_dead_ends(graph, std::move(accepts)), domains);
}

}  // namespace dlx::modelling
