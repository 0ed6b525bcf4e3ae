#include "questions/best/pseudocosts.hpp"

#include <algorithm>
#include <cmath>

namespace dlx::detail {
namespace {

using Column = Relaxation::Column;

/// Below this, fractionality is put down to an unfinished LP.
constexpr double least_fractionality = 0.05;
/// Any more than this scores the same.
constexpr double ample_fractionality = 1.0 / 3;

double fractionality_of(const Column& column) { return std::max(0.0, column.value * (1 - column.value)); }

/// The live option on which the most depends: one that is fractional, and whose rows have high prices.
std::optional<Option> weightiest_option(const Relaxation& relaxation, const State& state) {
    std::optional<Option> best;
    double best_score = -1;
    for (const Column& column : relaxation.columns) {
        double prices = 1e-3 * relaxation.penalty;
        for (const std::uint32_t row : relaxation.rows_of(column)) prices += std::abs(relaxation.prices[row]);
        const double score = (fractionality_of(column) + 1e-3 * column.value) * prices;
        if (score <= best_score || !state.is_live(column.option)) continue;
        best = column.option;
        best_score = score;
    }
    return best;
}

}  // namespace

std::optional<PseudocostBranching::Choice> PseudocostBranching::choose(const Relaxation& relaxation,
                                                                       const State& state) {
    const auto is_live = [&](const Column& column) { return state.is_live(column.option); };
    candidates_.assign(relaxation.rows.size(), {});
    for (const Column& column : relaxation.columns) {
        if (!is_live(column)) continue;
        const double fractionality = fractionality_of(column);
        for (const std::uint32_t row : relaxation.rows_of(column)) {
            candidates_[row].fractionality += fractionality;
            ++candidates_[row].options;
        }
    }

    const double usual = usual_gain();
    std::uint32_t best = 0;
    double best_score = 0;
    double most_fractionality = 0;
    double most_where_needed = 0;
    for (std::uint32_t number = 0; number < candidates_.size(); ++number) {
        const Relaxation::Row& row = relaxation.rows[number];
        const auto [fractionality, options] = candidates_[number];
        most_fractionality = std::max(most_fractionality, fractionality);
        if (row.low == 0) continue;
        most_where_needed = std::max(most_where_needed, fractionality);
        const Pseudocost& pseudocost = pseudocosts_[index(row.item)];
        const double gain = (pseudocost.sum + usual) / (pseudocost.count + 1);
        const double score = std::clamp(fractionality, 1e-3, ample_fractionality) * gain / (options + 1 - row.low);
        if (score > best_score) {
            best = number;
            best_score = score;
        }
    }
    const bool whole = most_fractionality < least_fractionality;
    if (best_score == 0 || (!whole && most_where_needed < least_fractionality)) {
        const std::optional<Option> pivot = weightiest_option(relaxation, state);
        return pivot ? std::optional(Choice{std::nullopt, pivot, whole}) : std::nullopt;
    }

    Choice choice{relaxation.rows[best].item, std::nullopt, whole};
    if (relaxation.rows[best].high == 1) return choice;
    // The largest value that is not whole, if there is one.
    double best_appeal = -1;
    for (const Column& column : relaxation.columns) {
        const double appeal = column.value + (fractionality_of(column) > least_fractionality ? 1 : 0);
        if (appeal > best_appeal && is_live(column) && std::ranges::count(relaxation.rows_of(column), best) > 0) {
            choice.pivot = column.option;
            best_appeal = appeal;
        }
    }
    return choice;
}

void PseudocostBranching::learn(Item item, double gain) {
    for (Pseudocost* pseudocost : {&pseudocosts_[index(item)], &overall_}) {
        pseudocost->sum += std::max(gain, 0.0);
        ++pseudocost->count;
    }
}

}  // namespace dlx::detail
