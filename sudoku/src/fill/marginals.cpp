#include "fill/marginals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace dlx::sudoku::filling {
namespace {

/// Earlier stacks have so much choice that they count as indifferent to rows.
constexpr int modelled_stacks = 7;

/// The power to which a stack raises a row's openness, from the one just before the planned stacks backwards.
constexpr std::array<int, modelled_stacks - planned_stacks> early_sharpness{4, 2, 2};

/// Rows with less chance than this are left out of the totals of cells and columns.
constexpr float negligible = 0.01F;

/// Factors stay within these bounds even where no filling exists, so that their powers cannot overflow.
constexpr float factor_range = 30;
constexpr float row_factor_range = 1e6;

constexpr int rows_per_move = 8;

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

/// Moves a factor part of the way to where its item's total would be 1. `others` is that total without the factor.
void rescale(float& factor, float others, int power) {
    if (factor == 0) return;
    const float damping = 0.5F / std::sqrt(static_cast<float>(power));
    factor = std::clamp(factor / (1 - damping + damping * factor * others), 1 / factor_range, factor_range);
}

float total_of(std::span<const float> terms) { return std::accumulate(terms.begin(), terms.end(), 1e-30F); }

}  // namespace

/// One thread's part of a round: a range of digits. Only the totals of the cells are shared between digits.
class Marginals::Round {
public:
    Round(Marginals& owner, int next)
        : owner_(owner),
          next_(next),
          height_(owner.stacks_[0].height),
          cell_totals_(owner.factors_.size(), std::vector<float>(owner.stacks_[0].slot_count())),
          rows_(height_) {}

    void run(int first_digit, int last_digit, const Budget& budget) {
        for (int digit = first_digit; digit < last_digit; ++digit) add_indifferent_boxes(digit);
        for (int stack = std::max(next_, owner_.first_modelled()); stack < std::ssize(owner_.stacks_); ++stack) {
            for (int digit = first_digit; digit < last_digit; ++digit) {
                if (digit % 16 == 0 && budget.is_spent()) return;
                budget.charge(add_boxes(stack, digit) / rows_per_move + 1);
            }
        }
        for (std::size_t i = owner_.slot(first_digit, 0); i < owner_.slot(last_digit, 0); ++i) {
            float& factor = owner_.row_factors_[i];
            if (factor == 0) continue;
            factor = std::clamp(factor / (owner_.row_totals_[i] + 1e-6F), 1 / row_factor_range, row_factor_range);
        }
    }

    /// A stack that is about to choose its own rows needs none kept for it.
    [[nodiscard]] int power(int stack) const {
        const int following = owner_.stacks_.size() - 1 - stack;
        if (following < planned_stacks) return owner_.sharpness_;
        return stack == next_ ? 1 : early_sharpness[following - planned_stacks];
    }
    [[nodiscard]] float cell_total(int modelled, int slot) const { return cell_totals_[modelled][slot]; }

private:
    struct Row {
        int row;
        float openness;
        float odds;
    };

    void add_indifferent_boxes(int digit) {
        for (int band = 0; band < owner_.stacks_[0].width; ++band) {
            int boxes = 0;
            for (int stack = next_; stack < owner_.first_modelled(); ++stack) {
                boxes += owner_.stacks_[stack].box_lacks[owner_.stacks_[stack].slot(digit, band)];
            }
            const std::size_t first = owner_.slot(digit, band * height_);
            const auto factors = std::span(owner_.row_factors_).subspan(first, height_);
            const float scale = boxes / total_of(factors);
            for (int i = 0; i < height_; ++i) owner_.row_totals_[first + i] = scale * factors[i];
        }
    }

