#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/local_search/packing.hpp"
#include "fill/candidates.hpp"
#include "fill/stack.hpp"

namespace dlx::sudoku::filling {

/// A stack as a `Packing`, whose options are never written out.
///
/// A placement covers three items: its cell, its digit in the box and its digit in the column. Rows need none, since
/// a row meets the stack in one box. The items are numbered kind by kind, and then as in `Stack`.
class StackPacking {
public:
    static constexpr int kinds = 3;
    /// The usual preference that makes up for one unit of weight.
    static constexpr int mild = 64;

    /// The stack and the candidates must outlive it.
    StackPacking(const Stack& stack, const Candidates& candidates)
        : stack_(stack),
          candidates_(candidates),
          slots_(stack.slot_count()),
          items_(3 * slots_),
          gains_(3 * slots_, settled),
          lacking_(kinds * slots_) {
        for (int digit = 0; digit < stack.side; ++digit) {
            const auto count = [&](const auto& lacks) {
                return std::count(&lacks[stack.slot(digit, 0)], &lacks[stack.slot(digit, 0)] + stack.width, 1);
            };
            if (count(stack.column_lacks) <= count(stack.box_lacks)) continue;
            for (int across = 0; across < stack.width; ++across)
                items_[2 * slots_ + stack.slot(digit, across)].is_optional = true;
        }
        const std::array is_lacking{&stack.is_empty, &stack.box_lacks, &stack.column_lacks};
        for (const Kind kind : {cell, box, column}) {
            for (int slot = 0; slot < slots_; ++slot) {
                if ((*is_lacking[kind])[slot] != 0) uncover(kind, kind * slots_ + slot);
            }
        }
    }

    [[nodiscard]] const detail::ItemSet& lacking() const { return lacking_; }
    [[nodiscard]] detail::Weight weight(Item item) const {
        return detail::base_weight + detail::weight_step * items_[index(item)].raises;
    }
    void add_weight(Item item, detail::Weight change) {
        const auto number = static_cast<int>(item);
        items_[number].raises = std::min<int>(items_[number].raises + change / detail::weight_step, INT16_MAX);
        if (gains_[number] == settled) return;
        if (gains_[number] < 0) return set_gains(items_[number].owner);
        gains_[number] = worth(number);
    }

    /// An item that has no placement at all stops counting as lacking.
    detail::Weight plan(Item item, Random& random) {
        const Kind kind = static_cast<int>(item) < slots_ ? cell : static_cast<int>(item) < 2 * slots_ ? box : column;
        const unsigned slot = static_cast<int>(item) - kind * slots_;
        const int along = slot / stack_.stride;
        const int across = slot % stack_.stride;
        const std::uint32_t luck = random.next();
        const bool is_possible = kind == cell  ? plan_for_cell(along, across, luck)
                                 : kind == box ? plan_for_box(along, across, luck)
                                               : plan_for_column(along, across, luck);
        if (is_possible) return planned_gain() * detail::weight_step;
        cover(kind, static_cast<int>(item));
        items_[index(item)].is_optional = true;
        return detail::no_move;
    }
    void move() {
        const std::array items = items_of(planned_);
        for (const int item : items) {
            if (gains_[item] < 0) eject(items_[item].owner);
            items_[item].owner = planned_;
        }
        for (const Kind kind : {cell, box, column}) cover(kind, items[kind]);
        set_gains(planned_);
    }
    /// The less, the more a move goes by the rows that it takes and not by what it gains.
    void set_preference_per_weight(int preference) { preference_per_weight_ = preference; }
    /// No item needs several options, so the weights alone always find a way out.
    static void move_at_random(Item /*item*/, Random& /*random*/) {}

    /// Offers each digit of each box a free place, which fills most of an empty stack much faster than steps would.
    void sweep(Random& random) {
        for (int digit = 0; digit < stack_.side; ++digit) {
            for (int band = 0; band < stack_.width; ++band) {
                if (gains_[slots_ + stack_.slot(digit, band)] < 0) continue;
                if (plan_for_box(digit, band, random.next()) && planned_gain() > first_worth) move();
            }
        }
    }

