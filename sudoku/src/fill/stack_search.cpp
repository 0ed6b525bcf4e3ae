#include "fill/stack_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "common/random.hpp"

namespace dlx::sudoku::filling {
namespace {

constexpr int ejections_per_reading = 1024;
constexpr int ejections_per_move = 4;
constexpr int steps_per_shift = 4;

/// The search starts in the cheapest rows, and minds the cost less and less until this part of its budget is spent.
constexpr double first_thrift = 7.5;
constexpr double last_thrift = 0.1;
constexpr double thrifty_part = 0.8;
/// Then it stops splitting holes, and then it concedes them.
constexpr double warm_part = 0.88;
constexpr double searching_part = 0.95;
/// The temperature starts at this multiple of the part of the cells that are holes, and falls by so much of that.
constexpr double heat_per_hole = 1.2;
constexpr double cooling = 0.8;
/// The last holes are as warm as if there were this many more.
constexpr double spare_holes = 3;
/// Where few givens are in the way, chains are long, and holes meet without being split. Where many are, most
/// splits would never heal.
constexpr double closed_heat = 0.03;
constexpr double heat_power = 6;
constexpr double greatest_heat = 0.005;

/// A repeat in a row leaves another row of the band short. Only where a box has many holes do those make up for each
/// other, so elsewhere it is the last resort.
constexpr int conceding_rounds = 200;
constexpr int column_rounds = 150;
constexpr double many_holes_per_box = 2;
constexpr double conceding_heat = 2;

/// A placement covers three items: its cell, its digit in the box and its digit in the column. Rows need none, since a
/// row meets the stack in one box. A hole is a digit that a box lacks. It takes a place from at most one other digit,
/// which becomes a hole in turn, until one finds a place that is free. Rows are numbered as by `OpenRows::padded`.
class StackSearch {
public:
    StackSearch(const Stack& stack, const OpenRows& open_rows, const std::vector<RowTiers>& tiers, std::uint64_t seed)
        : stack_(stack),
          open_rows_(open_rows),
          tiers_(tiers.data()),
          slices_(open_rows.slices_per_band()),
          random_(seed),
          allowed_(stack.column_lacks),
          lacking_(allowed_),
          free_(stack.width * slices_ * slice_height),
          rows_with_room_(stack.width * slices_),
          segments_(rows_with_room_.size() * stack.width),
          row_of_(stack.side * stack.width) {
        for (int row = 0; row < stack.side; ++row) {
            for (Columns left = stack.empty[row]; left != 0; left &= left - 1)
                vacate(open_rows.padded(row), std::countr_zero(left));
        }
        for (Segment& segment : segments_) segment.open = segment.free;
        open_ = free_;
    }

    [[nodiscard]] std::size_t holes() const { return holes_.size(); }

    /// A row is offered with the odds of its tier, raised to the power `thrift`. The temperature is the chance that a
    /// step ejects two digits.
    void set_odds(double thrift, double temperature) {
        split_odds_ = temperature * (UINT16_MAX + 1);
        tier_by_luck_.fill(0);
        for (std::size_t tier = 1; tier < tier_costs.size(); ++tier)
            std::fill_n(tier_by_luck_.begin(), std::lround(tier_by_luck_.size() * std::exp(-thrift * tier_costs[tier])),
                        tier);
    }

    /// Offers each digit of each box a free place, which leaves a few in a hundred as holes.
    void sweep() {
        std::vector<std::uint16_t> digits(stack_.side);
        for (int band = 0; band < stack_.width; ++band) {
            int count = 0;
            // Or the same digits would come last in every box.
            for (int digit = random_.below(stack_.side), left = stack_.side; left > 0; --left) {
                digits[count] = digit = digit > 0 ? digit - 1 : stack_.side - 1;
                count += stack_.wants(band, digit);
            }
            for (int i = 0; i < count; ++i) {
                if (!put_in_free_place(band, digits[i])) holes_.push_back({digits[i], static_cast<std::uint8_t>(band)});
            }
        }
    }

    void run(std::size_t steps, const Budget& budget) {
        std::size_t made = 0;
        for (; made < steps && !holes_.empty(); ++made) step();
        budget.charge(made / ejections_per_move + 1);
    }

    /// Settles for good each hole that can take a free cell at the price of one repeat: in its column or, if allowed,
    /// in its row.
    void concede(bool in_rows) {
        for (std::size_t index = holes_.size(); index-- > 0;) {
            if (concede(holes_[index], in_rows)) remove_at(holes_, index);
        }
    }

    [[nodiscard]] StackFilling filling() const {
        StackFilling filling{{}, 2 * holes_.size() + conceded_};
        filling.placements.reserve(stack_.empty_cells);
        for (int row = 0; row < stack_.side; ++row) {
            const unsigned padded = open_rows_.padded(row);
            for (Columns left = stack_.empty[row] & ~free_[padded]; left != 0; left &= left - 1) {
                const std::uint8_t column = std::countr_zero(left);
                const std::uint16_t digit = segments_[segment_at(padded, column)].digits[padded % slice_height];
                filling.placements.push_back({static_cast<std::uint16_t>(row), digit, column});
            }
        }
        return filling;
    }

private:
    static constexpr std::uint16_t no_row = UINT16_MAX;

