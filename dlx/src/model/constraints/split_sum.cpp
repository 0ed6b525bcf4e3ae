// An equation among small values that knows which of its terms differ, as those of a killer cage or an arrow do.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/network.hpp"
#include "model/options.hpp"

namespace dlx::modelling {
namespace {

/// The ends of a set of values. The *mirror image* of a value V is `top` - V.
template <class Pair>
struct Extent {
    static constexpr int half = 4 * sizeof(Pair);

    constexpr Extent() = default;
    constexpr Extent(Word values, Word image)
        : ends(lowest_of(values) | lowest_of(image) << half),
          width(static_cast<int>(std::bit_width(values >> std::countr_zero(values))) - 1) {}

    Pair ends = 0;  // The lowest value as a bit, and in the upper half the image of the highest.
    int width = 0;
};

/// Values from 0 to 9, about which all is looked up.
struct Digits {
    using Pair = std::uint32_t;
    static constexpr int top = 9;
    static constexpr auto images = [] {
        std::array<std::uint16_t, 2 << top> all{};
        for (std::size_t set = 1; set < all.size(); ++set) all[set] = all[set / 2] / 2 | (set % 2) << top;
        return all;
    }();
    static constexpr auto extents = [] {
        std::array<Extent<Pair>, 2 << top> all{};
        for (std::size_t set = 1; set < all.size(); ++set) all[set] = {set, images[set]};
        return all;
    }();

    static Word mirror(Word set) { return images[set]; }
    static Extent<Pair> extent(Word set) { return extents[set]; }
};

struct SmallValues {
    using Pair = Word;
    static constexpr int top = std::bit_width(small_values) - 1;

    static Word mirror(Word set) {
        const auto byte = [&](int at) { return Digits::mirror(set >> 8 * at & 0xFF) >> 2 << 8 * (3 - at); };
        return (byte(0) | byte(1) | byte(2) | byte(3)) >> (31 - top);
    }
    static Extent<Pair> extent(Word set) { return {set, mirror(set)}; }
};

/// Bounds each term by the least and the most that the others can come to, given that those of a part differ. A
/// subtracted value counts as its mirror image, so that every term is added.
template <class Range>
class SplitSumBounds final : public Propagator {
public:
    SplitSumBounds(const std::vector<Vars>& added, const std::vector<Vars>& subtracted,
                   const std::vector<Multiple>& heavy, int total, const Groups& groups)
        : Propagator({}, 30), total_(total), heavy_(heavy) {
        for (const bool is_mirrored : {false, true}) {
            for (const Vars& part : is_mirrored ? subtracted : added) {
                scope.insert(scope.end(), part.begin(), part.end());
                for (const Var var : part) {
                    terms_.push_back({var, is_mirrored ? half : 0, static_cast<std::uint32_t>(scope.size() - 1),
                                      var == part.front() ? 0 : ~Pair{0}});
                }
                if (is_mirrored) total_ += top * static_cast<int>(part.size());
            }
        }
        for (Addend& term : terms_) {
            for (std::size_t at = 0; at < std::min(terms_.size(), word_size); ++at) {
                if (term.turn == terms_[at].turn && groups.are_peers(term.var, terms_[at].var)) term.rivals |= only(at);
            }
        }
        for (const Multiple term : heavy) scope.push_back(term.var);
        open_.resize(terms_.size() + 1);
        cost += 5 * scope.size();
        // A second run seldom finds more, unless the first has fixed a term, and then it follows at once.
        is_idempotent = sorted_set(scope).size() == scope.size();
    }

    bool propagate(Network& network) override {
        constexpr std::size_t few = 3;
        for (bool has_fixed = true; has_fixed;) {
            int heavy_low = 0, heavy_high = 0;
            for (const Multiple term : heavy_) {
                const auto [low, high] = reach_of(term, network);
                heavy_low += low;
                heavy_high += high;
            }
            // By how much the total is above the least that the terms can come to, and below the most.
            int above = total_ - heavy_low, below = top * static_cast<int>(terms_.size()) + heavy_high - total_;
            int widest = 0;
            Pair taken = 0, all_taken = 0;
            Addend** end = open_.data();
            for (Addend& term : terms_) {
                const auto [ends, width] = Range::extent(network.bits(term.var));
                taken &= term.joins;
                const Pair next = first_free(term.ends = std::rotl(ends, term.turn), taken);
                all_taken |= term.taken = taken |= next;
                above -= lower(next);
                below -= upper(next);
                widest = std::max(widest, width);
                *end = &term;
                end += width != 0 ? 1 : 0;
            }
            if ((all_taken & beyond_top) != 0 || std::min(above, below) < 0) return false;
            const Open open(open_.data(), end);
            if (open.size() <= few && heavy_low == heavy_high) return complete(network, open, total_ - heavy_low);
            has_fixed = false;
            if (heavy_low != heavy_high && !narrow_heavy(network, above, below, has_fixed)) return false;
            if (std::min(above, below) < widest && !narrow_all(network, open, above, below, has_fixed)) return false;
        }
        return true;
    }

private:
    using Pair = typename Range::Pair;
    static constexpr int top = Range::top, half = Extent<Pair>::half;
    static constexpr Word every_value = (Word{2} << top) - 1;
    static constexpr Pair beyond_top = only(top + 1) | only(top + 1) << half;

