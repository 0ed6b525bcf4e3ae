#include "fill/ejection_search.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "fill/remove_at.hpp"

namespace dlx::sudoku::filling {
namespace {

constexpr int ejections_per_reading = 512;
constexpr int most_refusals = 16;
constexpr int first_weight = 3;
constexpr int max_weight = 40;

/// The last few holes may raise as many weights as if there were this many more, or they could not leave a dip.
constexpr int spare_holes = 7;

/// The gain of an item that a given covers. Any sum of two gains with it is below `least_possible`, any without it is
/// not, and all leave room in 16 bits for a column.
constexpr int settled = -256;
constexpr int least_possible = -4 * max_weight;

/// Finds the best of up to 4096 offers without a branch, by packing each one's merit and number into one key.
/// Scrambling the numbers with `luck` settles ties.
class Best {
public:
    explicit Best(std::uint32_t luck) : scramble_(luck % most_offers) {}

    void offer(int gain, const Candidate& candidate, int number) {
        key_ = std::max(key_, (gain * Candidate::preference_per_weight + candidate.preference) * most_offers +
                                  (number ^ scramble_));
    }
    [[nodiscard]] bool is_possible() const {
        return key_ >= least_possible * Candidate::preference_per_weight * most_offers;
    }
    [[nodiscard]] int number() const { return (key_ & (most_offers - 1)) ^ scramble_; }

private:
    static constexpr int most_offers = max_side;

    int scramble_;
    int key_ = INT32_MIN;
};

}  // namespace

EjectionSearch::EjectionSearch(const Stack& stack, const Candidates& candidates, std::uint64_t seed)
    : stack_(stack),
      candidates_(candidates),
      slots_(stack.slot_count()),
      random_(seed),
      items_(3 * slots_),
      gains_(3 * slots_, settled) {
    const std::array is_lacking{&stack.is_empty, &stack.box_lacks, &stack.column_lacks};
    for (const Kind kind : {cell, box, column}) {
        for (int slot = 0; slot < slots_; ++slot) {
            if ((*is_lacking[kind])[slot] == 0) continue;
            const int item = kind * slots_ + slot;
            gains_[item] = items_[item].weight = first_weight;
            items_[item].is_listed = true;
            listed_[kind].push_back(item);
        }
        uncovered_[kind] = listed_[kind].size();
    }
    holes_ = uncovered_[cell];
    for (int digit = 0; digit < stack.side; ++digit) {
        const auto count = [&](const auto& lacks) {
            return std::reduce(&lacks[stack.slot(digit, 0)], &lacks[stack.slot(digit, 0)] + stack.width, 0);
        };
        placements_left_.push_back(std::min(count(stack.box_lacks), count(stack.column_lacks)));
        possible_ += placements_left_.back();
    }
}

void EjectionSearch::sweep() {
    for (int digit = 0; digit < stack_.side; ++digit) {
        for (int band = 0; band < stack_.width; ++band) {
            if (gains_[slots_ + stack_.slot(digit, band)] < 0) continue;
            const Choice choice = best_for_box(digit, band, random_.next());
            if (choice.is_possible && gain_of(choice.placement) > first_weight) place(choice.placement);
        }
    }
}

void EjectionSearch::run(const Budget& budget, Cooling cooling, std::uint64_t patience) {
    std::size_t fewest_holes = holes_;
    for (std::uint64_t waited = 0; waited < patience && !is_finished();) {
        const double used = budget.used();
        if (used >= 1) return;
        int made = 0;
        for (; made < ejections_per_reading && !is_finished(); ++made) step(cooling.at(used));
        budget.charge(made);
        waited = holes_ < fewest_holes ? 0 : waited + made;
        fewest_holes = std::min(fewest_holes, holes_);
    }
}

inline void EjectionSearch::step(double temperature) {
    const auto [kind, index, along, across] = pick();
    const int item = listed_[kind][index];
    const std::uint32_t luck = random_.next();
    const Choice choice = kind == cell  ? best_for_cell(along, across, luck)
                          : kind == box ? best_for_box(along, across, luck)
                                        : best_for_column(along, across, luck);
    if (!choice.is_possible) {
        remove_at(listed_[kind], index);
        --uncovered_[kind];
        return;
    }
    const int gain = gain_of(choice.placement);
    if (gain >= 0) place(choice.placement);
    if (gain > 0 || items_[item].weight == max_weight) return;

    if (items_[item].weight == first_weight) raised_.push_back(item);
    set_weight(item, items_[item].weight + 1);
    while (raised_.size() > temperature * (uncovered_[cell] + spare_holes)) {
        const std::size_t forgotten = random_.below(raised_.size());
        const int weight = items_[raised_[forgotten]].weight - 1;
        set_weight(raised_[forgotten], weight);
        if (weight == first_weight) remove_at(raised_, forgotten);
    }
}

/// Where givens clash, boxes and columns lack more digits than they have cells. Those that must stay uncovered are
/// passed over: a digit is worth a step only if both a box and a column lack it.
inline EjectionSearch::Pick EjectionSearch::pick() {
    auto kind = static_cast<Kind>(random_.below(3));
    for (int refusals = 0;;) {
        std::vector<int>& listed = listed_[kind];
        const int index = random_.below(listed.size());
        if (gains_[listed[index]] < 0) {
            items_[listed[index]].is_listed = false;
            remove_at(listed, index);
            continue;
        }
        const unsigned slot = listed[index] - kind * slots_;
        const int along = slot / stack_.stride;
        if (kind == cell || placements_left_[along] > 0)
            return {kind, index, along, static_cast<int>(slot) - along * stack_.stride};
        if (++refusals == most_refusals) kind = cell;
    }
}

inline EjectionSearch::Choice EjectionSearch::best_for_cell(int row, int across, std::uint32_t luck) const {
    const std::span candidates = candidates_.of_row(row);
    if (candidates.empty()) return {};
    const std::int16_t* boxes = &gains_[slots_ + candidates[0].band];
    const std::int16_t* columns = &gains_[2 * slots_ + across];
    Best best(luck);
    for (int i = 0; i < std::ssize(candidates); ++i) {
        const int slot = stack_.slot(candidates[i].digit, 0);
        best.offer(boxes[slot] + columns[slot], candidates[i], i);
    }
    const Candidate& candidate = candidates[best.number()];
    return {{candidate.row, candidate.digit, candidate.band, static_cast<std::uint8_t>(across)}, best.is_possible()};
}

inline EjectionSearch::Choice EjectionSearch::best_for_column(int digit, int across, std::uint32_t luck) const {
    const std::span candidates = candidates_.of_digit(digit, 0, stack_.width);
    if (candidates.empty()) return {};
    const std::int16_t* cells = &gains_[across];
    const std::int16_t* boxes = &gains_[slots_ + stack_.slot(digit, 0)];
    Best best(luck);
    for (int i = 0; i < std::ssize(candidates); ++i) {
        best.offer(cells[stack_.slot(candidates[i].row, 0)] + boxes[candidates[i].band], candidates[i], i);
    }
    const Candidate& candidate = candidates[best.number()];
    return {{candidate.row, candidate.digit, candidate.band, static_cast<std::uint8_t>(across)}, best.is_possible()};
}

inline EjectionSearch::Choice EjectionSearch::best_for_box(int digit, int band, std::uint32_t luck) const {
    const std::span candidates = candidates_.of_digit(digit, band, 1);
    if (candidates.empty()) return {};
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
            key = std::max(key,
                           static_cast<std::int16_t>((cells[i] + columns[i]) * Stack::max_width + (number ^ scramble)));
        }
        return key;
    };
    Best best(luck);
    for (int i = 0; i < std::ssize(candidates); ++i)
        best.offer(best_in_row(candidates[i].row) >> column_bits, candidates[i], i);
    const Candidate& candidate = candidates[best.number()];
    const std::uint8_t across = (best_in_row(candidate.row) & (Stack::max_width - 1)) ^ scramble;
    return {{candidate.row, candidate.digit, candidate.band, across}, best.is_possible()};
}

