#include "fill/marginals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace dlx::sudoku::filling {
namespace {

/// Arrays across a stack are padded to a multiple of this, so that loops over them vectorise without a remainder.
constexpr int lanes = 8;

/// Rows with less chance than this are left out of the totals of cells and columns.
constexpr float negligible = 0.01F;
/// Keeps a divisor above 0.
constexpr float tiny = 1e-30F;

/// Factors stay within these bounds even where no filling exists, so that their powers cannot overflow.
constexpr float factor_range = 30;
constexpr float row_factor_range = 1e6;

/// How far a factor moves in a round, at the power 1. Any further, and the rounds would swing to and fro.
constexpr float usual_damping = 0.5F;

constexpr int rows_per_move = 8;
constexpr int digits_per_reading = 16;

/// Each thread has totals of its own.
constexpr unsigned most_parts = 8;

/// Written lane by lane, as the compiler may not reorder a sum of floats to vectorise it.
float dot(const float* one, const float* other, int size) {
    std::array<float, lanes> sums{};
    for (int from = 0; from < size; from += lanes) {
        for (int lane = 0; lane < lanes; ++lane) sums[lane] += one[from + lane] * other[from + lane];
    }
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

void add_multiple(float* __restrict sums, float times, const float* __restrict terms, int size) {
    for (int from = 0; from < size; from += lanes) {
        for (int lane = 0; lane < lanes; ++lane) sums[from + lane] += times * terms[from + lane];
    }
}

/// Of a base up to 1. What is too small to matter is not left to become a subnormal number, which would be slow.
float power_of(float base, int exponent) {
    float power = 1;
    constexpr float least = 1e-12F;
    for (; exponent > 0; exponent /= 2, base = std::max(base * base, least)) power *= exponent % 2 != 0 ? base : 1;
    return std::max(power, least);
}

/// Moves each factor part of the way to where its item's total would be 1. `others` are those totals without it.
void rescale(std::span<float> factors, const float* others, int power) {
    const float damping = usual_damping / std::sqrt(static_cast<float>(power));
    for (float& factor : factors) {
        const float least = factor == 0 ? 0 : 1 / factor_range;
        factor = std::clamp(factor / (1 - damping + damping * factor * *others++), least, factor_range);
    }
}

std::vector<float> as_factors(const std::vector<Columns>& sets, int stride) {
    std::vector<float> factors(sets.size() * stride);
    for (std::size_t at = 0; at < sets.size(); ++at) {
        for (Columns left = sets[at]; left != 0; left &= left - 1) factors[at * stride + std::countr_zero(left)] = 1;
    }
    return factors;
}

}  // namespace

/// One thread's part of a round: a range of digits. Only the totals of the cells are shared between digits.
class Marginals::Round {
public:
    Round(Marginals& owner, int next)
        : cell_totals(owner.stacks_.size()), owner_(owner), next_(next), rows_(owner.stacks_[0].height) {}

    void run(int first_digit, int last_digit, const Budget& budget) {
        for (int digit = first_digit; digit < last_digit; ++digit) add_indifferent_boxes(digit);
        for (int stack = next_; stack < std::ssize(owner_.stacks_); ++stack) {
            if (owner_.powers_[stack] == 0) continue;
            cell_totals[stack].resize(owner_.side_ * owner_.stride_);
            for (int digit = first_digit; digit < last_digit; ++digit) {
                if (digit % digits_per_reading == 0 && budget.is_spent()) return;
                budget.charge(add_boxes(stack, digit) / rows_per_move + 1);
            }
        }
        for (std::size_t i = first_digit * owner_.side_; i < last_digit * owner_.side_; ++i) {
            float& factor = owner_.row_factors_[i];
            factor = std::clamp(factor / (owner_.row_totals_[i] + tiny), 1 / row_factor_range, row_factor_range);
        }
    }

    /// By stack.
    std::vector<std::vector<float>> cell_totals;

private:
    struct Row {
        int row;
        float openness;
        float odds;
    };

    void add_indifferent_boxes(int digit) {
        const float* factors = &owner_.row_factors_[digit * owner_.side_];
        float* totals = &owner_.row_totals_[digit * owner_.side_];
        std::fill_n(totals, owner_.side_, 0);
        for (int band = 0; band < owner_.stacks_[0].width; ++band) {
            int boxes = 0;
            for (int stack = next_; stack < std::ssize(owner_.stacks_); ++stack)
                boxes += owner_.powers_[stack] == 0 && owner_.stacks_[stack].wants(band, digit);
            if (boxes == 0) continue;
            float total = tiny;
            owner_.open_rows_.for_each(band, digit, [&](int row) { total += totals[row] = factors[row]; });
            const int height = rows_.size();
            for (float& each : std::span(totals + band * height, height)) each *= boxes / total;
        }
    }