    struct Addend {
        Var var;
        int turn;            // It swaps the ends of one that is subtracted.
        std::uint32_t last;  // Of its part.
        Pair joins;          // All ones, unless it is the first of its part.
        Pair ends = 0;
        Pair taken = 0;   // The least values that its part can have so far, and the image of the most.
        Word rivals = 0;  // Those of the first terms that cannot have the same value.
    };
    using Open = std::span<Addend* const>;

    /// In each half: the lowest value that is not taken, from that end on.
    static Pair first_free(Pair ends, Pair taken) { return (taken + ends) & ~taken; }
    static int lower(Pair pair) { return std::countr_zero(static_cast<Pair>(pair | beyond_top)); }
    static int upper(Pair pair) { return lower(pair >> half); }

    static Word values_of(const Network& network, const Addend& term) {
        return term.turn != 0 ? Range::mirror(network.bits(term.var)) : network.bits(term.var);
    }

    static bool narrow(Network& network, const Addend& term, Word values) {
        return network.narrow(term.var, term.turn != 0 ? Range::mirror(values & every_value) : values);
    }

    // A term that leaves the least values of its part takes the place of the first free one.
    bool narrow_all(Network& network, Open open, int above, int below, bool& has_fixed) const {
        const Pair rooms = std::min(above, top + 1) | static_cast<Pair>(std::min(below, top + 1)) << half;
        for (const Addend* const term : open) {
            const Pair next = first_free(term->ends, terms_[term->last].taken);
            const Pair limits =
                std::rotl<Pair>(rooms + lower(next) + (static_cast<Pair>(upper(next)) << half), term->turn);
            const Word values = network.bits(term->var);
            const Word kept = values & (only(limits) - 1) & ~(every_value >> (limits >> half));
            if (kept == values) continue;
            if (!network.narrow(term->var, kept)) return false;
            has_fixed = has_fixed || is_single(kept);
        }
        return true;
    }

    static std::pair<int, int> reach_of(Multiple term, const Network& network) {
        const Word values = network.bits(term.var);
        return std::minmax(
            {term.weight * std::countr_zero(values), term.weight * (static_cast<int>(std::bit_width(values)) - 1)});
    }

    bool narrow_heavy(Network& network, int above, int below, bool& has_narrowed) const {
        const std::size_t before = network.mark();
        for (const Multiple term : heavy_) {
            const std::pair<int, int> reach = reach_of(term, network);
            const auto fits = [&](std::size_t value) {
                const int amount = term.weight * static_cast<int>(value);
                return amount - reach.first <= above && reach.second - amount <= below;
            };
            if (!network.keep_if(term.var, fits)) return false;
        }
        has_narrowed = network.mark() != before;
        return true;
    }

    /// The values that make up `total` with one of `values`.
    static Word complements(Word values, int total) {
        if (total < 0 || total > 2 * top) return 0;
        return (total > top ? Range::mirror(values) << (total - top) : Range::mirror(values) >> (top - total)) &
               every_value;
    }

    /// Keeps just the values with which the last few terms can make up the rest.
    bool complete(Network& network, Open open, int rest) const {
        for (const Addend& term : terms_) rest -= lower(term.ends);
        for (const Addend* const term : open) rest += lower(term->ends);
        if (open.empty()) return rest == 0;
        if (open.size() == 1) return rest >= 0 && rest <= top && narrow(network, *open[0], only(rest));
        const auto if_differ = [&](const Addend& one, const Addend& other) {
            const std::size_t at = &one - terms_.data();
            return at < word_size && (other.rivals & only(at)) != 0 ? every_value : 0;
        };
        const Addend &first = *open[0], &second = *open[1], &third = *open.back();
        const bool has_third = open.size() == 3;
        const Word first_values = values_of(network, first), second_values = values_of(network, second);
        const std::array differ{if_differ(first, second), has_third ? if_differ(first, third) : 0,
                                has_third ? if_differ(second, third) : 0};
        std::array<Word, 3> kept{};
        // Without a third term, there is one round in which it is 0.
        for (Word left = has_third ? values_of(network, third) : 1; left != 0; left &= left - 1) {
            const Word value = lowest_of(left);
            const int total = rest - std::countr_zero(left);
            const Word repeat = total % 2 == 0 ? differ[0] & only(total / 2) : 0;
            const Word seconds = second_values & ~(value & differ[2]);
            const Word firsts = first_values & ~(value & differ[1]) & ~repeat & complements(seconds, total);
            kept[0] |= firsts;
            kept[1] |= complements(firsts, total);
            kept[2] |= firsts != 0 ? value : 0;
        }
        return narrow(network, first, kept[0]) && narrow(network, second, kept[1]) &&
               (!has_third || narrow(network, third, kept[2]));
    }