    /// Settles for good each digit that a box lacks, if it can go in an empty cell at the price of one repeat. A hole
    /// that is left to the end mostly costs two.
    void concede() {
        const std::span lacking = lacking_.items();
        for (const Item item : std::vector(lacking.begin(), lacking.end())) {
            const int slot = static_cast<int>(item) - slots_;
            if (slot < 0 || slot >= slots_) continue;
            const std::optional<StackPlacement> found = with_one_repeat(slot / stack_.stride, slot % stack_.stride);
            if (!found) continue;
            conceded_.push_back(*found);
            const std::array items = items_of(*found);
            for (const Kind kind : {cell, box, column}) {
                if (gains_[items[kind]] < 0) continue;
                gains_[items[kind]] = settled;
                cover(kind, items[kind]);
            }
        }
    }

    /// Whether no filling has more placements.
    [[nodiscard]] bool is_finished() const { return uncovered_[cell] == 0 || uncovered_[box] == 0; }
    [[nodiscard]] std::size_t conceded() const { return conceded_.size(); }
    /// Those that were conceded too.
    [[nodiscard]] std::vector<StackPlacement> placements() const {
        std::vector<StackPlacement> placements = conceded_;
        for (int item = 0; item < slots_; ++item) {
            if (gains_[item] < 0 && gains_[item] != settled) placements.push_back(items_[item].owner);
        }
        return placements;
    }

private:
    enum Kind { cell, box, column };

    /// Gains are in steps of weight, and small enough for vectors of 16 bits.
    static constexpr int first_worth = 3;
    static constexpr int most_worth = 40;
    /// The gain of an item that a given covers. Any sum of two gains with it is below `least_possible`, any without it
    /// is not, and all leave room in 16 bits for a column.
    static constexpr int settled = -256;
    static constexpr int least_possible = -4 * most_worth;

    struct ItemState {
        StackPlacement owner;
        std::uint16_t raises : 15 = 0;
        bool is_optional : 1 = false;  // Where givens clash, more columns may lack a digit than boxes want it.
    };

    /// Finds the best of up to 4096 offers without a branch, by packing each one's merit and number into one key.
    /// Scrambling the numbers with `luck` settles ties.
    class Best {
    public:
        Best(std::uint32_t luck, int preference_per_weight)
            : scramble_(luck % most_offers), preference_per_weight_(preference_per_weight) {}

        void offer(int gain, const Candidate& candidate, int number) {
            key_ = std::max(
                key_, (gain * preference_per_weight_ + candidate.preference) * most_offers + (number ^ scramble_));
        }
        [[nodiscard]] bool is_possible() const { return key_ >= least_possible * preference_per_weight_ * most_offers; }
        [[nodiscard]] int number() const { return (key_ & (most_offers - 1)) ^ scramble_; }

    private:
        static constexpr int most_offers = max_side;

        int scramble_;
        int preference_per_weight_;
        int key_ = INT32_MIN;
    };

    bool plan_for_cell(int row, int across, std::uint32_t luck) {
        const std::span candidates = candidates_.of_row(row);
        if (candidates.empty()) return false;
        const std::int16_t* boxes = &gains_[slots_ + candidates[0].band];
        const std::int16_t* columns = &gains_[2 * slots_ + across];
        Best best(luck, preference_per_weight_);
        for (int i = 0; i < std::ssize(candidates); ++i) {
            const int slot = stack_.slot(candidates[i].digit, 0);
            best.offer(boxes[slot] + columns[slot], candidates[i], i);
        }
        const Candidate& candidate = candidates[best.number()];
        planned_ = {candidate.row, candidate.digit, candidate.band, static_cast<std::uint8_t>(across)};
        return best.is_possible();
    }

    bool plan_for_column(int digit, int across, std::uint32_t luck) {
        const std::span candidates = candidates_.of_digit(digit, 0, stack_.width);
        if (candidates.empty()) return false;
        const std::int16_t* cells = &gains_[across];
        const std::int16_t* boxes = &gains_[slots_ + stack_.slot(digit, 0)];
        Best best(luck, preference_per_weight_);
        for (int i = 0; i < std::ssize(candidates); ++i) {
            best.offer(cells[stack_.slot(candidates[i].row, 0)] + boxes[candidates[i].band], candidates[i], i);
        }
        const Candidate& candidate = candidates[best.number()];
        planned_ = {candidate.row, candidate.digit, candidate.band, static_cast<std::uint8_t>(across)};
        return best.is_possible();
    }

