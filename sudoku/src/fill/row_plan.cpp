#include "fill/row_plan.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "fill/rough_log.hpp"

namespace dlx::sudoku::filling {
namespace {

constexpr int most_mending_sweeps = 200;
constexpr int offers_per_move = 12;

/// The most rows that a digit is offered. Only clashing givens leave more rows than there are planned stacks.
constexpr int most_choices = 16;

float log_of_uniform(std::uint32_t luck) { return rough_log(static_cast<float>(luck | 1) * 0x1p-32F); }

/// The plan of one band. Each digit has slots, among which its open rows are permuted. A slot is a box that lacks the
/// digit or, if there are more rows than boxes, a spare one. If there are fewer, some slots hold no row.
class BandPlan {
public:
    BandPlan(std::span<const Stack> stacks, int band, const Marginals& marginals, Random& random)
        : stacks_(stacks),
          band_(band),
          height_(stacks[0].height),
          spare_(stacks.size()),
          random_(random),
          excess_(segment(spare_ + 1, 0)),
          is_real_(excess_.size()) {
        for (int index = 0; index < spare_; ++index) {
            const Stack& stack = stacks[index];
            for (int row = 0; row < height_; ++row) {
                const auto cells = std::span(stack.is_empty).subspan(stack.slot(band * height_ + row, 0), stack.width);
                excess_[segment(index, row)] = -std::ranges::count(cells, 1);
                is_real_[segment(index, row)] = 1;
            }
        }
        for (int digit = 0; digit < stacks[0].side; ++digit) add_digit(digit, marginals);
    }

    void improve(int annealing_sweeps, const Budget& budget) {
        // The rows first go where they are liked, and are then pressed ever harder to fit. A part of the budget is
        // kept for mending.
        for (float done = 0; done < 1; done = std::max<float>(done + 1.0F / annealing_sweeps, 1.3 * budget.used())) {
            sweep(0.15F - 0.12F * done, 0.02F * std::pow(15.0F, done), budget);
        }
        // A row that is short of a digit costs more than any preference is worth, so the preferences give way bit by
        // bit.
        for (int i = 0; i < most_mending_sweeps && std::ranges::min(excess_) < 0; ++i) {
            sweep(0.08F + 0.004F * i, 3 + 0.1F * i, budget);
            if (budget.is_spent()) break;
        }
    }

    /// Adds to each stack's plan.
    void write(std::vector<RowPlan>& plans) const {
        for (int digit = 0; digit < std::ssize(digits_); ++digit) {
            for (const Slot& slot : std::span(slots_).subspan(digits_[digit].first, digits_[digit].boxes)) {
                if (slot.row == height_) continue;
                plans[slot.stack].push_back({.row = static_cast<std::uint16_t>(band_ * height_ + slot.row),
                                             .digit = static_cast<std::uint16_t>(digit),
                                             .band = static_cast<std::uint8_t>(band_)});
            }
        }
    }

private:
    /// A digit's slots: the boxes, and then the spare ones.
    struct Slots {
        int first;
        int boxes;
        int count;
    };
    struct Slot {
        int stack;   // `spare_` for a spare slot.
        int merits;  // Where its merits start, one for each of the digit's choices.
        int choice;
        int row;  // That of the choice, or `height_` for none.
    };

    void add_digit(int digit, const Marginals& marginals) {
        const int top = band_ * height_;
        rows_.clear();
        for (int row = 0; row < height_; ++row) {
            if (marginals.lacks(top + row, digit)) rows_.push_back(row);
        }
        const auto lacks = [&](const Stack& stack) { return stack.box_lacks[stack.slot(digit, band_)] != 0; };
        const int boxes = std::ranges::count_if(stacks_, lacks);
        const int count = std::clamp<int>(rows_.size(), boxes, most_choices);
        random_.shuffle(rows_);
        rows_.resize(count, height_);
        digits_.push_back({.first = static_cast<int>(slots_.size()), .boxes = boxes, .count = count});

        int choice = 0;
        for (int stack = 0; stack < spare_; ++stack) {
            if (!lacks(stacks_[stack])) continue;
            slots_.push_back({stack, static_cast<int>(merits_.size()), choice, rows_[choice]});
            excess_[segment(stack, rows_[choice])] += is_real_[segment(stack, rows_[choice])];
            ++choice;
            // A band has as many stacks as rows.
            const int index = height_ - spare_ + stack;
            for (const int row : rows_) {
                merits_.push_back(rough_log(0.1F + (row < height_ ? marginals.openness(index, top + row, digit) : 0)));
            }
        }
        for (; choice < count; ++choice) slots_.push_back({spare_, 0, choice, rows_[choice]});
    }

