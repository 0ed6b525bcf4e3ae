#include "fill/row_plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "fill/bits.hpp"

namespace dlx::sudoku::filling {
namespace {

/// Temperatures, and the price of a misfit, are in merit: the logarithm of a row's open columns.
constexpr float first_temperature = 0.15F;
constexpr float last_temperature = 0.03F;
constexpr float first_price = 0.02F;
constexpr float last_price = 0.3F;
/// Of the budget. Only the first sweeps of mending may go beyond the second.
constexpr double annealing_part = 0.3;
constexpr double usual_part = 0.5;
constexpr float mending_temperature = 0.08F;
constexpr float mending_warming = 0.004F;
/// As a multiple of the temperature, so high that no misfit is added.
constexpr float mending_price = 30;
/// The hurried ones are made even if no budget is left.
constexpr int hurried_mending_sweeps = 2;
constexpr int fewest_mending_sweeps = 30;
constexpr int most_mending_sweeps = 200;
/// The price of crowding for each open column, which rises with that of a misfit. It is dear to work out, so that is
/// done only for an exchange that would otherwise be made, or nearly.
constexpr float crowding_price = 0.2F;
constexpr float near_miss = 0.35F;
/// It rises at most so many times, or it would keep rows short. Where few columns are open crowding is the greater
/// evil, so there the limit is the second figure over the part that is open.
constexpr float most_crowding = 2;
constexpr double dense_crowding = 0.5;
constexpr double least_part = 1e-3;
/// With this part of the columns open, crowding is not worth the time.
constexpr double never_crowded = 0.55;
constexpr int offers_per_move = 12;

/// The most rows that a digit is offered. Only clashing givens leave more rows than there are planned stacks.
constexpr int most_choices = most_planned_stacks + 4;
/// Keeps the merit of a row without open columns finite.
constexpr float least_openness = 0.1F;

float log_of_uniform(std::uint32_t luck) { return rough_log(static_cast<float>(luck | 1) * 0x1p-32F); }

/// Each digit of a band has slots, among which its open rows are permuted. A slot is a box that lacks the digit or, if
/// there are more rows than boxes, a spare one. If there are fewer, some slots hold no row.
class Planner {
public:
    Planner(std::span<const Stack> stacks, const OpenRows& open_rows, const Marginals& marginals, Random& random)
        : stacks_(stacks),
          height_(stacks[0].height),
          spare_(stacks.size()),
          random_(random),
          bands_(stacks[0].width),
          loads_(2 * stacks.size() * stacks[0].side * stacks[0].width, -1) {
        for (int band = 0; band < std::ssize(bands_); ++band) {
            bands_[band].excess.resize(segment(spare_ + 1, 0));
            for (int stack = 0; stack < spare_; ++stack) {
                for (int row = 0; row < height_; ++row)
                    bands_[band].excess[segment(stack, row)] =
                        -std::popcount(stacks[stack].empty[band * height_ + row]);
            }
            for (int digit = 0; digit < stacks[0].side; ++digit) add_digit(band, digit, open_rows, marginals);
        }
    }

    void improve(int annealing_sweeps, const Budget& budget) {
        // The rows first go where they are liked, and are then pressed ever harder to fit.
        const Budget annealing = budget.part(annealing_part);
        for (float done = 0; done < 1; done = std::max<float>(done + 1.0F / annealing_sweeps, annealing.used())) {
            const float price = first_price * std::pow(last_price / first_price, done);
            for (Band& band : bands_) sweep(band, std::lerp(first_temperature, last_temperature, done), price, budget);
        }
        // A row that is short of a digit costs more than any preference is worth, so those give way bit by bit.
        for (int done = 0; done < most_mending_sweeps; ++done) {
            const bool is_late = budget.used() >= (done < fewest_mending_sweeps ? 1 : usual_part);
            if (done < hurried_mending_sweeps ? budget.whole().expired() : is_late) return;
            const float temperature = mending_temperature + done * mending_warming;
            for (Band& band : bands_) {
                if (std::ranges::min(band.excess) < 0) sweep(band, temperature, mending_price * temperature, budget);
            }
        }
    }

    [[nodiscard]] std::vector<RowPlan> plans() const {
        std::vector<RowPlan> plans(spare_);
        for (const Band& band : bands_) {
            for (const Slot& slot : band.slots) {
                if (slot.stack < spare_ && slot.row < height_)
                    plans[slot.stack].push_back({static_cast<std::uint16_t>(band.top + slot.row), slot.digit});
            }
        }
        return plans;
    }

private:
    struct Slot {
        int merits;  // Where its merits start, one for each of the digit's choices.
        std::uint16_t digit;
        std::uint16_t row;   // That of the choice, or `height_` for none.
        std::uint8_t stack;  // `spare_` for a spare slot.
        std::uint8_t choice;
    };
    /// A box that has a choice, and the slots of its digit.
    struct Chooser {
        int first;
        std::uint8_t place;
        std::uint8_t count;
    };
    /// The columns that are open to a digit in a row. It adds an equal share to the load of each, and of each cell.
    struct Reach {
        Columns columns = 0;
        float share = 0;
        float* cell_loads = nullptr;
        float* column_loads = nullptr;
    };
    struct Band {
        int top = 0;
        std::vector<Slot> slots;
        std::vector<Chooser> choosers;
        std::vector<int> excess;  // By segment: its digits less its empty cells.
    };

