#include "questions/best/splits.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "common/hash.hpp"

namespace dlx::detail {
namespace {

constexpr double nearly_whole = 1e-5;

bool is_fraction(double value) { return std::abs(value - std::rint(value)) > nearly_whole; }

/// How far a side moves the value.
double distance_to(const Split& split, std::size_t side) {
    return side == 0 ? split.value - std::floor(split.value) : std::ceil(split.value) - split.value;
}

std::uint64_t key_of(const Split& split) { return std::uint64_t{split.first} << 32 | split.second; }

}  // namespace

double Split::score() const {
    // Where no side gains anything, the most even split wins.
    constexpr double least = 1e-3;
    return (std::max(gains[0], 0.0) + least * distance_to(*this, 0)) *
           (std::max(gains[1], 0.0) + least * distance_to(*this, 1));
}

Splits::Splits(const Root& root, const lp::Formulation& formulation, std::size_t rows)
    : formulation_(formulation), variable_count_(formulation.program.sum_of(rows)) {
    const Problem& problem = root.problem;
    allowed_.assign(problem.item_count(), {0, Multiplicity::any});
    for (const auto [item, need, room] : root.residual.items) allowed_[index(item)] = {need, room};
    std::map<std::pair<Item, Colour>, std::uint32_t> coloured;
    const auto for_each_use = [&](auto visit) {
        for (const Option option : root.residual.options) {
            for (const auto [item, colour] : problem.uses(option)) {
                const std::size_t next = problem.item_count() + coloured.size();
                visit(option,
                      colour == Colour::none ? index(item) : coloured.try_emplace({item, colour}, next).first->second);
            }
        }
    };
    uses_ = {
        problem.option_count(), [&](auto add) {
            for_each_use([&](Option option, std::size_t use) { add(index(option), static_cast<std::uint32_t>(use)); });
        }};
    allowed_.resize(problem.item_count() + coloured.size(), {0, Multiplicity::any});
    holders_ = {allowed_.size(),
                [&](auto add) { for_each_use([&](Option option, std::size_t use) { add(use, option); }); }};
    fractional_.resize(problem.item_count());
    shares_.resize(allowed_.size());
    of_uses_.resize(allowed_.size());
}

std::vector<Split>& Splits::list(const ProgramNode& node, std::span<const double> values) {
    splits_.clear();
    std::vector<std::uint32_t> items;
    for (lp::Variable variable = 0; variable < variable_count_; ++variable) {
        const auto [low, high] = node.bounds(variable);
        if (!is_fraction(values[variable]) || values[variable] < low || values[variable] > high) continue;
        splits_.push_back({variable, Split::no_item, values[variable]});
        const bool is_column = variable < formulation_.program.column_count();
        for (const Option option : is_column ? node.options_of(variable) : std::span<const Option>()) {
            for (const std::uint32_t use : uses_[index(option)]) {
                if (allowed_[use].high != 1) continue;
                if (fractional_[use].empty()) items.push_back(use);
                fractional_[use].push_back(option);
            }
        }
    }
    constexpr std::size_t places_per_variable = 64;
    listed_.assign(1 + places_per_variable * splits_.size(), 0);
    for (const std::uint32_t item : items) {
        if (fractional_[item].size() > 1) list_pairs(item, values);
        fractional_[item].clear();
    }
    for (Split& split : splits_) estimate(split);
    work_ += 3 * variable_count_ + 80 * splits_.size();
    return splits_;
}

void Splits::list_pairs(std::uint32_t item, std::span<const double> values) {
    for (const Option option : fractional_[item]) {
        const Share own{values[formulation_.columns[index(option)]], mix(index(option) + 1)};
        for (const std::uint32_t use : uses_[index(option)]) {
            shares_[use].value += own.value;
            shares_[use].hash += own.hash;
        }
        work_ += 5 * uses_[index(option)].size();
    }
    const Share all = shares_[item];
    for (const Option option : fractional_[item]) {
        for (const std::uint32_t use : uses_[index(option)]) {
            const auto [value, hash] = std::exchange(shares_[use], {});
            if (value == 0 || hash == all.hash || !is_fraction(value)) continue;
            const std::uint64_t set = std::min(hash, all.hash - hash);
            if (std::exchange(listed_[set % listed_.size()], set) != set) splits_.push_back({item, use, value});
        }
    }
}

void Splits::estimate(Split& split) const {
    const auto found = histories_.find(key_of(split));
    for (const std::size_t side : {0, 1}) {
        const bool is_pair = split.second != Split::no_item;
        double rate = (is_pair ? of_pairs_ : of_variables_).mean(side, 1);
        if (is_pair) rate = (of_uses_[split.first].mean(side, rate) + of_uses_[split.second].mean(side, rate)) / 2;
        if (found != histories_.end() && found->second.counts[side] > 0)
            rate = found->second.sums[side] / found->second.counts[side];
        split.gains[side] = rate * distance_to(split, side);
    }
    if (found != histories_.end()) split.trials = std::ranges::min(found->second.counts);
}

void Splits::learn(const Split& split, std::size_t side, double gain) {
    constexpr double least_distance = 0.05;
    const auto add = [&](History& history) {
        history.sums[side] += std::max(gain, 0.0) / std::max(distance_to(split, side), least_distance);
        ++history.counts[side];
    };
    constexpr std::size_t most_histories = 1 << 20;
    if (histories_.size() > most_histories) histories_.clear();
    add(histories_[key_of(split)]);
    if (split.second == Split::no_item) return add(of_variables_);
    add(of_pairs_);
    add(of_uses_[split.first]);
    add(of_uses_[split.second]);
}

bool Splits::makes(Option option, std::uint32_t use) const { return std::ranges::count(uses_[index(option)], use) > 0; }

Restriction Splits::side_of(const Split& split, std::size_t side, ProgramNode& node) const {
    Restriction restriction;
    if (split.second == Split::no_item) {
        lp::Interval bounds = node.bounds(split.first);
        if (side == 0) bounds.high = static_cast<std::int32_t>(std::floor(split.value));
        if (side == 1) bounds.low = static_cast<std::int32_t>(std::ceil(split.value));
        node.restrict(split.first, bounds, restriction);
        return restriction;
    }
    const auto drop = [&](std::uint32_t use, std::uint32_t other, bool if_made) {
        for (const Option option : holders_[use]) {
            if (node.state().is_live(option) && makes(option, other) == if_made) restriction.dropped.push_back(option);
        }
    };
    drop(split.first, split.second, side == 0);
    // A solution with neither use is on the lower side, so on the higher one no option makes either of them alone.
    if (side == 1 && allowed_[split.second].high == 1) drop(split.second, split.first, false);
    return restriction;
}

}  // namespace dlx::detail
