#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "dlx/model.hpp"

namespace dlx::modelling {

/// The `index` of a variable.
using Var = std::uint32_t;
using Vars = std::vector<Var>;
using Values = std::span<const Value>;

using Word = std::uint64_t;
inline constexpr std::size_t word_size = 64;

constexpr Word only(std::size_t bit) { return Word{1} << bit % word_size; }
constexpr Word lowest_of(Word bits) { return bits & -bits; }
/// Also true of none.
constexpr bool is_single(Word bits) { return (bits & (bits - 1)) == 0; }
/// All ones or all zeros, to choose without a branch that could not be foreseen.
constexpr Word if_single(Word bits) { return -static_cast<Word>(is_single(bits)); }
constexpr std::size_t words_for(std::size_t bits) { return (bits + word_size - 1) / word_size; }

template <class Visit>
void for_each_bit(std::span<const Word> words, Visit visit) {
    for (std::size_t at = 0; at < words.size(); ++at) {
        for (Word left = words[at]; left != 0; left &= left - 1) visit(at * word_size + std::countr_zero(left));
    }
}

template <class Element>
std::vector<Element> sorted_set(std::vector<Element> elements) {
    std::sort(elements.begin(), elements.end());
    elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
    return elements;
}

/// A variable's values. Each has a *rank* among them, and a *bit* that stands for it in a search. In a *direct* domain
/// the bit is the value itself, so that the masks of different variables can be compared. In any other it is the rank.
struct Domain {
    static constexpr std::size_t absent = SIZE_MAX;

    explicit Domain(std::vector<Value> any_order)
        : values(sorted_set(std::move(any_order))),
          is_direct(values.empty() || (values.front() >= 0 && values.back() < Value{word_size})) {
        for (std::size_t rank = 0; is_direct && rank < size(); ++rank) mask |= only(values[rank]);
    }

    [[nodiscard]] std::size_t size() const { return values.size(); }
    /// Whether its bits take more than one word.
    [[nodiscard]] bool is_wide() const { return size() > word_size; }
    [[nodiscard]] std::size_t bit_count() const { return is_direct ? std::bit_width(mask) : size(); }

    [[nodiscard]] std::size_t rank_of(Value value) const {
        const auto found = std::ranges::lower_bound(values, value);
        return found != values.end() && *found == value ? found - values.begin() : absent;
    }
    [[nodiscard]] std::size_t bit_of(Value value) const {
        if (!is_direct) return rank_of(value);
        return static_cast<Word>(value) < word_size && (mask & only(value)) != 0 ? value : absent;
    }
    [[nodiscard]] std::size_t bit_at(std::size_t rank) const { return is_direct ? values[rank] : rank; }
    [[nodiscard]] Value value_of(std::size_t bit) const { return is_direct ? static_cast<Value>(bit) : values[bit]; }

    std::vector<Value> values;
    bool is_direct;
    /// Of a direct domain.
    Word mask = 0;
};

using Domains = std::vector<Domain>;

/// The values that any of these direct variables has.
inline Word union_of(const Vars& vars, const Domains& domains) {
    Word all = 0;
    for (const Var var : vars) all |= domains[var].mask;
    return all;
}

inline bool are_direct(const Vars& vars, const Domains& domains) {
    return std::ranges::all_of(vars, [&](Var var) { return domains[var].is_direct; });
}

}  // namespace dlx::modelling
