#include "kernels/domains/propagator.hpp"

#include <algorithm>
#include <bit>

namespace dlx::sudoku::domains {
namespace {

using Sets = Network::Sets;

/// All ones in the lanes that are empty.
Sets where_none(Sets sets) { return std::bit_cast<Sets>(sets == 0); }

unsigned union_of(Sets sets) {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(sets);
    std::uint64_t folded = halves[0] | halves[1];
    folded |= folded >> 32;
    return (folded | folded >> 16) & every_digit;
}

/// The lowest digit that is not taken, from the lowest of `digits` on.
unsigned first_free(unsigned digits, unsigned taken) { return lowest_of(~taken & -lowest_of(digits)); }

/// The digits that make up `total` with one of `digits`.
unsigned complements(unsigned digits, int total) {
    constexpr int widest = 2 * largest_side;
    if (total < 0 || total > widest) return 0;
    return (unsigned{facts[digits].mirrored} << total) >> (largest_side + 1);
}

}  // namespace

inline bool Propagator::narrow(std::size_t cell, unsigned digits) {
    const unsigned left = domains_[cell] & digits;
    if (left == domains_[cell]) return true;
    domains_[cell] = left;
    for (std::size_t word = 0; word < waiting_.size(); ++word) waiting_[word] |= network_.watchers[cell][word];
    if (left != 0 && is_single(left)) solved_[solved_count_++] = cell;
    return left != 0;
}

bool Propagator::start(std::span<const DigitSet> candidates) {
    for (std::size_t cell = 0; cell < candidates.size(); ++cell) {
        domains_[cell] = UINT16_MAX;
        if (!narrow(cell, candidates[cell])) return false;
    }
    for (std::size_t constraint = 0; constraint < network_.scopes.size(); ++constraint) {
        if (network_.scopes[constraint].empty() && !revise(constraint)) return false;
    }
    return settle();
}

bool Propagator::resume(const Domains& settled, std::size_t cell, unsigned digits) {
    domains_ = settled;
    waiting_ = {};
    solved_count_ = 0;
    culprits_ = {};
    return narrow(cell, digits) && settle();
}

/// Goes round the waiting constraints. Going back to the cheapest each time would blame the wrong ones for a dead end.
bool Propagator::settle() {
    for (bool is_settled = false; !is_settled;) {
        if (!clear_peers()) return false;
        is_settled = true;
        for (std::size_t word = 0; word < waiting_.size(); ++word) {
            for (std::uint64_t ahead = waiting_[word]; ahead != 0;) {
                const int bit = std::countr_zero(ahead);
                waiting_[word] ^= std::uint64_t{1} << bit;
                if (!revise(64 * word + bit) || !clear_peers()) return false;
                ahead = waiting_[word] & ~std::uint64_t{1} << bit;
                is_settled = false;
            }
        }
    }
    return true;
}

inline bool Propagator::clear_peers() {
    while (solved_count_ > 0) {
        const std::size_t cell = solved_[--solved_count_];
        const unsigned digit = domains_[cell];
        // Listing them first spares a branch that could not be foreseen.
        std::array<std::uint8_t, most_cells> holders;
        std::size_t count = 0;
        for (const std::uint8_t peer : network_.peers[cell]) {
            holders[count] = peer;
            count += (domains_[peer] & digit) != 0 ? 1 : 0;
        }
        for (const std::uint8_t peer : std::span(holders).first(count)) {
            if (!narrow(peer, ~digit)) return false;
        }
    }
    return true;
}

inline bool Propagator::revise(std::size_t constraint) {
    const Scope cells = culprits_ = network_.scopes[constraint];
    if (constraint < network_.houses) return find_hidden_singles(cells);
    if ((constraint -= network_.houses) < network_.pairs.size()) return revise(cells, network_.pairs[constraint]);
    if ((constraint -= network_.pairs.size()) < network_.cages.size()) return revise(cells, network_.cages[constraint]);
    return revise(cells, network_.sums[constraint - network_.cages.size()]);
}

inline bool Propagator::find_hidden_singles(Scope house) {
    unsigned once = 0, twice = 0, open = 0;
    for (const std::uint8_t cell : house) {
        const unsigned digits = domains_[cell];
        twice |= once & digits;
        once |= digits;
        open |= facts[digits].unless_single;
    }
    if (facts[once].size < house.size()) return false;
    const unsigned hidden = open & ~twice;
    return hidden == 0 || std::ranges::all_of(house, [&](std::uint8_t cell) {
               const unsigned own = domains_[cell] & hidden;
               return own == 0 || (is_single(own) && narrow(cell, own));
           });
}

inline bool Propagator::revise(Scope cells, const Network::Pair& pair) {
    for (const int from : {0, 1}) {
        unsigned supported = 0;
        for (unsigned left = domains_[cells[from]]; left != 0; left &= left - 1)
            supported |= pair.partners[from][std::countr_zero(left)];
        if (!narrow(cells[1 - from], supported)) return false;
    }
    return true;
}

/// Tries all the sets side by side, each with its own naked and hidden singles.
inline bool Propagator::revise(Scope cells, const Network::Cage& cage) {
    std::array<Sets, largest_side> supported;
    std::array<Sets, largest_side> within;
    std::fill_n(supported.begin(), cells.size(), Sets{});
    Sets avoidable{};
    for (const Sets sets : cage.sets) {
        Sets once{}, twice{}, placed{}, faults{};
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const Sets digits = within[at] = sets & domains_[cells[at]];
            const Sets single = digits & where_none(digits & (digits - 1));
            twice |= once & digits;
            once |= digits;
            faults |= placed & single;
            placed |= single;
        }
        faults |= once ^ sets;
        for (Sets& digits : std::span(within).first(cells.size())) {
            digits &= ~placed | where_none(digits & (digits - 1));
            const Sets hidden = digits & ~twice;
            digits &= hidden | where_none(hidden);
            faults |= where_none(digits) | (hidden & (hidden - 1));
        }
        const Sets alive = where_none(faults);
        for (std::size_t at = 0; at < cells.size(); ++at) supported[at] |= within[at] & alive;
        avoidable |= ~sets & alive;
    }
    unsigned needed = every_digit & ~union_of(avoidable);
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const unsigned digits = union_of(supported[at]);
        if (!narrow(cells[at], digits)) return false;
        needed &= is_single(digits) ? ~digits : every_digit;
    }
    return lock_candidates(cells, cage, needed);
}

