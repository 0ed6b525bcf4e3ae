#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/budget.hpp"
#include "common/random.hpp"
#include "fill/candidates.hpp"
#include "fill/stack.hpp"
#include "fill/temperature.hpp"

namespace dlx::sudoku::filling {

/// Local search for an exact cover of one stack. Nothing ever clashes; instead some cells stay empty.
///
/// A placement covers three items: its cell, its digit in the box and its digit in the column. Rows need none, since
/// a row meets the stack in one box. A step picks an uncovered item and makes the placement that gains most weight,
/// ejecting those in its way. An item that could not be covered at a gain gets heavier, and raised weights are
/// forgotten at random.
class EjectionSearch {
public:
    struct Placement {
        std::uint16_t row;
        std::uint16_t digit;
        std::uint8_t band;
        std::uint8_t column;
    };

    /// The stack and the candidates must outlive the search.
    EjectionSearch(const Stack& stack, const Candidates& candidates, std::uint64_t seed);

    /// Offers each digit of each box a free place, which fills most of an empty stack much faster than steps would.
    void sweep();

    /// Searches until it is finished, the budget is spent, or `patience` steps have not lowered the holes.
    void run(const Budget& budget, Cooling cooling, std::uint64_t patience = UINT64_MAX);

    /// Whether no filling has more placements.
    [[nodiscard]] bool is_finished() const {
        return std::min({uncovered_[0], uncovered_[1], uncovered_[2], possible_}) == 0;
    }
    [[nodiscard]] std::size_t holes() const { return holes_; }
    [[nodiscard]] std::vector<Placement> placements() const;

private:
    enum Kind { cell, box, column };

    struct Item {
        Placement owner{};
        std::uint8_t weight = 0;
        bool is_listed = false;
    };
    /// An uncovered item: its place in its list, and its coordinates.
    struct Pick {
        Kind kind;
        int index;
        int along;
        int across;
    };
    struct Choice {
        Placement placement;
        bool is_possible;
    };

    void step(double temperature);
    Pick pick();
    Choice best_for_cell(int row, int across, std::uint32_t luck) const;
    Choice best_for_box(int digit, int band, std::uint32_t luck) const;
    Choice best_for_column(int digit, int across, std::uint32_t luck) const;
    [[nodiscard]] int gain_of(Placement placement) const;
    void place(Placement placement);
    void eject(Placement placement);
    void set_weight(int item, int weight);
    void set_gains(Placement placement);

    [[nodiscard]] std::array<int, 3> items_of(Placement placement) const {
        return {stack_.slot(placement.row, placement.column), slots_ + stack_.slot(placement.digit, placement.band),
                2 * slots_ + stack_.slot(placement.digit, placement.column)};
    }

    const Stack& stack_;
    const Candidates& candidates_;
    int slots_;  // Of each kind. The items are numbered kind by kind, and then as in `Stack`.
    Random random_;

    std::vector<Item> items_;
    // What covering an item would gain: its weight if it is uncovered, or else minus that of its owner's other items.
    std::vector<std::int16_t> gains_;
    std::array<std::vector<int>, 3> listed_;  // Every uncovered item that may have a placement, and some covered ones.
    std::array<std::size_t, 3> uncovered_{};  // Of those listed.
    std::size_t holes_ = 0;
    std::vector<int> placements_left_;  // By digit: the fewer of the boxes and the columns that lack it.
    std::size_t possible_ = 0;          // Their sum.
    std::vector<int> raised_;
};

}  // namespace dlx::sudoku::filling