    bool plan_for_box(int digit, int band, std::uint32_t luck) {
        const std::span candidates = candidates_.of_digit(digit, band, 1);
        if (candidates.empty()) return false;
        const std::int16_t* columns = &gains_[2 * slots_ + stack_.slot(digit, 0)];
        const std::int16_t scramble = (luck >> 16) % Stack::max_width;
        constexpr int column_bits = std::countr_zero(unsigned{Stack::max_width});
        // The same packing as in `Best`, but in 16 bits, of which every processor has vectors.
        const auto best_in_row = [&](int row) {
            const std::int16_t* cells = &gains_[stack_.slot(row, 0)];
            std::int16_t key = INT16_MIN;
            const int size = stack_.stride / lanes * lanes;
            std::int16_t number = 0;
            for (int i = 0; i < size; ++i, ++number) {
                key = std::max(
                    key, static_cast<std::int16_t>((cells[i] + columns[i]) * Stack::max_width + (number ^ scramble)));
            }
            return key;
        };
        Best best(luck, preference_per_weight_);
        for (int i = 0; i < std::ssize(candidates); ++i)
            best.offer(best_in_row(candidates[i].row) >> column_bits, candidates[i], i);
        const Candidate& candidate = candidates[best.number()];
        const std::uint8_t across = (best_in_row(candidate.row) & (Stack::max_width - 1)) ^ scramble;
        planned_ = {candidate.row, candidate.digit, candidate.band, across};
        return best.is_possible();
    }

    /// A repeat in the row is better than one in the column, for it leaves the later stacks one more row to choose
    /// from.
    [[nodiscard]] std::optional<StackPlacement> with_one_repeat(std::uint16_t digit, std::uint8_t band) const {
        for (std::uint8_t across = 0; across < stack_.width; ++across) {
            if (gains_[2 * slots_ + stack_.slot(digit, across)] < 0) continue;
            for (int down = 0; down < stack_.height; ++down) {
                const auto row = static_cast<std::uint16_t>(band * stack_.height + down);
                if (gains_[stack_.slot(row, across)] >= 0) return StackPlacement{row, digit, band, across};
            }
        }
        for (const Candidate& candidate : candidates_.of_digit(digit, band, 1)) {
            for (std::uint8_t across = 0; across < stack_.width; ++across) {
                if (gains_[stack_.slot(candidate.row, across)] >= 0)
                    return StackPlacement{candidate.row, digit, band, across};
            }
        }
        return {};
    }

    [[nodiscard]] int planned_gain() const {
        const std::array items = items_of(planned_);
        return gains_[items[cell]] + gains_[items[box]] + gains_[items[column]];
    }

    void eject(StackPlacement placement) {
        const std::array items = items_of(placement);
        for (const Kind kind : {cell, box, column}) uncover(kind, items[kind]);
    }

    void cover(Kind kind, int item) {
        if (items_[item].is_optional) return;
        lacking_.erase(static_cast<Item>(item));
        --uncovered_[kind];
    }

    void uncover(Kind kind, int item) {
        gains_[item] = worth(item);
        if (items_[item].is_optional) return;
        lacking_.insert(static_cast<Item>(item));
        ++uncovered_[kind];
    }

    void set_gains(StackPlacement placement) {
        const std::array items = items_of(placement);
        const int total = worth(items[cell]) + worth(items[box]) + worth(items[column]);
        for (const int item : items) gains_[item] = worth(item) - total;
    }

    [[nodiscard]] int worth(int item) const { return std::min(first_worth + items_[item].raises, most_worth); }
    [[nodiscard]] std::array<int, 3> items_of(StackPlacement placement) const {
        return {stack_.slot(placement.row, placement.column), slots_ + stack_.slot(placement.digit, placement.band),
                2 * slots_ + stack_.slot(placement.digit, placement.column)};
    }

    const Stack& stack_;
    const Candidates& candidates_;
    int slots_;  // Of each kind.
    std::vector<ItemState> items_;
    // What covering an item would gain: its worth if it is uncovered, or else minus that of its owner's other items.
    std::vector<std::int16_t> gains_;
    detail::ItemSet lacking_;
    std::array<std::size_t, kinds> uncovered_{};
    int preference_per_weight_ = mild;
    StackPlacement planned_;
    std::vector<StackPlacement> conceded_;
};

}  // namespace dlx::sudoku::filling
