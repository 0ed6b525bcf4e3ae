#include "techniques/relaxation/relaxation.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "common/random.hpp"

namespace dlx::detail {
namespace {

constexpr std::uint32_t no_row = std::numeric_limits<std::uint32_t>::max();
constexpr Multiplicity any_number{0, Multiplicity::any};
/// As a part of the penalty.
constexpr double slight_price = 1e-3;

std::vector<Option> shuffled(std::vector<Option> options, std::uint64_t seed) {
    Random(seed).shuffle(options);
    return options;
}

}  // namespace

Relaxation relax(const Problem& problem, const Objective& objective, const Residual& left, std::uint64_t seed,
                 Budget& budget) {
    Relaxation whole;
    whole.rows.resize(problem.item_count());
    whole.prices.resize(problem.item_count());
    for (std::size_t item = 0; item < whole.rows.size(); ++item) whole.rows[item].item = static_cast<Item>(item);
    whole.columns.reserve(left.options.size());
    for (const Option option : shuffled(left.options, seed)) {
        const auto begin = static_cast<std::uint32_t>(whole.entries.size());
        for (const auto [item, colour] : problem.uses(option)) {
            if (colour == Colour::none) whole.entries.push_back(static_cast<std::uint32_t>(item));
        }
        const auto end = static_cast<std::uint32_t>(whole.entries.size());
        whole.columns.push_back({option, begin, end, static_cast<double>(objective.cost(option)), 0, 0});
        budget.poll(1 + end - begin);
    }
    Relaxation relaxation;
    Narrower(problem).narrow(whole, left, relaxation);
    budget.poll(relaxation.size());
    return relaxation;
}

Narrower::Narrower(const Problem& problem) : is_live_(problem.option_count()), allowed_(problem.item_count()) {
    for (std::size_t item = 0; item < allowed_.size(); ++item) {
        allowed_[item] = problem.is_primary(static_cast<Item>(item)) ? any_number : Multiplicity{0, 1};
    }
}

void Narrower::narrow(const Relaxation& wide, const Residual& left, Relaxation& narrow) {
    keep_columns(wide, left.options, narrow);
    keep_rows(wide, left.items, narrow);
    narrow.penalty = wide.penalty;
    narrow.entries.resize(std::reduce(options_left_.begin(), options_left_.end()));
    std::uint32_t end = 0;
    for (Relaxation::Column& column : narrow.columns) {
        const auto rows = wide.rows_of(column);
        column.begin = end;
        for (const std::uint32_t row : rows) {
            const std::uint32_t renumbered = new_row_[row];
            narrow.entries[end] = renumbered;
            end += renumbered == no_row ? 0 : 1;
        }
        column.end = end;
    }
    narrow.entries.resize(end);
}

void Narrower::keep_columns(const Relaxation& wide, std::span<const Option> live, Relaxation& narrow) {
    for (const Option option : live) is_live_[index(option)] = 1;
    narrow.columns.clear();
    narrow.columns.reserve(live.size());
    options_left_.assign(wide.rows.size(), 0);
    for (const Relaxation::Column& column : wide.columns) {
        if (std::exchange(is_live_[index(column.option)], 0) == 0) continue;
        narrow.columns.push_back(column);
        for (const std::uint32_t row : wide.rows_of(column)) ++options_left_[row];
    }
}

void Narrower::keep_rows(const Relaxation& wide, std::span<const Demand> demands, Relaxation& narrow) {
    for (const Demand& demand : demands) allowed_[index(demand.item)] = {demand.need, demand.room};
    narrow.rows.clear();
    narrow.prices.clear();
    new_row_.assign(wide.rows.size(), no_row);
    for (std::size_t number = 0; number < wide.rows.size(); ++number) {
        const Item item = wide.rows[number].item;
        const std::uint32_t options = options_left_[number];
        const auto [low, high] = allowed_[index(item)];
        if (low == 0 && high >= options) continue;
        const bool is_cut = wide.rows[number].is_cut;
        if (is_cut && wide.prices[number] > -slight_price * wide.penalty) continue;
        new_row_[number] = static_cast<std::uint32_t>(narrow.rows.size());
        narrow.rows.push_back({item, low, std::clamp(options, low, high), options, is_cut});
        narrow.prices.push_back(wide.prices[number]);
    }
    for (const Demand& demand : demands) allowed_[index(demand.item)] = any_number;
}

}  // namespace dlx::detail