    /// Spreads the digit over each box of the stack that lacks it. Returns how many rows it looked at.
    int add_boxes(int index, int digit) {
        const Stack& stack = owner_.stacks_[index];
        Factors& factors = owner_.factors_[index - owner_.first_modelled()];
        float* cell_totals = cell_totals_[index - owner_.first_modelled()].data();
        float* columns = &factors.columns[stack.slot(digit, 0)];
        const float* row_factors = &owner_.row_factors_[owner_.slot(digit, 0)];
        const int exponent = power(index);
        std::array<float, Stack::max_width> column_totals{};
        int seen = 0;
        for (int band = 0; band < stack.width; ++band) {
            if (stack.box_lacks[stack.slot(digit, band)] == 0) continue;
            int count = 0;
            for (int row = band * height_; row < (band + 1) * height_; ++row) {
                rows_[count].row = row;
                count += row_factors[row] != 0;
            }
            const std::span open(rows_.data(), count);
            float total = 1e-30F;
            for (Row& row : open) {
                row.openness = dot(&factors.cells[stack.slot(row.row, 0)], columns, stack.stride);
                row.odds = row_factors[row.row];
                for (int i = 0; i < exponent; ++i) row.odds *= row.openness;
                total += row.odds;
            }
            for (const Row& row : open) {
                const float chance = row.odds / total;
                owner_.row_totals_[owner_.slot(digit, row.row)] += chance;
                if (chance < negligible) continue;
                const int cells = stack.slot(row.row, 0);
                add_multiple(cell_totals + cells, chance / row.openness, columns, stack.stride);
                add_multiple(column_totals.data(), chance / row.openness, &factors.cells[cells], stack.stride);
            }
            seen += count + height_ / 8;
        }
        for (int column = 0; column < stack.width; ++column) rescale(columns[column], column_totals[column], exponent);
        return seen;
    }

    Marginals& owner_;
    int next_;
    int height_;
    std::vector<std::vector<float>> cell_totals_;
    std::vector<Row> rows_;
};

Marginals::Marginals(const Grid& grid, std::span<const Stack> stacks, int sharpness)
    : stacks_(stacks),
      sharpness_(sharpness),
      side_(grid.side()),
      row_factors_(grid.cells().size(), 1),
      row_totals_(row_factors_.size()) {
    for (int row = 0; row < side_; ++row) {
        for (int column = 0; column < side_; ++column) {
            if (grid.at(row, column) != 0) take(row, grid.at(row, column) - 1);
        }
    }
    for (const Stack& stack : stacks.last(std::min<std::size_t>(stacks.size(), modelled_stacks))) {
        factors_.push_back(
            {{stack.is_empty.begin(), stack.is_empty.end()}, {stack.column_lacks.begin(), stack.column_lacks.end()}});
    }
}

void Marginals::refine(int next, const Budget& budget, Team& team) {
    const int parts = std::min(team.size, most_parts);
    std::vector<Round> rounds(parts, Round(*this, next));
    team.race(parts, budget, [&](int part, const Budget& own) {
        rounds[part].run(side_ * part / parts, side_ * (part + 1) / parts, own);
        return false;
    });
    for (int stack = std::max(next, first_modelled()); stack < std::ssize(stacks_); ++stack) {
        const int modelled = stack - first_modelled();
        const int power = rounds[0].power(stack);
        for (int slot = 0; slot < stacks_[stack].slot_count(); ++slot) {
            float total = 0;
            for (const Round& round : rounds) total += round.cell_total(modelled, slot);
            rescale(factors_[modelled].cells[slot], total, power);
        }
    }
}

float Marginals::openness(int stack, int row, int digit) const {
    const Factors& factors = factors_[stack - first_modelled()];
    const Stack& layout = stacks_[stack];
    return dot(&factors.cells[layout.slot(row, 0)], &factors.columns[layout.slot(digit, 0)], layout.stride);
}

void Marginals::chances(int next, int band, int digit, std::span<float> by_row) const {
    const Stack& stack = stacks_[next];
    std::copy_n(&row_factors_[slot(digit, band * stack.height)], stack.height, by_row.begin());
    if (next >= first_modelled()) {
        for (int i = 0; i < stack.height; ++i) {
            if (by_row[i] != 0) by_row[i] *= openness(next, band * stack.height + i, digit);
        }
    }
    const float scale = 1 / total_of(by_row);
    for (float& chance : by_row) chance *= scale;
}

}  // namespace dlx::sudoku::filling