    struct Hole {
        std::uint16_t digit;
        std::uint8_t band;
        /// The cell that it was ejected from. It goes back there only after a step that found no other way.
        std::uint8_t column = 0;
        std::uint16_t row = no_row;
    };
    /// The cells of one column in one slice.
    struct Segment {
        Rows open = 0;
        Rows free = 0;
        std::array<std::uint16_t, slice_height> digits{};
    };
    /// One draw, which holds all the luck of a step.
    struct Luck {
        std::uint8_t tier, shift, row, column, other_column, slice;
        std::uint16_t split;
    };

    bool put_in_free_place(int band, int digit) {
        const auto luck = std::bit_cast<Luck>(random_.next());
        for (int slice = band * slices_; slice < (band + 1) * slices_; ++slice) {
            const Rows rows = tiers_of(slice, digit)[tier_by_luck_[luck.tier]] & rows_with_room_[slice];
            for (Rows left = std::rotr(rows, luck.row); left != 0; left &= left - 1) {
                const unsigned row = slice * slice_height + (std::countr_zero(left) + luck.row) % slice_height;
                if (const Columns columns = free_[row] & lacking_[digit]; columns != 0) {
                    put(digit, row, stack_.any_column(columns, luck.column));
                    return true;
                }
            }
        }
        return false;
    }

    void step() {
        const std::size_t index = random_.below(holes_.size());
        const auto luck = std::bit_cast<Luck>(random_.next());
        Hole& hole = holes_[index];
        const unsigned slice = hole.band * slices_ + (luck.slice * slices_ >> 8);
        const int tier = tier_by_luck_[luck.tier];
        const Rows rows = tiers_of(slice, hole.digit)[tier];
        const Columns lacking = lacking_[hole.digit];
        const auto any_row = [&](Rows set) { return slice * slice_height + any_of(set, luck.row); };
        const auto any_column = [&](Columns set) { return stack_.any_column(set, luck.other_column); };

        // Only where givens clash may no column lack the digit.
        const int column = lacking != 0 ? stack_.any_column(lacking, luck.column) : 0;
        const Segment& segment = segments_[slice * stack_.width + column];
        const Rows in_column = lacking != 0 ? rows & segment.open : 0;
        if (const Rows free = in_column & segment.free; free != 0) return take(index, any_row(free), column);
        if (luck.split < split_odds_ && rows != 0) {
            const unsigned row = any_row(rows);
            const Columns columns = open_[row] & allowed_[hole.digit];
            if (columns != 0) return take(index, row, any_column(columns));
        }
        // It may take a free cell, and eject its like from that column. Or it may take that lacking column, and eject
        // another digit from a cell. The first is the rarer chance, and the only way into another box.
        const bool came_by = column == hole.column && hole.row / slice_height == slice;
        const Rows onward = in_column & ~(came_by ? row_bit(hole.row) : 0);
        if (const Rows roomy = rows & rows_with_room_[slice]; roomy != 0) {
            const unsigned row = any_row(roomy);
            const Columns columns = free_[row] & allowed_[hole.digit] & ~(Columns{row == hole.row} << hole.column);
            if (columns != 0)
                return take(index, row, any_column((columns & lacking) != 0 ? columns & lacking : columns));
        }
        if (luck.shift % steps_per_shift == 0 && rows_with_room_[slice] != 0) {
            const unsigned row = any_row(rows_with_room_[slice]);
            return shift_into(row, any_column(free_[row]), tier, luck.column);
        }
        if (onward != 0) return take(index, any_row(onward), column);
        hole.row = no_row;
    }

    /// Moves a digit along its column into a free cell, so that another is free instead.
    void shift_into(unsigned row, int column, int tier, std::uint8_t luck) {
        const int slice = row / slice_height;
        const Segment& segment = segments_[segment_at(row, column)];
        for (Rows left = std::rotr(segment.open & ~segment.free, luck); left != 0; left &= left - 1) {
            const int from = (std::countr_zero(left) + luck) % slice_height;
            const int digit = segment.digits[from];
            if ((tiers_of(slice, digit)[tier] & row_bit(row)) == 0) continue;
            vacate(slice * slice_height + from, column);
            return put(digit, row, column);
        }
    }

    void take(std::size_t index, unsigned row, int column) {
        const int digit = holes_[index].digit;
        remove_at(holes_, index);
        if ((free_[row] & column_bit(column)) == 0) eject(row, column);
        if ((lacking_[digit] & column_bit(column)) == 0) eject(row_of_[digit * stack_.width + column], column);
        put(digit, row, column);
    }