inline int EjectionSearch::gain_of(Placement placement) const {
    const std::array items = items_of(placement);
    return gains_[items[cell]] + gains_[items[box]] + gains_[items[column]];
}

inline void EjectionSearch::place(Placement placement) {
    for (const int item : items_of(placement)) {
        if (gains_[item] < 0) eject(items_[item].owner);
        items_[item].owner = placement;
    }
    for (std::size_t& count : uncovered_) --count;
    --holes_;
    --placements_left_[placement.digit];
    --possible_;
    set_gains(placement);
}

inline void EjectionSearch::eject(Placement placement) {
    const std::array items = items_of(placement);
    for (const Kind kind : {cell, box, column}) {
        gains_[items[kind]] = items_[items[kind]].weight;
        if (!std::exchange(items_[items[kind]].is_listed, true)) listed_[kind].push_back(items[kind]);
        ++uncovered_[kind];
    }
    ++holes_;
    ++placements_left_[placement.digit];
    ++possible_;
}

inline void EjectionSearch::set_weight(int item, int weight) {
    items_[item].weight = weight;
    if (gains_[item] < 0) return set_gains(items_[item].owner);
    gains_[item] = weight;
}

inline void EjectionSearch::set_gains(Placement placement) {
    const std::array items = items_of(placement);
    const int total = items_[items[cell]].weight + items_[items[box]].weight + items_[items[column]].weight;
    for (const int item : items) gains_[item] = items_[item].weight - total;
}

std::vector<EjectionSearch::Placement> EjectionSearch::placements() const {
    std::vector<Placement> placements;
    for (int item = 0; item < slots_; ++item) {
        if (gains_[item] < 0 && gains_[item] != settled) placements.push_back(items_[item].owner);
    }
    return placements;
}

}  // namespace dlx::sudoku::filling
