#include "formats/linear_rows.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace dlx::formats {
namespace {

using WeightedSum = LinearRows::Sum;

std::int64_t total_weight(const WeightedSum& sum) {
    std::int64_t total = 0;
    for (const LinearRows::Term& term : sum.terms) total += term.weight;
    return total;
}

bool has_equal_weights(const WeightedSum& sum) {
    return std::ranges::adjacent_find(sum.terms, std::not_equal_to(), &LinearRows::Term::weight) == sum.terms.end();
}

void divide_by_common_factor(WeightedSum& sum) {
    std::erase_if(sum.terms, [](const LinearRows::Term& term) { return term.weight == 0; });
    std::int64_t divisor = sum.terms.empty() ? 1 : 0;
    for (const LinearRows::Term& term : sum.terms) divisor = std::gcd(divisor, term.weight);
    for (LinearRows::Term& term : sum.terms) term.weight /= divisor;
    sum.low = sum.low > 0 ? (sum.low - 1) / divisor + 1 : 0;
    sum.high = sum.high >= 0 ? sum.high / divisor : -1;
}

/// Coefficient tightening: a term that alone can satisfy a row with one limit needs no more weight than that takes.
void tighten_weights(WeightedSum& sum) {
    const std::int64_t excess = total_weight(sum) - sum.high;
    for (LinearRows::Term& term : sum.terms) {
        if (excess <= 0) term.weight = std::min(term.weight, sum.low);
        if (excess > 0 && sum.low == 0 && term.weight > excess) sum.high -= std::exchange(term.weight, excess) - excess;
    }
}

}  // namespace

Option LinearRows::add_option(std::string_view name, Cost cost) {
    if (columns_.size() == max_options) throw Error("the rows need more than the limit of options");
    columns_.push_back({std::string(name), cost});
    return static_cast<Option>(columns_.size() - 1);
}

Item LinearRows::add_item(std::string_view name, Multiplicity times, bool is_helper) {
    if (lines_.size() == max_items) throw Error("the rows need more than the limit of items");
    lines_.push_back({std::string(name), times, is_helper});
    return static_cast<Item>(lines_.size() - 1);
}

void LinearRows::fix(Option option, bool is_chosen) {
    hold(option, add_item(columns_[index(option)].name, is_chosen ? Multiplicity{1, 1} : Multiplicity{0, 0}));
}

Option LinearRows::add_complement(Option option) {
    const Option complement = add_option();
    const Item either = add_item(columns_[index(option)].name);
    hold(option, either);
    hold(complement, either);
    return complement;
}

Option LinearRows::opposite(Option option) {
    if (const std::optional<Option> known = columns_[index(option)].opposite) return *known;
    const Option other = add_complement(option);
    columns_[index(other)].name = columns_[index(option)].name;
    columns_[index(other)].opposite = option;
    columns_[index(option)].opposite = other;
    return other;
}

void LinearRows::make_positive(Sum& sum) {
    for (Term& term : sum.terms) {
        if (term.weight >= 0) continue;
        term = {opposite(term.option), -term.weight};
        sum.low += term.weight;
        sum.high += term.weight;
    }
    divide_by_common_factor(sum);
}

void LinearRows::add_row(Sum row) {
    // A negative weight takes a helper option, so the row is turned the way that has fewer.
    if (std::ranges::count_if(row.terms, [](const Term& term) { return term.weight < 0; }) >
        std::ranges::count_if(row.terms, [](const Term& term) { return term.weight > 0; })) {
        for (Term& term : row.terms) term.weight = -term.weight;
        row.high = -std::exchange(row.low, -row.high);
    }
    make_positive(row);
    has_equal_weights(row) ? add_count(row, false) : add_weighted(std::move(row));
}

void LinearRows::add_weighted(Sum sum) {
    // Heavier weights are quicker to search digit by digit, and take fewer options.
    constexpr std::int64_t most_mean_weight = 64;
    tighten_weights(sum);
    divide_by_common_factor(sum);
    const std::int64_t total = total_weight(sum);
    if (sum.low > std::min(sum.high, total)) {
        add_item(sum.name);
    } else if (total <= most_mean_weight * std::ssize(sum.terms)) {
        add_copies(sum);
    } else if (sum.low == sum.high) {
        Sum rest = without_last_digit(sum, sum.low, true);
        rest.high = rest.low;
        add_weighted(std::move(rest));
    } else {
        if (sum.low > 0) add_weighted(without_last_digit(sum, sum.low, false));
        if (sum.high >= total) return;
        Sum rest = without_last_digit(sum, sum.high + 1, false);
        rest.high = std::exchange(rest.low, 0) - 1;
        add_weighted(std::move(rest));
    }
}

