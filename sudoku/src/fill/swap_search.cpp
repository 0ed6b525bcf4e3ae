#include "fill/swap_search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "fill/bits.hpp"
#include "fill/lacking.hpp"

namespace dlx::sudoku::filling {
namespace {

constexpr int steps_per_reading = 512;

/// A clash with a given costs more, since only one of its two cells can move.
constexpr std::int8_t base_weight(bool is_given) { return is_given ? 12 : 8; }

/// The last few repeats may raise as many weights as if there were this many more, or they could not leave a dip.
constexpr int spare_repeats = 18;

}  // namespace

SwapSearch::SwapSearch(const Grid& givens, const Grid& start, std::uint64_t seed)
    : givens_(givens),
      side_(givens.side()),
      digits_((side_ + scan_width - 1) / scan_width * scan_width),
      padded_lines_(2 * side_ + scan_width),
      scan_(fastest_swap_scan(std::max(givens.shape().box_height(), givens.shape().box_width()))),
      random_(seed),
      items_(2 * side_ * digits_, Item{.weight = base_weight(false)}),
      add_costs_by_line_(items_.size()),
      add_costs_by_digit_(side_ * padded_lines_) {
    const Shape shape = givens.shape();
    const int stacks = shape.box_height();
    for (int row = 0; row < side_; ++row) lines_.push_back({shape.box(row, 0), 1});
    for (int column = 0; column < side_; ++column) lines_.push_back({shape.box(0, column), stacks});
    for (int box = 0; box < side_; ++box) {
        crossings_[rows].push_back({top_of(shape, box), box % stacks});
        crossings_[columns].push_back({side_ + left_of(shape, box), box / stacks});
    }
    places_.fill(std::vector<std::uint8_t>(side_ * digits_, nowhere));
    drop_gains_.fill(std::vector<std::int8_t>(side_ * digits_, immovable));
    add_givens();
    for (int box = 0; box < side_; ++box) add_box(box, start);
    fewest_repeats_ = repeats_;
}

void SwapSearch::add_givens() {
    for (int row = 0; row < side_; ++row) {
        for (int column = 0; column < side_; ++column) {
            if (givens_.at(row, column) == 0) continue;
            for (const int line : {row, side_ + column}) {
                const Key key{static_cast<std::uint16_t>(line), static_cast<Digit>(givens_.at(row, column) - 1)};
                item(key).is_given = true;
                set_weight(key, base_weight(true));
            }
        }
    }
}

void SwapSearch::add_box(int box, const Grid& start) {
    const int width = givens_.shape().box_width();
    const auto digit_in = [&, top = top_of(givens_.shape(), box), left = left_of(givens_.shape(), box)](
                              const Grid& grid, int cell) { return grid.at(top + cell / width, left + cell % width); };
    std::vector<bool> is_held(side_ + 1);
    for (int cell = 0; cell < side_; ++cell) is_held[digit_in(givens_, cell)] = true;
    for (int digit = 0; digit < side_; ++digit) {
        if (!is_held[digit + 1]) drop_gains_[rows][slot(box, digit)] = drop_gains_[columns][slot(box, digit)] = 0;
    }
    const auto place = [&](int cell, int digit) {
        is_held[digit] = true;
        put(rows, box, digit - 1, cell / width);
        put(columns, box, digit - 1, cell % width);
    };
    std::vector<int> displaced;
    for (int cell = 0; cell < side_; ++cell) {
        if (digit_in(givens_, cell) != 0) continue;
        if (is_held[digit_in(start, cell)]) {
            displaced.push_back(cell);
        } else {
            place(cell, digit_in(start, cell));
        }
    }
    for (int digit = 1; const int cell : displaced) {
        while (is_held[digit]) ++digit;
        place(cell, digit);
    }
}

void SwapSearch::run(const Budget& budget, Cooling cooling, std::size_t enough) {
    while (fewest_repeats_ > enough) {
        if (report_ != nullptr) *report_ = fewest_repeats_;
        const double used = budget.used();
        if (used >= 1) return;
        int made = 0;
        for (; made < steps_per_reading && fewest_repeats_ > enough; ++made) step(cooling.at(used));
        budget.charge(made);
    }
}

inline void SwapSearch::step(double temperature) {
    const Key key = pick_repeat();
    Item& repeat = item(key);
    // The holders take turns, starting with one that did not just arrive. Choosing at random does markedly worse.
    const int turn = repeat.last_holder + 1;
    repeat.last_holder = (std::countr_zero(std::rotr(repeat.holders, turn)) + turn) % scan_width;
    const int box = lines_[key.line].first_box + repeat.last_holder * lines_[key.line].box_step;

    const auto scan_lines = [&](Direction direction) {
        const int first_line = crossings_[direction][box].first_line;
        const std::uint8_t* places = &places_[direction][slot(box, 0)];
        return ScanLines{.places = places,
                         .drop_gains = &drop_gains_[direction][slot(box, 0)],
                         .add_costs_here = &add_costs_by_line_[slot(first_line + places[key.digit], 0)],
                         .add_costs_there = &add_costs_by_digit_[key.digit * padded_lines_ + first_line]};
    };
    const Swap cheapest = scan_({scan_lines(rows), scan_lines(columns)}, key.digit, digits_, random_.next());
    if (cheapest.cost < 0) {
        const Move move{static_cast<std::uint16_t>(box), key.digit, static_cast<std::uint16_t>(cheapest.partner)};
        swap(move);
        record(move);
        return;
    }
    // A weight that can rise no further makes its way by lowering the others.
    if (repeat.weight == max_cost) return forget_a_weight();
    if (repeat.weight == base_weight(repeat.is_given)) raised_.push_back(key);
    set_weight(key, repeat.weight + 1);
    while (raised_.size() > temperature * (repeats_ + spare_repeats)) forget_a_weight();
}

inline void SwapSearch::forget_a_weight() {
    const std::size_t index = random_.below(raised_.size());
    set_weight(raised_[index], base_weight(item(raised_[index]).is_given));
    remove_at(raised_, index);
}

inline SwapSearch::Key SwapSearch::pick_repeat() {
    for (;;) {
        const std::size_t index = random_.below(listed_.size());
        Item& picked = item(listed_[index]);
        if (picked.repeats()) return listed_[index];
        picked.is_listed = false;
        remove_at(listed_, index);
    }
}

inline void SwapSearch::swap(Move move) {
    for (const Direction direction : {rows, columns}) {
        const int one_place = places_[direction][slot(move.box, move.one)];
        const int other_place = places_[direction][slot(move.box, move.other)];
        if (one_place == other_place) continue;
        take(direction, move.box, move.one, one_place);
        take(direction, move.box, move.other, other_place);
        put(direction, move.box, move.one, other_place);
        put(direction, move.box, move.other, one_place);
    }
}

inline void SwapSearch::put(Direction direction, int box, int digit, int place) {
    places_[direction][slot(box, digit)] = place;
    drop_gains_[direction][slot(box, digit)] = 0;
    if (place == nowhere) return;
    const Crossing crossing = crossings_[direction][box];
    const Key key{static_cast<std::uint16_t>(crossing.first_line + place), static_cast<std::uint16_t>(digit)};
    Item& held = item(key);
    held.holders |= 1U << crossing.holder;
    held.last_holder = crossing.holder;
    set_add_cost(key, held.weight);
    if (!held.repeats()) return;
    ++repeats_;
    set_drop_gains(direction, key, held.holders, held.weight);
    if (!std::exchange(held.is_listed, true)) listed_.push_back(key);
}

inline void SwapSearch::take(Direction direction, int box, int digit, int place) {
    if (place == nowhere) return;
    const Crossing crossing = crossings_[direction][box];
    const Key key{static_cast<std::uint16_t>(crossing.first_line + place), static_cast<std::uint16_t>(digit)};
    Item& held = item(key);
    const bool did_repeat = held.repeats();
    held.holders ^= 1U << crossing.holder;
    if (!did_repeat) return set_add_cost(key, 0);
    --repeats_;
    if (!held.repeats()) set_drop_gains(direction, key, held.holders, 0);
}

inline void SwapSearch::set_weight(Key key, int weight) {
    Item& weighed = item(key);
    weighed.weight = weight;
    set_add_cost(key, weighed.holders != 0 || weighed.is_given ? weight : 0);
    if (weighed.repeats()) set_drop_gains(key.line < side_ ? rows : columns, key, weighed.holders, weight);
}

inline void SwapSearch::set_add_cost(Key key, int add_cost) {
    add_costs_by_line_[slot(key.line, key.digit)] = add_cost;
    add_costs_by_digit_[key.digit * padded_lines_ + key.line] = add_cost;
}

inline void SwapSearch::set_drop_gains(Direction direction, Key key, std::uint32_t holders, int drop_gain) {
    const Line line = lines_[key.line];
    for (; holders != 0; holders &= holders - 1) {
        drop_gains_[direction][slot(line.first_box + std::countr_zero(holders) * line.box_step, key.digit)] = drop_gain;
    }
}

inline void SwapSearch::record(Move move) {
    if (repeats_ < fewest_repeats_) {
        fewest_repeats_ = repeats_;
        journal_.clear();
        is_saved_ = false;
    } else if (!is_saved_) {
        journal_.push_back(move);
        if (journal_.size() < places_[rows].size() / 8) return;
        saved_ = best_places();
        is_saved_ = true;
    }
}

SwapSearch::Places SwapSearch::best_places() const {
    if (is_saved_) return saved_;
    Places best = places_;
    for (std::size_t undone = 1; undone <= journal_.size(); ++undone) {
        const Move move = journal_[journal_.size() - undone];
        for (auto& places : best) std::swap(places[slot(move.box, move.one)], places[slot(move.box, move.other)]);
    }
    return best;
}

Grid SwapSearch::best() const {
    const Places places = best_places();
    Grid grid = givens_;
    for (int box = 0; box < side_; ++box) {
        for (int digit = 0; digit < side_; ++digit) {
            const int row = places[rows][slot(box, digit)];
            const int column = places[columns][slot(box, digit)];
            if (row == nowhere) continue;
            grid.at(top_of(grid.shape(), box) + row, left_of(grid.shape(), box) + column) = digit + 1;
        }
    }
    return grid;
}

}  // namespace dlx::sudoku::filling