    /// Offers each box an exchange of rows with another slot of its digit. `penalty_factor` is the price of violation.
    void sweep(float temperature, float penalty_factor, const Budget& budget) {
        for (const Slots& digit : digits_) {
            for (int i = 0; i < digit.boxes && digit.count > 1; ++i) {
                const std::uint64_t luck = random_.next();
                const int j = i + 1 + ((luck >> 32) * (digit.count - 1) >> 32);
                Slot& one = slots_[digit.first + i];
                Slot& other = slots_[digit.first + (j < digit.count ? j : j - digit.count)];
                const float gain = merits_[one.merits + other.choice] + merits_[other.merits + one.choice] -
                                   merits_[one.merits + one.choice] - merits_[other.merits + other.choice];
                const int violation = violation_of(one, other.row) + violation_of(other, one.row);
                if (gain - penalty_factor * violation < temperature * log_of_uniform(luck)) continue;
                move(one, other.row);
                move(other, one.row);
                std::swap(one.row, other.row);
                std::swap(one.choice, other.choice);
            }
        }
        budget.charge(slots_.size() / offers_per_move + 1);
    }

    /// About half of what the sum of the squared excesses would grow by, if the slot took this row.
    [[nodiscard]] int violation_of(const Slot& slot, int row) const {
        const int from = segment(slot.stack, slot.row);
        const int to = segment(slot.stack, row);
        return excess_[to] - excess_[from] + (is_real_[to] & is_real_[from]);
    }

    void move(const Slot& slot, int row) {
        excess_[segment(slot.stack, slot.row)] -= is_real_[segment(slot.stack, slot.row)];
        excess_[segment(slot.stack, row)] += is_real_[segment(slot.stack, row)];
    }

    /// Numbers the rows of the boxes.
    [[nodiscard]] int segment(int stack, int row) const { return stack * (height_ + 1) + row; }

    std::span<const Stack> stacks_;
    int band_;
    int height_;
    int spare_;
    Random& random_;
    std::vector<Slots> digits_;
    std::vector<Slot> slots_;
    std::vector<float> merits_ = std::vector<float>(most_choices);  // The spare slots share these zeros.
    std::vector<int> excess_;                                       // By segment: its digits less its empty cells.
    std::vector<int> is_real_;  // Not for a spare slot or for no row, whose excess stays 0.
    std::vector<int> rows_;
};

}  // namespace

std::vector<RowPlan> plan_rows(std::span<const Stack> stacks, const Marginals& marginals, int sweeps,
                               const Budget& budget, Team& team, Random& random) {
    const int bands = stacks[0].width;
    const int parts = std::min<unsigned>(team.size, bands);
    std::vector plans_by_part(parts, std::vector<RowPlan>(stacks.size()));
    const std::uint64_t seed = random.next();
    team.race(parts, budget, [&](int part, const Budget& own) {
        Random own_random(seed + part);
        const int last = bands * (part + 1) / parts;
        for (int band = bands * part / parts; band < last && !own.whole().is_spent(); ++band) {
            BandPlan plan(stacks, band, marginals, own_random);
            plan.improve(sweeps, own.part(1.0 / (last - band)));
            plan.write(plans_by_part[part]);
        }
        return false;
    });
    std::vector<RowPlan> plans(stacks.size());
    for (std::size_t stack = 0; stack < stacks.size(); ++stack) {
        for (const auto& part : plans_by_part)
            plans[stack].insert(plans[stack].end(), part[stack].begin(), part[stack].end());
    }
    return plans;
}

}  // namespace dlx::sudoku::filling
