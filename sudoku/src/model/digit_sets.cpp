#include "model/digit_sets.hpp"

#include <algorithm>
#include <bit>

namespace dlx::sudoku {
namespace {

constexpr std::size_t most_sets = 1000;

/// Adds to `sets` each way to extend `chosen` by `size` digits, none above `highest`, that make up `sum`.
void extend(DigitSet chosen, int highest, int size, int sum, std::vector<DigitSet>& sets, std::size_t most) {
    if (size == 0 && sum == 0) sets.push_back(chosen);
    if (size == 0 || sum < triangle(size)) return;
    for (int digit = highest; digit >= size && sets.size() <= most; --digit) {
        if (sum > triangle(digit) - triangle(digit - size)) break;
        extend(chosen | just(digit), digit - 1, size - 1, sum - digit, sets, most);
    }
}

/// Shares say nothing until a digit is placed or has no place, while a pair of cells also reasons from candidates.
void relate_in_pairs(const Cells& cells, const std::vector<DigitSet>& sets, Model& model) {
    const auto go_together = [&](int one, int other) {
        const DigitSet both = just(one) | just(other);
        return one != other && std::ranges::any_of(sets, [&](DigitSet set) { return (set & both) == both; });
    };
    for (std::size_t one = 0; one < cells.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            model.relate(Model::digit_in(cells[one]), Model::digit_in(cells[other]), go_together);
        }
    }
}

}  // namespace

std::optional<std::vector<DigitSet>> sets_with_sum(DigitSet digits, int sum, std::optional<int> size) {
    // Sets are listed first and sifted after, so that no branch of the listing is barren.
    constexpr std::size_t most_listed = 16 * most_sets;
    std::vector<DigitSet> sets;
    const int highest = static_cast<int>(std::bit_width(digits)) - 1;
    for (int count = size.value_or(0); count <= size.value_or(std::popcount(digits)); ++count) {
        extend(0, highest, count, sum, sets, most_listed);
    }
    if (sets.size() > most_listed) return std::nullopt;
    std::erase_if(sets, [&](DigitSet set) { return (set & ~digits) != 0; });
    return sets.size() <= most_sets ? std::optional(std::move(sets)) : std::nullopt;
}

std::vector<Assignment> shares_of(DigitSet set, const std::vector<Variable>& shares) {
    std::vector<Assignment> values;
    values.reserve(shares.size() + 1);
    for (int digit = 1; digit <= std::ssize(shares); ++digit) {
        values.push_back({shares[digit - 1], has_digit(set, digit) ? digit : 0});
    }
    return values;
}

void hold_one_of(const Cells& cells, const std::vector<DigitSet>& sets, Model& model) {
    DigitSet in_any = 0;
    for (const DigitSet set : sets) in_any |= set;
    for (const Cell cell : cells) model.restrict(cell, in_any);
    model.restate({cells, sets}, [&] {
        if (cells.size() == 3) relate_in_pairs(cells, sets, model);
        const std::vector<Variable>& shares = model.shares_in(cells);
        model.begin_choice();
        for (const DigitSet set : sets) model.allow(shares_of(set, shares));
    });
}

std::vector<Variable> shares_of_flagged(const std::vector<Variable>& places, const std::vector<Variable>& flags,
                                        Model& model) {
    std::vector<Variable> shares;
    for (int digit = 1; digit <= model.side(); ++digit) {
        const Variable share = shares.emplace_back(model.add_variable({0, digit}));
        const Variable where = places[digit - 1];
        model.begin_choice();
        for (const int place : model.values(where)) {
            for (const int flag : {0, 1}) model.allow({{where, place}, {flags[place], flag}, {share, flag * digit}});
        }
    }
    return shares;
}

}  // namespace dlx::sudoku