    void eject(std::uint16_t row, std::uint8_t column) {
        const std::uint16_t digit = segments_[segment_at(row, column)].digits[row % slice_height];
        const unsigned slice = row / slice_height;
        holes_.push_back({digit, static_cast<std::uint8_t>(slices_ == 1 ? slice : slice / slices_), column, row});
        lacking_[digit] |= column_bit(column);
        vacate(row, column);
    }

    void vacate(unsigned row, int column) {
        free_[row] |= column_bit(column);
        rows_with_room_[row / slice_height] |= row_bit(row);
        segments_[segment_at(row, column)].free |= row_bit(row);
    }

    void put(int digit, unsigned row, int column) {
        Segment& segment = segments_[segment_at(row, column)];
        segment.digits[row % slice_height] = digit;
        segment.free &= ~row_bit(row);
        free_[row] &= ~column_bit(column);
        rows_with_room_[row / slice_height] &= ~(Rows{free_[row] == 0} << row % slice_height);
        row_of_[digit * stack_.width + column] = row;
        lacking_[digit] &= ~column_bit(column);
    }

    bool concede(Hole hole, bool in_rows) {
        for (int slice = hole.band * slices_; slice < (hole.band + 1) * slices_; ++slice) {
            for (Rows left = rows_with_room_[slice]; left != 0; left &= left - 1) {
                const unsigned row = slice * slice_height + std::countr_zero(left);
                const bool suits_row = (tiers_of(slice, hole.digit).back() & row_bit(row)) != 0;
                const Columns columns = free_[row] & (suits_row ? ~Columns{0} : in_rows ? lacking_[hole.digit] : 0);
                if (columns == 0) continue;
                // From now on it is as a given.
                const int column = std::countr_zero(columns);
                const std::uint16_t holder = row_of_[hole.digit * stack_.width + column];
                allowed_[hole.digit] &= ~(lacking_[hole.digit] & column_bit(column));
                put(hole.digit, row, column);
                row_of_[hole.digit * stack_.width + column] = holder;
                open_[row] &= ~column_bit(column);
                segments_[segment_at(row, column)].open &= ~row_bit(row);
                ++conceded_;
                return true;
            }
        }
        return false;
    }

    static Rows row_bit(unsigned row) { return Rows{1} << row % slice_height; }
    [[nodiscard]] int segment_at(unsigned row, int column) const { return row / slice_height * stack_.width + column; }
    [[nodiscard]] const RowTiers& tiers_of(int slice, int digit) const { return tiers_[slice * stack_.side + digit]; }

    const Stack& stack_;
    const OpenRows& open_rows_;
    const RowTiers* tiers_;
    int slices_;  // Of a band.
    Random random_;
    int split_odds_ = 0;
    std::array<std::uint8_t, UINT8_MAX + 1> tier_by_luck_{};

    // By digit: the columns without a given of it, and those without any.
    std::vector<Columns> allowed_;
    std::vector<Columns> lacking_;
    // By row: the cells without a given, and those without any digit.
    std::vector<Columns> open_;
    std::vector<Columns> free_;
    std::vector<Rows> rows_with_room_;
    std::vector<Segment> segments_;
    std::vector<std::uint16_t> row_of_;  // By digit and column.
    std::vector<Hole> holes_;
    std::size_t conceded_ = 0;
};

}  // namespace

StackFilling search_stack(const Stack& stack, const OpenRows& open_rows, const std::vector<RowTiers>& tiers,
                          std::uint64_t seed, const Budget& budget) {
    StackSearch search(stack, open_rows, tiers, seed);
    search.set_odds(first_thrift, 0);
    search.sweep();
    budget.charge(stack.empty_cells / ejections_per_move);
    // These steps gain so much that they are made even if a busy machine has taken the stack's time.
    if (!budget.whole().expired()) search.run(stack.empty_cells, budget);
    double heat = std::min(greatest_heat, closed_heat * std::pow(1 - stack.open_part, heat_power));
    for (double used = 0; used < searching_part && search.holes() > 0; used = budget.used()) {
        heat = std::min(heat, heat_per_hole * (search.holes() + spare_holes) / (stack.empty_cells + 1));
        search.set_odds(std::lerp(first_thrift, last_thrift, std::min(1.0, used / thrifty_part)),
                        used < warm_part ? heat * (1 - cooling * used) : 0);
        search.run(ejections_per_reading, budget);
    }
    // Holes that keep moving soon pass a place where they cost only one repeat.
    const bool are_many = search.holes() > many_holes_per_box * stack.width;
    search.set_odds(0, are_many ? 0 : conceding_heat * heat);
    for (int round = 0; round < conceding_rounds && search.holes() > 0; ++round) {
        search.concede(are_many || round >= column_rounds);
        if (budget.whole().expired()) break;
        search.run(2 * search.holes(), budget);
    }
    return search.filling();
}

}  // namespace dlx::sudoku::filling
