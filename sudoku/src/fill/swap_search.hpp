#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/budget.hpp"
#include "common/random.hpp"
#include "dlx/sudoku/grid.hpp"
#include "fill/swap_scan.hpp"

namespace dlx::sudoku::filling {

/// The temperature is how many weights may stand raised for each repeat that is left. Too low and the repeats stay put,
/// too high and new ones appear faster than old ones meet and cancel.
struct Cooling {
    double start;
    double end;

    [[nodiscard]] double at(double used) const { return start + used * (end - start); }
};

/// Local search over a whole grid, by swapping two digits of a box, so that only rows and columns can clash.
///
/// Each digit of each line has a weight, which every repeat of it costs. A step picks a repeat and makes its cheapest
/// swap, if that lowers the cost. If not, the weight rises, so that no repeat stays put for long. Raised weights are
/// forgotten at random.
class SwapSearch {
public:
    static bool fits(Shape shape) { return shape.box_height() <= scan_width && shape.box_width() <= scan_width; }

    /// `start` is full and keeps the givens, which must outlive the search. Its digits that repeat within a box are
    /// replaced.
    SwapSearch(const Grid& givens, const Grid& start, std::uint64_t seed);

    /// Searches until the budget is spent or the best grid has no more than `enough` repeats.
    void run(const Budget& budget, Cooling cooling, std::size_t enough);

    /// Keeps `fewest` up to date with `fewest_repeats` while it runs.
    void report_to(std::size_t& fewest) { report_ = &fewest; }

    /// The fewest repeats seen, not counting those among the givens, and the grid that has them.
    [[nodiscard]] std::size_t fewest_repeats() const { return fewest_repeats_; }
    [[nodiscard]] Grid best() const;

private:
    enum Direction { rows, columns };

    /// Digits count from 0 here. The rows are lines 0 to side - 1, and the columns follow.
    struct Key {
        std::uint16_t line;
        std::uint16_t digit;
    };
    struct Item {
        /// One bit for each box along the line that holds the digit there, as other than a given.
        std::uint32_t holders = 0;
        std::int8_t weight = 0;
        bool is_given = false;
        bool is_listed = false;
        std::uint8_t last_holder = 0;

        [[nodiscard]] bool repeats() const { return (is_given ? holders : holders & (holders - 1)) != 0; }
    };
    /// The boxes that a line crosses are `first_box + i * box_step`.
    struct Line {
        int first_box;
        int box_step;
    };
    /// A box as one direction sees it.
    struct Crossing {
        int first_line;
        int holder;
    };
    struct Move {
        std::uint16_t box;
        std::uint16_t one;
        std::uint16_t other;
    };
    using Places = std::array<std::vector<std::uint8_t>, 2>;

    void add_givens();
    void add_box(int box, const Grid& start);

    void step(double temperature);
    Key pick_repeat();
    void forget_a_weight();
    void swap(Move move);
    void put(Direction direction, int box, int digit, int place);
    void take(Direction direction, int box, int digit, int place);
    void set_weight(Key key, int weight);
    void set_add_cost(Key key, int add_cost);
    void set_drop_gains(Direction direction, Key key, std::uint32_t holders, int drop_gain);

    void record(Move move);
    [[nodiscard]] Places best_places() const;

    [[nodiscard]] int slot(int house, int digit) const { return house * digits_ + digit; }
    Item& item(Key key) { return items_[slot(key.line, key.digit)]; }

    const Grid& givens_;
    int side_;
    int digits_;  // The side, padded for the scan.
    int padded_lines_;
    SwapScan scan_;
    Random random_;
    std::vector<Line> lines_;
    std::array<std::vector<Crossing>, 2> crossings_;

    std::vector<Item> items_;
    // What `ScanLines` describes. The add costs are kept both by line and by digit, since a scan reads both ways.
    Places places_;
    std::array<std::vector<std::int8_t>, 2> drop_gains_;
    std::vector<std::int8_t> add_costs_by_line_;
    std::vector<std::int8_t> add_costs_by_digit_;

    std::size_t repeats_ = 0;
    std::vector<Key> listed_;  // Every item that repeats, and some that did.
    std::vector<Key> raised_;

    // The best grid is the present one with the journal undone or, once that has grown too long, the saved one.
    std::size_t fewest_repeats_ = 0;
    std::size_t* report_ = nullptr;
    std::vector<Move> journal_;
    Places saved_;
    bool is_saved_ = false;
};

}  // namespace dlx::sudoku::filling