void LinearRows::add_count(const Sum& sum, bool is_helper) {
    if (sum.low > sum.high) {
        add_item(sum.name);
        return;
    }
    const auto times = [](std::int64_t limit) {
        return static_cast<std::uint32_t>(std::min<std::int64_t>(limit, Multiplicity::any));
    };
    const Item item = add_item(sum.name, {times(sum.low), times(sum.high)}, is_helper);
    for (const Term& term : sum.terms) hold(term.option, item);
}

// An option holds an item only once, so the item counts the weight that is left out: each unit of it is an option that
// is chosen just when the term is not. The relaxation's presolve makes the plain row of that again.
void LinearRows::add_copies(const Sum& sum) {
    if (has_equal_weights(sum)) return add_count(sum, true);
    const std::int64_t total = total_weight(sum);
    Sum left_out{
        sum.name, {}, std::max<std::int64_t>(total - sum.high, 0), sum.low > 0 ? total - sum.low : max_total_cost};
    for (const auto [option, weight] : sum.terms) {
        for (std::int64_t unit = 0; unit < weight; ++unit) left_out.terms.push_back({add_complement(option), 1});
    }
    add_count(left_out, true);
}

// Long addition: the last digits of the weights, and what rounds `limit` up, make a remainder and a carry.
LinearRows::Sum LinearRows::without_last_digit(const Sum& sum, std::int64_t limit, bool is_exact) {
    constexpr std::int64_t radix = 16;
    const std::int64_t rounding = (radix - limit % radix) % radix;
    Sum last{sum.name, {}, -rounding, (is_exact ? 0 : radix - 1) - rounding};
    Sum rest{sum.name, {}, (limit + rounding) / radix, max_total_cost};
    for (const auto [option, weight] : sum.terms) {
        // The search takes items in order. Carries follow from the terms at once, but the terms hardly from the
        // carries.
        opposite(option);
        last.terms.push_back({option, weight % radix});
        rest.terms.push_back({option, weight / radix});
    }
    const std::int64_t most_carried = (total_weight(last) + rounding) / radix;
    for (std::int64_t bit = 1; bit <= most_carried; bit *= 2) {
        const Option carry = add_option(sum.name);
        last.terms.push_back({carry, -bit * radix});
        rest.terms.push_back({carry, bit});
    }
    make_positive(last);
    add_copies(last);
    return rest;
}

void LinearRows::finish(ReadResult& result) {
    // An item that is held at most once is secondary, if that leaves each of its options a primary one.
    constexpr Multiplicity optional{0, 1};
    std::vector<bool> is_primary;
    for (std::size_t option = 0; option < columns_.size(); ++option) {
        if (columns_[option].items.empty())
            hold(static_cast<Option>(option), add_item(columns_[option].name, optional));
    }
    for (const Line& line : lines_) is_primary.push_back(line.times != optional);
    for (const Column& column : columns_) {
        if (std::ranges::any_of(column.items, [&](Item item) { return lines_[index(item)].times != optional; }))
            continue;
        for (const Item item : column.items) is_primary[index(item)] = true;
    }

    Problem& problem = result.problem;
    for (auto& [name, times, is_helper] : lines_) {
        const auto is_barred = [](unsigned char letter) {
            return letter <= ' ' || letter == ':' || letter == '|' || letter == 0x7F;
        };
        std::ranges::replace_if(name, is_barred, '_');
        const std::size_t number = problem.item_count();
        if (is_helper) name.append("#").append(std::to_string(number + 1));
        while (problem.find_item(name)) name.append("#").append(std::to_string(number + 1));
        const Item item = is_primary[number] ? problem.add_primary(name, times) : problem.add_secondary(name);
        if (is_helper) result.program.helper_items.push_back(item);
    }
    for (const Column& column : columns_) problem.add_option(column.items, column.cost);
}

}  // namespace dlx::formats