    /// Spreads the digit over each box of the stack that lacks it. Returns how many rows it looked at.
    int add_boxes(int stack, int digit) {
        const int stride = owner_.stride_;
        const float* cells = owner_.factors_[stack].cells.data();
        float* columns = &owner_.factors_[stack].columns[digit * stride];
        const float* row_factors = &owner_.row_factors_[digit * owner_.side_];
        const int exponent = owner_.powers_[stack];
        std::array<float, max_stack_width> column_totals{};
        int seen = 0;
        for (Columns bands = owner_.stacks_[stack].box_lacks[digit]; bands != 0; bands &= bands - 1) {
            int count = 0;
            float most_open = tiny;
            owner_.open_rows_.for_each(std::countr_zero(bands), digit, [&](int row) {
                rows_[count] = {row, dot(cells + row * stride, columns, stride), 0};
                most_open = std::max(most_open, rows_[count++].openness);
            });
            float total = tiny;
            for (Row& row : std::span(rows_).first(count))
                total += row.odds = row_factors[row.row] * power_of(row.openness / most_open, exponent);
            for (const auto [row, openness, odds] : std::span(rows_).first(count)) {
                const float chance = odds / total;
                owner_.row_totals_[digit * owner_.side_ + row] += chance;
                if (chance < negligible || openness == 0) continue;
                add_multiple(&cell_totals[stack][row * stride], chance / openness, columns, stride);
                add_multiple(column_totals.data(), chance / openness, cells + row * stride, stride);
            }
            seen += count + 1;
        }
        rescale({columns, columns + stride}, column_totals.data(), exponent);
        return seen;
    }

    Marginals& owner_;
    int next_;
    std::vector<Row> rows_;
};

Marginals::Marginals(std::span<const Stack> stacks, std::vector<int> powers, const OpenRows& open_rows)
    : stacks_(stacks),
      powers_(std::move(powers)),
      open_rows_(open_rows),
      side_(stacks[0].side),
      stride_((stacks[0].width + lanes - 1) / lanes * lanes),
      factors_(stacks.size()) {
    for (std::size_t at = 0; at < stacks.size(); ++at) {
        if (powers_[at] > 0)
            factors_[at] = {as_factors(stacks[at].empty, stride_), as_factors(stacks[at].column_lacks, stride_)};
    }
}

void Marginals::refine(int next, const Budget& budget, Team& team) {
    row_factors_.resize(side_ * side_, 1);
    row_totals_.resize(side_ * side_);
    const int parts = std::min(team.size, most_parts);
    std::vector<Round> rounds(parts, Round(*this, next));
    team.race(parts, budget, [&](int part, const Budget& own) {
        rounds[part].run(side_ * part / parts, side_ * (part + 1) / parts, own);
        return false;
    });
    if (budget.is_spent()) return;
    for (int stack = next; stack < std::ssize(stacks_); ++stack) {
        if (powers_[stack] == 0) continue;
        std::vector<float>& totals = rounds[0].cell_totals[stack];
        for (const Round& round : std::span(rounds).subspan(1))
            add_multiple(totals.data(), 1, round.cell_totals[stack].data(), totals.size());
        rescale(factors_[stack].cells, totals.data(), powers_[stack]);
    }
}

float Marginals::openness(int stack, int row, int digit) const {
    return dot(&factors_[stack].cells[row * stride_], &factors_[stack].columns[digit * stride_], stride_);
}

void Marginals::rank_rows(int next, std::vector<RowTiers>& tiers) const {
    const Stack& stack = stacks_[next];
    const int slices = open_rows_.slices_per_band();
    tiers.resize(stack.width * slices * side_);
    for (int slice = 0; slice < stack.width * slices; ++slice) {
        for (int digit = 0; digit < stack.side; ++digit)
            tiers[slice * side_ + digit].fill(open_rows_.in_slice(slice, digit));
    }
    if (row_factors_.empty()) return;
    // A row belongs to the tier whose cost is the nearest to its own.
    std::array<float, tier_costs.size() - 1> least_odds{};
    for (std::size_t tier = 0; tier < least_odds.size(); ++tier)
        least_odds[tier] = std::exp(-(tier_costs[tier] + tier_costs[tier + 1]) / 2);
    for (int digit = 0; digit < stack.side; ++digit) {
        const float* factors = &row_factors_[digit * side_];
        for (Columns bands = stack.box_lacks[digit]; bands != 0; bands &= bands - 1) {
            float best = 0;
            open_rows_.for_each(std::countr_zero(bands), digit, [&](int row) { best = std::max(best, factors[row]); });
            open_rows_.for_each(std::countr_zero(bands), digit, [&](int row) {
                const unsigned padded = open_rows_.padded(row);
                RowTiers& ranked = tiers[padded / slice_height * side_ + digit];
                for (std::size_t tier = 0; tier < least_odds.size(); ++tier)
                    ranked[tier] ^= Rows{factors[row] < best * least_odds[tier]} << padded % slice_height;
            });
        }
    }
}

}  // namespace dlx::sudoku::filling