/// A digit that the cage needs is in no cell that sees all its places there.
inline bool Propagator::lock_candidates(Scope cells, const Network::Cage& cage, unsigned needed) {
    for (; needed != 0; needed &= needed - 1) {
        const int digit = std::countr_zero(needed);
        unsigned places = 0;
        for (std::size_t at = 0; at < cells.size(); ++at) places |= (domains_[cells[at]] >> digit & 1) << at;
        if (places == 0) return false;
        for (const std::size_t word : {0, 1}) {
            for (std::uint64_t left = cage.seen_by[places][word]; left != 0; left &= left - 1) {
                if (!narrow(64 * word + std::countr_zero(left), ~(1U << digit))) return false;
            }
        }
    }
    return true;
}

/// Bounds each term by the least and the most that the others can come to, given that those of a part differ.
inline bool Propagator::revise(Scope cells, const Network::Sum& sum) {
    constexpr std::size_t few = 3;
    std::array<Term, most_cells + 1> open;
    std::array<std::array<Mask, 2>, most_cells> extremes;
    std::size_t open_count = 0;
    int rest = sum.total, room_above = sum.total, room_below = -sum.total;
    for (std::size_t at = 0, number = 0; const Network::Sum::Part part : sum.parts) {
        unsigned lows = 0, highs = 0;  // The highs are mirrored.
        for (; at < part.end; ++at) {
            const unsigned values = values_of(open[open_count] = {cells[at], part.is_mirrored});
            lows |= first_free(values, lows);
            highs |= first_free(facts[values].mirrored, highs);
            rest -= is_single(values) ? facts[values].sum : 0;
            open_count += is_single(values) ? 0 : 1;
        }
        if ((lows | highs) > every_digit) return false;
        room_above -= facts[lows].sum;
        room_below += facts[facts[highs].mirrored].sum;
        extremes[number++] = {static_cast<Mask>(lows), static_cast<Mask>(highs)};
    }
    if (room_above < 0 || room_below < 0) return false;
    if (open_count <= few) return complete_sum(std::span(open).first(open_count), rest);
    if (std::min(room_above, room_below) >= largest_side - 1) return true;

    const auto up_to = [](unsigned values, unsigned taken, int room) {
        return (first_free(values, taken) << std::min(room, largest_side)) - 1;
    };
    for (std::size_t at = 0, number = 0; const Network::Sum::Part part : sum.parts) {
        const auto [lows, highs] = extremes[number++];
        for (; at < part.end; ++at) {
            const Term term{cells[at], part.is_mirrored};
            const unsigned values = values_of(term);
            const unsigned high_enough = facts[up_to(facts[values].mirrored, highs, room_below) & every_digit].mirrored;
            if (!narrow(term, up_to(values, lows, room_above) & high_enough)) return false;
        }
    }
    return true;
}

/// Keeps just the values with which the last few terms can make up the rest.
inline bool Propagator::complete_sum(std::span<const Term> open, int rest) {
    if (open.empty()) return true;
    if (open.size() == 1) return rest > 0 && rest <= largest_side && narrow(open[0], 1U << rest);
    const auto if_differ = [&](Term one, Term other) {
        return one.is_mirrored == other.is_mirrored && network_.sees(one.cell, other.cell) ? every_digit : 0;
    };
    const Term third = open.back();
    const bool has_third = open.size() == 3;
    const std::array differ{if_differ(open[0], open[1]), if_differ(open[0], third), if_differ(open[1], third)};
    std::array<unsigned, 3> kept{};
    // Without a third term, there is one round in which it is 0.
    for (unsigned left = has_third ? values_of(third) : 1; left != 0; left &= left - 1) {
        const unsigned value = lowest_of(left);
        const int total = rest - std::countr_zero(left);
        const unsigned half = total % 2 == 0 ? differ[0] & 1U << std::clamp(total / 2, 0, largest_side + 1) : 0;
        const unsigned seconds = values_of(open[1]) & ~(value & differ[2]);
        const unsigned firsts = values_of(open[0]) & ~(value & differ[1]) & ~half & complements(seconds, total);
        kept[0] |= firsts;
        kept[1] |= complements(firsts, total);
        kept[2] |= firsts != 0 ? value : 0;
    }
    return narrow(open[0], kept[0]) && narrow(open[1], kept[1]) && (!has_third || narrow(third, kept[2]));
}

}  // namespace dlx::sudoku::domains