    void add_digit(int number, std::uint16_t digit, const OpenRows& open_rows, const Marginals& marginals) {
        Band& band = bands_[number];
        band.top = number * height_;
        rows_.clear();
        open_rows.for_each(number, digit, [&](int row) { rows_.push_back(row - band.top); });
        const int boxes = std::ranges::count_if(stacks_, [&](const Stack& each) { return each.wants(number, digit); });
        const std::uint8_t count = std::clamp<int>(rows_.size(), boxes, most_choices);
        random_.shuffle(rows_);
        rows_.resize(count, height_);

        const int first = band.slots.size();
        std::uint8_t choice = 0;
        for (std::uint8_t stack = 0; stack < spare_; ++stack) {
            if (!stacks_[stack].wants(number, digit)) continue;
            // Of two slots, the second would only undo what the first has done.
            if (count > 2 || (count == 2 && choice == 0)) band.choosers.push_back({first, choice, count});
            tally(band,
                  band.slots.emplace_back(Slot{static_cast<int>(merits_.size()), digit, rows_[choice], stack, choice}),
                  1);
            ++choice;
            // A band has as many stacks as rows.
            const int index = height_ - spare_ + stack;
            for (const int row : rows_)
                merits_.push_back(
                    rough_log(least_openness + (row < height_ ? marginals.openness(index, band.top + row, digit) : 0)));
        }
        for (; choice < count; ++choice) band.slots.push_back({0, digit, rows_[choice], spare_, choice});
    }

    /// Offers each box an exchange of rows with another slot of its digit.
    void sweep(Band& band, float temperature, float price, const Budget& budget) {
        const float limit = std::max<float>(most_crowding, dense_crowding / (stacks_.back().open_part + least_part));
        const float price_of_crowding = crowding_price * stacks_.back().open_columns * std::clamp(price, 1.0F, limit);
        for (const Chooser chooser : band.choosers) {
            const std::uint64_t luck = random_.next();
            const int partner = chooser.place + 1 + ((luck >> 32) * (chooser.count - 1) >> 32);
            Slot& one = band.slots[chooser.first + chooser.place];
            Slot& other = band.slots[chooser.first + (partner < chooser.count ? partner : partner - chooser.count)];
            float gain = merits_[one.merits + other.choice] + merits_[other.merits + one.choice] -
                         merits_[one.merits + one.choice] - merits_[other.merits + other.choice] -
                         price * (row_misfit(band, one, other.row) + row_misfit(band, other, one.row));
            gain -= temperature * log_of_uniform(luck);
            if (gain < -near_miss) continue;
            const float added = crowding(band, one, other.row) + crowding(band, other, one.row);
            if (gain < price_of_crowding * added) continue;
            tally(band, one, -1);
            tally(band, other, -1);
            std::swap(one.row, other.row);
            std::swap(one.choice, other.choice);
            tally(band, one, 1);
            tally(band, other, 1);
        }
        budget.charge(band.choosers.size() / offers_per_move + 1);
    }

    /// Half of what the sum of the squared excesses would grow by, if the slot took this row.
    [[nodiscard]] int row_misfit(const Band& band, const Slot& slot, int row) const {
        return band.excess[segment(slot.stack, row)] - band.excess[segment(slot.stack, slot.row)] +
               (is_real(slot.stack, row) && slot.row < height_);
    }

    /// Likewise for the excess loads of the cells and of the digit's columns.
    float crowding(const Band& band, const Slot& slot, int row) {
        const Reach from = reach(band, slot, slot.row);
        const Reach to = reach(band, slot, row);
        float change = from.share * to.share * -std::popcount(from.columns & to.columns);
        for (const auto& [each, sign] : {std::pair(from, -1.0F), std::pair(to, 1.0F)}) {
            float sum = 0;
            for (Columns left = each.columns; left != 0; left &= left - 1)
                sum += each.cell_loads[std::countr_zero(left)] + each.column_loads[std::countr_zero(left)];
            change += each.share * (1 + sign * sum);
        }
        return change;
    }

    Reach reach(const Band& band, const Slot& slot, int row) {
        if (!is_real(slot.stack, row) || stacks_[slot.stack].open_part > never_crowded) return {};
        const Stack& stack = stacks_[slot.stack];
        const Columns columns = stack.empty[band.top + row] & stack.column_lacks[slot.digit];
        float* loads = &loads_[2 * slot.stack * stack.side * stack.width];
        return {columns, columns == 0 ? 0 : 1.0F / std::popcount(columns), loads + (band.top + row) * stack.width,
                loads + (stack.side + slot.digit) * stack.width};
    }

    void tally(Band& band, const Slot& slot, int change) {
        if (is_real(slot.stack, slot.row)) band.excess[segment(slot.stack, slot.row)] += change;
        const Reach own = reach(band, slot, slot.row);
        for (Columns left = own.columns; left != 0; left &= left - 1) {
            own.cell_loads[std::countr_zero(left)] += change * own.share;
            own.column_loads[std::countr_zero(left)] += change * own.share;
        }
    }

    [[nodiscard]] bool is_real(int stack, int row) const { return stack < spare_ && row < height_; }
    /// Numbers the rows of the boxes of a band. The excess of one that is not real stays 0.
    [[nodiscard]] int segment(int stack, int row) const { return stack * (height_ + 1) + row; }

    std::span<const Stack> stacks_;
    int height_;
    std::uint8_t spare_;
    Random& random_;
    std::vector<Band> bands_;
    std::vector<float> merits_ = std::vector<float>(most_choices);  // The spare slots share these zeros.
    // Less 1, for each stack: by row and column, and then by digit and column.
    std::vector<float> loads_;
    std::vector<std::uint16_t> rows_;
};

}  // namespace

std::vector<RowPlan> plan_rows(std::span<const Stack> stacks, const OpenRows& open_rows, const Marginals& marginals,
                               int sweeps, const Budget& budget, Random& random) {
    Planner planner(stacks, open_rows, marginals, random);
    planner.improve(sweeps, budget);
    return planner.plans();
}

}  // namespace dlx::sudoku::filling
