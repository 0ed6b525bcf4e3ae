// An equation among small values that knows which of its terms differ, as those of a killer cage or an arrow do.

#include <algorithm>
#include <array>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/network.hpp"
#include "model/options.hpp"

namespace dlx::modelling {
namespace {

/// Turns each value V of a set into `top` - V. A subtracted value counts as that, so that every term is added.
struct DigitMirror {
    static constexpr int top = 9;
    static constexpr auto images = [] {
        std::array<std::uint16_t, 2 << top> all{};
        for (std::size_t set = 1; set < all.size(); ++set) all[set] = all[set / 2] / 2 | (set % 2) << top;
        return all;
    }();

    static Word of(Word set) { return images[set]; }
};

struct SmallMirror {
    static constexpr int top = 31;

    static Word of(Word set) {
        const auto byte = [&](int at) { return DigitMirror::of(set >> 8 * at & 0xFF) >> 2 << 8 * (3 - at); };
        return byte(0) | byte(1) | byte(2) | byte(3);
    }
};

/// The lowest value that is not taken, from the lowest of `values` on.
Word first_free(Word values, Word taken) { return lowest_of(~taken & -lowest_of(values)); }

/// Bounds each term by the least and the most that the others can come to, given that those of a part differ.
template <class Mirror>
class SplitSumBounds final : public Propagator {
public:
    SplitSumBounds(const std::vector<Vars>& added, const std::vector<Vars>& subtracted, int total, const Groups& groups)
        : Propagator({}, 30), total_(total) {
        for (const bool is_mirrored : {false, true}) {
            for (const Vars& part : is_mirrored ? subtracted : added) {
                for (const Var var : part) terms_.push_back({var, is_mirrored});
                scope.insert(scope.end(), part.begin(), part.end());
                parts_.push_back({static_cast<std::uint32_t>(scope.size())});
                if (is_mirrored) total_ += top * static_cast<int>(part.size());
            }
        }
        for (Addend& term : terms_) {
            for (std::size_t at = 0; at < std::min(terms_.size(), word_size); ++at) {
                if (term.is_mirrored == terms_[at].is_mirrored && groups.are_peers(term.var, terms_[at].var))
                    term.rivals |= only(at);
            }
        }
        open_.resize(terms_.size() + 1);
        cost += 8 * scope.size();
    }

    bool propagate(Network& network) override {
        constexpr std::size_t few = 3;
        std::size_t open_count = 0;
        int rest = total_, room_above = total_, room_below = top * static_cast<int>(terms_.size()) - total_;
        for (std::uint32_t at = 0; Part & part : parts_) {
            Word lows = 0, highs = 0;
            for (; at < part.end; ++at) {
                const Word bits = network.bits(terms_[at].var), image = Mirror::of(bits);
                const Word values = terms_[at].is_mirrored ? image : bits;
                const Word low = first_free(values, lows), high = first_free(values ^ bits ^ image, highs);
                if ((low | high) > every_value) return false;
                lows |= low;
                highs |= high;
                room_above -= std::countr_zero(low);
                room_below -= std::countr_zero(high);
                rest -= std::countr_zero(values) & static_cast<int>(if_single(values));
                open_[open_count] = at;
                open_count += is_single(values) ? 0 : 1;
            }
            part.lows = lows;
            part.highs = highs;
        }
        if (room_above < 0 || room_below < 0) return false;
        if (open_count <= few) return complete(network, open_count, rest);
        return std::min(room_above, room_below) >= top || narrow_all(network, room_above, room_below);
    }

private:
    static constexpr int top = Mirror::top;
    static constexpr Word every_value = (Word{2} << top) - 1;

    struct Addend {
        Var var;
        bool is_mirrored;
        Word rivals = 0;  // Those of the first terms that cannot have the same value.
    };
    struct Part {
        std::uint32_t end;
        Word lows = 0;  // The least values that it can have together, and the mirror image of the most.
        Word highs = 0;
    };

    Word values_of(const Network& network, std::uint32_t at) const {
        const Word bits = network.bits(terms_[at].var);
        return terms_[at].is_mirrored ? Mirror::of(bits) : bits;
    }

    bool narrow(Network& network, std::uint32_t at, Word values) const {
        return network.narrow(terms_[at].var, terms_[at].is_mirrored ? Mirror::of(values & every_value) : values);
    }

    bool narrow_all(Network& network, int room_above, int room_below) const {
        const auto up_to = [](Word values, Word taken, int room) {
            return ((first_free(values, taken) << std::min(room, top + 1)) - 1) & every_value;
        };
        for (std::uint32_t at = 0; const Part& part : parts_) {
            for (; at < part.end; ++at) {
                const Word values = values_of(network, at);
                const Word high_enough = Mirror::of(up_to(Mirror::of(values), part.highs, room_below));
                if (!narrow(network, at, up_to(values, part.lows, room_above) & high_enough)) return false;
            }
        }
        return true;
    }

