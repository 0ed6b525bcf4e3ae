#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "model/condition.hpp"
#include "model/groups.hpp"

namespace dlx::modelling {

/// Takes away values with which a constraint cannot hold. Each thread has its own.
class Propagator {
public:
    /// It runs when one of `vars` has lost a value, which takes about so many ticks.
    Propagator(Vars vars, std::size_t ticks) : scope(std::move(vars)), cost(ticks) {}
    virtual ~Propagator() = default;

    /// False at a contradiction.
    virtual bool propagate(Network& network) = 0;
    /// If it `counts_supports`: multiplies the score of each bit of a variable that is not wide by the ways in which
    /// the constraint can hold with it.
    virtual void weigh(Network& /*network*/, Var /*var*/, std::span<double> /*scores*/) const {}

    Vars scope;
    Ticks cost;
    /// Whether what it takes away gives it nothing more to do.
    bool is_idempotent = false;
    /// Whether it waits until the others have settled.
    bool is_late = false;
    /// Whether its variables are a good place to start guessing.
    bool is_tight = true;
    bool counts_supports = false;
};

using Propagators = std::vector<std::unique_ptr<Propagator>>;

/// The values that each variable can still have, as bits, and the propagators that narrow them. Every change goes on a
/// trail, so that it can be undone. Whatever narrows returns false if it leaves a variable no value.
class Network {
public:
    /// These must all outlive it.
    Network(const Domains& domains, const Groups& groups, std::span<const SharedCondition> conditions);

    // For conditions.

    [[nodiscard]] const Domains& domains() const { return domains_; }
    [[nodiscard]] const Groups& groups() const { return groups_; }
    void add(std::unique_ptr<Propagator> propagator) { propagators_.push_back(std::move(propagator)); }
    /// The propagators of conditions that need not hold, for the caller to run.
    Propagators detached(std::span<const SharedCondition> conditions);
    /// Whether the network itself keeps the peers of this condition apart.
    [[nodiscard]] bool separates(const Condition& group) const;
    /// Words of a propagator's own, which are undone with the rest. Returns the place of the first.
    std::size_t add_state(std::size_t words, Word first_value);

    // For a variable that is not wide. Any variable is fixed if its `bits` are single.

    [[nodiscard]] Word bits(Var var) const { return words_[var]; }
    [[gnu::always_inline]] bool narrow(Var var, Word kept) {
        const Word left = words_[var] & kept;
        return left == words_[var] || change(var, left);
    }
    /// A bit for each of at most a word's worth of variables that has one of the values.
    [[nodiscard]] Word holders(std::span<const Var> vars, Word values) const {
        Word found = 0;
#pragma GCC unroll 4
        for (std::size_t at = vars.size(); at-- > 0;) found = 2 * found + ((words_[vars[at]] & values) != 0 ? 1 : 0);
        return found;
    }
    /// Takes values from each of some variables, of which none is repeated.
    bool remove_from(std::span<const Var> vars, Word values);

    // For any variable.

    [[nodiscard]] bool is_fixed(Var var) const { return is_single(words_[var]); }
    [[nodiscard]] bool is_wide(Var var) const { return wide_starts_[var] != 0; }
    [[nodiscard]] std::span<const Word> words(Var var) const {
        if (wide_starts_[var] == 0) return {&words_[var], 1};
        return {&words_[wide_starts_[var]], words_for(domains_[var].size())};
    }
    [[nodiscard]] bool has(Var var, std::size_t bit) const { return (words(var)[bit / word_size] & only(bit)) != 0; }
    [[nodiscard]] std::size_t size(Var var) const {
        return wide_starts_[var] == 0 ? std::popcount(words_[var]) : words_[var] / 2 + (words_[var] == 1 ? 1 : 0);
    }
    [[nodiscard]] std::size_t first_bit(Var var) const;
    [[nodiscard]] std::size_t last_bit(Var var) const;
    /// Of a fixed variable.
    [[nodiscard]] Value value(Var var) const { return domains_[var].value_of(first_bit(var)); }
    bool narrow(Var var, std::span<const Word> kept);
    bool assign(Var var, std::size_t bit);
    bool remove(Var var, std::size_t bit);
    template <class Test>
    bool keep_if(Var var, Test test) {
        scratch_.assign(words(var).size(), 0);
        for_each_bit(words(var), [&](std::size_t bit) { scratch_[bit / word_size] |= test(bit) ? only(bit) : 0; });
        return narrow(var, scratch_);
    }