    int total_;
    std::vector<Multiple> heavy_;
    std::vector<Addend> terms_;
    std::vector<Addend*> open_;
};

/// A sum as `split_sum` takes it.
struct Parts {
    [[nodiscard]] std::vector<Multiple> terms() const {
        std::vector<Multiple> all = heavy;
        for (const int sign : {1, -1}) {
            for (const Vars& part : sign > 0 ? added : subtracted) {
                for (const Var var : part) all.push_back({var, sign});
            }
        }
        return all;
    }
    [[nodiscard]] Vars vars() const {
        Vars all;
        for (const Multiple term : terms()) all.push_back(term.var);
        return all;
    }

    std::vector<Vars> added;
    std::vector<Vars> subtracted;
    std::vector<Multiple> heavy;
};

/// Its other lowerings are those of a plain sum.
class PartedSum final : public Condition {
public:
    PartedSum(Parts parts, Value total)
        : Condition(parts.vars()), terms_(parts.terms()), parts_(std::move(parts)), total_(static_cast<int>(total)) {}

    [[nodiscard]] bool holds(Values values) const override {
        Value total = 0;
        for (const auto [var, weight] : terms_) total += weight * values[var];
        return total == total_;
    }

    void add_propagators(Network& network) const override {
        const auto& [added, subtracted, heavy] = parts_;
        if (union_of(scope, network.domains()) < Digits::images.size()) {
            network.add(std::make_unique<SplitSumBounds<Digits>>(added, subtracted, heavy, total_, network.groups()));
        } else {
            network.add(
                std::make_unique<SplitSumBounds<SmallValues>>(added, subtracted, heavy, total_, network.groups()));
        }
    }

    void add_clauses(Clauses& clauses) const override { plain(clauses.domains())->add_clauses(clauses); }
    void add_options(Options& options) const override { plain(options.domains())->add_options(options); }
    [[nodiscard]] Leaning leaning() const override { return Leaning::masks; }
    [[nodiscard]] std::size_t size() const override { return 80 * scope.size() * scope.size(); }

private:
    [[nodiscard]] SharedCondition plain(const Domains& domains) const {
        std::vector<Term> terms;
        for (const auto [var, weight] : terms_) {
            for (Value& amount : terms.emplace_back(Term{var, domains[var].values}).amounts) amount *= weight;
        }
        return sum(std::move(terms), total_, total_, domains);
    }

    std::vector<Multiple> terms_;
    Parts parts_;
    int total_;
};

/// Adds each way to extend `chosen` by `size` of the `values` that make up `sum`. False if that takes too many steps.
bool list_sets(Word chosen, Word values, int size, Value sum, std::vector<Word>& sets, int& steps_left) {
    if (size == 0 && sum == 0) sets.push_back(chosen);
    while (size > 0 && values != 0) {
        const int highest = static_cast<int>(std::bit_width(values)) - 1;
        if (sum < size * (size - 1) / 2 || sum > size * highest - size * (size - 1) / 2) break;
        values ^= only(highest);
        if (--steps_left < 0 || !list_sets(chosen | only(highest), values, size - 1, sum - highest, sets, steps_left))
            return false;
    }
    return true;
}

}  // namespace

SharedCondition split_sum(const std::vector<Vars>& added, const std::vector<Vars>& subtracted, Value total,
                          const Domains& domains, const std::vector<Multiple>& heavy) {
    constexpr std::size_t most_sets = 1000;
    if (subtracted.empty() && heavy.empty() && added.size() == 1 && added[0].size() > 1) {
        std::vector<Word> sets;
        int steps_left = 50 * most_sets;
        if (list_sets(0, union_of(added[0], domains), static_cast<int>(added[0].size()), total, sets, steps_left) &&
            sets.size() <= most_sets) {
            return value_sets(added[0], std::move(sets));
        }
    }
    return std::make_shared<PartedSum>(Parts{added, subtracted, heavy}, total);
}

}  // namespace dlx::modelling