    /// The values that make up `total` with one of `values`.
    static Word complements(Word values, int total) {
        if (total < 0 || total > 2 * top) return 0;
        return (total > top ? Mirror::of(values) << (total - top) : Mirror::of(values) >> (top - total)) & every_value;
    }

    /// Keeps just the values with which the last few terms can make up the rest.
    bool complete(Network& network, std::size_t count, int rest) const {
        if (count == 0) return rest == 0;
        if (count == 1) return rest >= 0 && rest <= top && narrow(network, open_[0], only(rest));
        const auto if_differ = [&](std::uint32_t one, std::uint32_t other) {
            return one < word_size && (terms_[other].rivals & only(one)) != 0 ? every_value : 0;
        };
        const std::uint32_t first = open_[0], second = open_[1], third = open_[count - 1];
        const bool has_third = count == 3;
        const Word first_values = values_of(network, first), second_values = values_of(network, second);
        const std::array differ{if_differ(first, second), has_third ? if_differ(first, third) : 0,
                                has_third ? if_differ(second, third) : 0};
        std::array<Word, 3> kept{};
        // Without a third term, there is one round in which it is 0.
        for (Word left = has_third ? values_of(network, third) : 1; left != 0; left &= left - 1) {
            const Word value = lowest_of(left);
            const int total = rest - std::countr_zero(left);
            const Word half = total % 2 == 0 ? differ[0] & only(total / 2) : 0;
            const Word seconds = second_values & ~(value & differ[2]);
            const Word firsts = first_values & ~(value & differ[1]) & ~half & complements(seconds, total);
            kept[0] |= firsts;
            kept[1] |= complements(firsts, total);
            kept[2] |= firsts != 0 ? value : 0;
        }
        return narrow(network, first, kept[0]) && narrow(network, second, kept[1]) &&
               (!has_third || narrow(network, third, kept[2]));
    }

    int total_;
    std::vector<Addend> terms_;
    std::vector<Part> parts_;
    std::vector<std::uint32_t> open_;
};

Vars joined(const std::vector<Vars>& added, const std::vector<Vars>& subtracted) {
    Vars all;
    for (const Vars& part : added) all.insert(all.end(), part.begin(), part.end());
    for (const Vars& part : subtracted) all.insert(all.end(), part.begin(), part.end());
    return all;
}

/// Its other lowerings are those of a plain sum.
class PartedSum final : public Condition {
public:
    PartedSum(const std::vector<Vars>& added, const std::vector<Vars>& subtracted, Value total)
        : Condition(joined(added, subtracted)),
          added_(added),
          subtracted_(subtracted),
          added_count_(joined(added, {}).size()),
          total_(total) {}

    [[nodiscard]] bool holds(Values values) const override {
        Value total = 0;
        for (std::size_t at = 0; at < scope.size(); ++at) total += sign_at(at) * values[scope[at]];
        return total == total_;
    }

    void add_propagators(Network& network) const override {
        const int total = static_cast<int>(total_);
        if (union_of(scope, network.domains()) < DigitMirror::images.size()) {
            network.add(std::make_unique<SplitSumBounds<DigitMirror>>(added_, subtracted_, total, network.groups()));
        } else {
            network.add(std::make_unique<SplitSumBounds<SmallMirror>>(added_, subtracted_, total, network.groups()));
        }
    }

    void add_clauses(Clauses& clauses) const override { plain(clauses.domains())->add_clauses(clauses); }
    void add_options(Options& options) const override { plain(options.domains())->add_options(options); }
    [[nodiscard]] Leaning leaning() const override { return Leaning::masks; }
    [[nodiscard]] std::size_t size() const override { return 80 * scope.size() * scope.size(); }

private:
    [[nodiscard]] Value sign_at(std::size_t at) const { return at < added_count_ ? 1 : -1; }

    [[nodiscard]] SharedCondition plain(const Domains& domains) const {
        std::vector<Term> terms;
        for (std::size_t at = 0; at < scope.size(); ++at) {
            for (Value& amount : terms.emplace_back(Term{scope[at], domains[scope[at]].values}).amounts)
                amount *= sign_at(at);
        }
        return sum(std::move(terms), total_, total_, domains);
    }

    std::vector<Vars> added_;
    std::vector<Vars> subtracted_;
    std::size_t added_count_;
    Value total_;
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
                          const Domains& domains) {
    constexpr std::size_t most_sets = 1000;
    if (subtracted.empty() && added.size() == 1 && added[0].size() > 1) {
        std::vector<Word> sets;
        int steps_left = 50 * most_sets;
        if (list_sets(0, union_of(added[0], domains), static_cast<int>(added[0].size()), total, sets, steps_left) &&
            sets.size() <= most_sets) {
            return value_sets(added[0], std::move(sets));
        }
    }
    return std::make_shared<PartedSum>(added, subtracted, total);
}

}  // namespace dlx::modelling