    [[nodiscard]] const Word* state(std::size_t place) const { return &words_[place]; }
    [[gnu::always_inline]] void set_state(std::size_t place, Word word) {
        if (words_[place] != word) write(place, word);
    }
    /// Names the part of its scope that a propagator is working on.
    void accuse(std::span<const Var> vars) { culprits_ = vars; }

    // For the search.

    /// These run the propagators until none has more to do: for the first time, and after a change.
    bool start();
    bool settle();
    [[nodiscard]] std::size_t mark() const { return trail_size_; }
    /// Goes back to a mark at which it had settled.
    void undo(std::size_t mark);
    /// Runs `attempt`, and then undoes it without waking any propagator.
    bool probe(const std::function<bool()>& attempt);
    /// After a contradiction: the variables that the last propagator worked on.
    [[nodiscard]] std::span<const Var> culprits() const { return culprits_; }
    /// The variables that have been fixed since it last went back.
    [[nodiscard]] std::span<const Var> newly_fixed() const { return {fixed_.data(), fixed_count_}; }
    [[nodiscard]] const Propagators& propagators() const { return propagators_; }

    Ticks ticks = 0;

private:
    /// The first so many propagators wait in a bit set, which is quicker to add to than a queue.
    using Waiting = std::array<Word, 4>;

    struct Change {
        std::size_t place;
        Word before;
    };
    struct Queue {
        std::vector<std::uint32_t> entries;
        std::size_t next = 0;
    };

    [[gnu::always_inline]] void write(std::size_t place, Word word) {
        if (trail_size_ == trail_.size()) grow_trail();
        trail_[trail_size_++] = {place, words_[place]};
        words_[place] = word;
    }
    [[gnu::always_inline]] bool change(Var var, Word left) {
        if (left == 0) return false;
        write(var, left);
        const Waiting watchers = watchers_[var];
        for (std::size_t at = 0; at < waiting_.size(); ++at) waiting_[at] |= watchers[at];
        if (has_queues_) enqueue_watchers(var);
        fixed_[fixed_count_] = var;
        fixed_count_ += is_single(left) ? 1 : 0;
        return true;
    }
    [[gnu::noinline]] void grow_trail();
    void add_domains();
    void index_propagators();
    bool resize(Var var, std::size_t size);
    void enqueue_watchers(Var var);
    bool remove_from_few(std::span<const Var> vars, Word values);
    bool clear_peers();
    bool run(Propagator& propagator);
    bool run_waiting();
    bool run_next(Queue& queue);
    void shorten(Queue& queue, std::size_t size);
    void restore(std::size_t mark);

    const Domains& domains_;
    const Groups& groups_;
    Propagators propagators_;
    int detachments_ = 0;

    /// A word for each variable comes first. That of a wide one is 1 if it is fixed, and else twice its size, plus 1.
    std::vector<Word> words_;
    std::vector<std::uint32_t> wide_starts_;  // 0 if it is not wide.
    std::vector<Change> trail_;
    std::size_t trail_size_ = 0;

    Waiting waiting_{};
    std::vector<Waiting> watchers_;
    std::vector<Propagator*> in_bit_set_;
    bool has_queues_ = false;
    Queue early_;
    Queue late_;
    std::vector<std::uint8_t> is_queued_;
    detail::FlatLists<std::uint32_t> queued_watchers_;

    Vars fixed_;
    std::size_t fixed_count_ = 0;
    std::size_t cleared_count_ = 0;  // The peers of the others may still have their values.
    std::vector<Word> scratch_;
    std::span<const Var> culprits_;
};

}  // namespace dlx::modelling
