#include "optimise/brancher.hpp"

#include <algorithm>

namespace dlx::detail {
namespace {

using Column = Relaxation::Column;

/// Below this, a split is put down to unfinished pricing.
constexpr double least_split = 0.05;
/// Beyond this, a wider split counts for no more.
constexpr double ample_split = 1.0 / 3;

double split_of(const Column& column) { return std::max(0.0, column.share * (1 - column.share)); }

}  // namespace

std::optional<Brancher::Choice> Brancher::choose(const Relaxation& relaxation, const State& state) {
    const auto is_live = [&](const Column& column) { return state.is_live(column.option); };
    spreads_.assign(relaxation.rows.size(), {});
    for (const Column& column : relaxation.columns) {
        if (!is_live(column)) continue;
        const double split = split_of(column);
        for (const std::uint32_t row : relaxation.rows_of(column)) {
            spreads_[row].split += split;
            ++spreads_[row].options;
        }
    }

    const double usual = usual_gain();
    std::uint32_t best = 0;
    double best_score = 0;
    double widest_split = 0;
    for (std::uint32_t number = 0; number < spreads_.size(); ++number) {
        const Relaxation::Row& row = relaxation.rows[number];
        const auto [split, options] = spreads_[number];
        widest_split = std::max(widest_split, split);
        if (row.low == 0) continue;
        const Gains& gains = gains_[index(row.item)];
        const double gain = (gains.sum + usual) / (gains.count + 1);
        const double score = std::clamp(split, 1e-3, ample_split) * gain / (options + 1 - row.low);
        if (score > best_score) {
            best = number;
            best_score = score;
        }
    }
    if (best_score == 0) return std::nullopt;

    Choice choice{relaxation.rows[best].item, std::nullopt, widest_split < least_split};
    if (relaxation.rows[best].high == 1) return choice;
    // The largest share that is not whole, if there is one.
    double best_appeal = -1;
    for (const Column& column : relaxation.columns) {
        const double appeal = column.share + (split_of(column) > least_split ? 1 : 0);
        if (appeal > best_appeal && is_live(column) && std::ranges::count(relaxation.rows_of(column), best) > 0) {
            choice.pivot = column.option;
            best_appeal = appeal;
        }
    }
    return choice;
}

void Brancher::learn(Item item, double gain) {
    for (Gains* gains : {&gains_[index(item)], &all_gains_}) {
        gains->sum += std::max(gain, 0.0);
        ++gains->count;
    }
}

}  // namespace dlx::detail
