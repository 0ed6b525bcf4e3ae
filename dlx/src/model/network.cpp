#include "model/network.hpp"

#include <algorithm>

namespace dlx::modelling {

Network::Network(const Domains& domains, const Groups& groups, std::span<const SharedCondition> conditions)
    : domains_(domains),
      groups_(groups),
      words_(domains.size()),
      wide_starts_(domains.size()),
      trail_(4 * domains.size() + 1),
      watchers_(domains.size()),
      fixed_(domains.size() + 1) {
    add_domains();
    for (const SharedCondition& condition : conditions) condition->add_propagators(*this);
    index_propagators();
}

void Network::grow_trail() { trail_.resize(2 * trail_.size()); }

void Network::add_domains() {
    for (Var var = 0; var < domains_.size(); ++var) {
        const Domain& domain = domains_[var];
        const Word last = ~Word{0} >> (-domain.size() % word_size);
        if (domain.is_wide()) {
            wide_starts_[var] = add_state(words_for(domain.size()), ~Word{0});
            words_.back() = last;
        }
        words_[var] = domain.is_direct ? domain.mask : domain.is_wide() ? 2 * domain.size() + 1 : last;
        if (domain.size() == 1) fixed_[fixed_count_++] = var;
    }
}

// Every propagator starts out waiting, and the cheap ones come first in a round.
void Network::index_propagators() {
    std::ranges::stable_sort(propagators_, {}, &Propagator::cost);
    is_queued_.resize(propagators_.size());
    for (std::uint32_t number = 0; number < propagators_.size(); ++number) {
        Propagator& propagator = *propagators_[number];
        const std::size_t bit = in_bit_set_.size();
        if (propagator.is_late || bit == waiting_.size() * word_size) {
            (propagator.is_late ? late_ : early_).entries.push_back(number);
            is_queued_[number] = 1;
            has_queues_ = true;
            continue;
        }
        in_bit_set_.push_back(&propagator);
        waiting_[bit / word_size] |= only(bit);
        for (const Var var : propagator.scope) watchers_[var][bit / word_size] |= only(bit);
    }
    queued_watchers_ = {domains_.size(), [&](auto add) {
                            for (std::uint32_t number = 0; number < propagators_.size(); ++number) {
                                if (is_queued_[number] == 0) continue;
                                for (const Var var : propagators_[number]->scope) add(var, number);
                            }
                        }};
}

Propagators Network::detached(std::span<const SharedCondition> conditions) {
    Propagators attached = std::exchange(propagators_, {});
    ++detachments_;
    for (const SharedCondition& condition : conditions) condition->add_propagators(*this);
    --detachments_;
    return std::exchange(propagators_, std::move(attached));
}

bool Network::separates(const Condition& group) const { return detachments_ == 0 && group.is_group(); }

std::size_t Network::add_state(std::size_t words, Word first_value) {
    words_.resize(words_.size() + words, first_value);
    return words_.size() - words;
}

std::size_t Network::first_bit(Var var) const {
    const Word* const all = words(var).data();
    std::size_t at = 0;
    while (all[at] == 0) ++at;
    return at * word_size + std::countr_zero(all[at]);
}

std::size_t Network::last_bit(Var var) const {
    const std::span<const Word> all = words(var);
    std::size_t at = all.size() - 1;
    while (all[at] == 0) --at;
    return at * word_size + std::bit_width(all[at]) - 1;
}

bool Network::resize(Var var, std::size_t size) { return change(var, size <= 1 ? size : 2 * size + 1); }

bool Network::narrow(Var var, std::span<const Word> kept) {
    const std::size_t start = wide_starts_[var];
    if (start == 0) return narrow(var, kept[0]);
    std::size_t lost = 0;
    for (std::size_t at = 0; at < kept.size(); ++at) {
        const Word gone = words_[start + at] & ~kept[at];
        if (gone == 0) continue;
        lost += std::popcount(gone);
        write(start + at, words_[start + at] ^ gone);
    }
    ticks += kept.size();
    return lost == 0 || resize(var, size(var) - lost);
}

bool Network::assign(Var var, std::size_t bit) {
    if (wide_starts_[var] == 0) return narrow(var, only(bit));
    scratch_.assign(words(var).size(), 0);
    scratch_[bit / word_size] = only(bit);
    return narrow(var, scratch_);
}

bool Network::remove(Var var, std::size_t bit) {
    if (wide_starts_[var] == 0) return narrow(var, ~only(bit));
    if (!has(var, bit)) return true;
    const std::size_t place = wide_starts_[var] + bit / word_size;
    write(place, words_[place] ^ only(bit));
    return resize(var, size(var) - 1);
}

void Network::enqueue_watchers(Var var) {
    for (const std::uint32_t number : queued_watchers_[var]) {
        if (std::exchange(is_queued_[number], 1) != 0) continue;
        (propagators_[number]->is_late ? late_ : early_).entries.push_back(number);
    }
}

// This is `change` for up to a word's worth of variables, with what it updates held in registers.
[[gnu::always_inline]] inline bool Network::remove_from_few(std::span<const Var> vars, Word values) {
    // Finding the holders first spares a branch that could not be foreseen.
    const Word all = holders(vars, values);
    if (trail_size_ + vars.size() > trail_.size()) grow_trail();
    Word* const words = words_.data();
    const Waiting* const watchers = watchers_.data();
    Change* trail = trail_.data() + trail_size_;
    Var* fixed = fixed_.data() + fixed_count_;
    Waiting waiting = waiting_;
    Word ahead = all;
    for (; ahead != 0; ahead &= ahead - 1) {
        const Var var = vars[std::countr_zero(ahead)];
        const Word before = words[var], left = before & ~values;
        if (left == 0) break;
        for (std::size_t at = 0; at < waiting.size(); ++at) waiting[at] |= watchers[var][at];
        *trail++ = {var, before};
        words[var] = left;
        *fixed = var;
        fixed += is_single(left) ? 1 : 0;
    }
    trail_size_ = trail - trail_.data();
    fixed_count_ = fixed - fixed_.data();
    waiting_ = waiting;
    if (has_queues_) for_each_bit({&all, 1}, [&](std::size_t at) { enqueue_watchers(vars[at]); });
    return ahead == 0;
}

bool Network::remove_from(std::span<const Var> vars, Word values) {
    for (std::size_t at = 0; at < vars.size(); at += word_size) {
        if (!remove_from_few(vars.subspan(at, std::min(word_size, vars.size() - at)), values)) return false;
    }
    return true;
}

[[gnu::always_inline]] inline bool Network::clear_peers() {
    while (cleared_count_ < fixed_count_) {
        const Var var = fixed_[cleared_count_++];
        if (!remove_from(groups_.peers(var), words_[var])) return false;
    }
    return true;
}

inline bool Network::run(Propagator& propagator) {
    culprits_ = propagator.scope;
    ticks += propagator.cost;
    return propagator.propagate(*this);
}

// Goes once round. Going back to the cheapest each time would blame the wrong ones for a dead end.
inline bool Network::run_waiting() {
    for (std::size_t at = 0; at < waiting_.size(); ++at) {
        for (Word ahead = waiting_[at]; ahead != 0;) {
            const int bit = std::countr_zero(ahead);
            Propagator& propagator = *in_bit_set_[at * word_size + bit];
            waiting_[at] ^= only(bit);
            if (!run(propagator)) return false;
            waiting_[at] &= ~(static_cast<Word>(propagator.is_idempotent) << bit);
            if (!clear_peers()) return false;
            ahead = waiting_[at] & ~Word{1} << bit;
        }
    }
    return true;
}

bool Network::run_next(Queue& queue) {
    const std::uint32_t number = queue.entries[queue.next++];
    Propagator& propagator = *propagators_[number];
    is_queued_[number] = propagator.is_idempotent ? 1 : 0;
    const bool is_consistent = run(propagator);
    if (propagator.is_idempotent) is_queued_[number] = 0;
    return is_consistent && clear_peers();
}

bool Network::start() { return std::ranges::count(domains_, 0U, &Domain::size) == 0 && settle(); }

bool Network::settle() {
    culprits_ = {};
    bool is_consistent = clear_peers();
    while (is_consistent) {
        if ((waiting_[0] | waiting_[1] | waiting_[2] | waiting_[3]) != 0) {
            is_consistent = run_waiting();
        } else if (early_.next < early_.entries.size()) {
            for (const std::size_t end = early_.entries.size(); is_consistent && early_.next < end;)
                is_consistent = run_next(early_);
        } else if (late_.next < late_.entries.size()) {
            is_consistent = run_next(late_);
        } else {
            break;
        }
    }
    return is_consistent;
}

void Network::shorten(Queue& queue, std::size_t size) {
    for (std::size_t at = std::max(size, queue.next); at < queue.entries.size(); ++at)
        is_queued_[queue.entries[at]] = 0;
    queue.entries.resize(size);
    queue.next = std::min(queue.next, size);
}

inline void Network::restore(std::size_t mark) {
    constexpr Ticks ticks_per_change = 15;
    ticks += ticks_per_change * (trail_size_ - mark);
    for (std::size_t at = trail_size_; at-- > mark;) words_[trail_[at].place] = trail_[at].before;
    trail_size_ = mark;
}

void Network::undo(std::size_t mark) {
    restore(mark);
    waiting_ = {};
    fixed_count_ = cleared_count_ = 0;
    if (!has_queues_) return;
    shorten(early_, 0);
    shorten(late_, 0);
}

bool Network::probe(const std::function<bool()>& attempt) {
    const Waiting waiting = waiting_;
    const std::size_t fixed_count = fixed_count_;
    const std::size_t start = mark(), early = early_.entries.size(), late = late_.entries.size();
    const bool succeeds = attempt();
    restore(start);
    waiting_ = waiting;
    fixed_count_ = fixed_count;
    shorten(early_, early);
    shorten(late_, late);
    return succeeds;
}

}  // namespace dlx::modelling
