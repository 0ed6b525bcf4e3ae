#include "fill/omissions.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <utility>

namespace dlx::sudoku::filling {
namespace {

enum Kind { band, stack };

/// With more omissions for each row than this, a band finds rows for them unaided.
constexpr int few_omissions_per_row = 2;

/// Limits on the steps that improve the choice.
constexpr std::size_t steps_per_omission = 5000;
constexpr std::size_t steps_per_cell = 50;
constexpr std::size_t most_steps = 2'000'000;

/// The excesses of the bands and stacks, and how many digits each house has to omit.
class Ledger {
public:
    Ledger(const Grid& grid, const Lacking& lacking)
        : shape_(grid.shape()), side_(grid.side()), quotas_(3 * side_), wants_(shape_.cell_count()) {
        for (const Kind kind : {band, stack}) excess_[kind].resize(count(kind) * side_);
        for (int house = 0; house < 3 * side_; ++house) quotas_[house] = lacking.count(house);
        for_each_cell(grid, [&](Digit digit, const CellHouses& houses) {
            for (const int house : houses) quotas_[house] -= digit == 0;
        });
        for (int number = 0; number < side_; ++number) {
            for (int digit = 0; digit < side_; ++digit) {
                const bool box_lacks = lacking.lacks(2 * side_ + number, digit + 1);
                wants_[shape_.cell(number, digit)] = box_lacks;
                for (const Kind kind : {band, stack}) {
                    excess(kind, of_box(kind, number), digit) += box_lacks;
                    excess(kind, number / boxes_in(kind), digit) -= lacking.lacks(kind * side_ + number, digit + 1);
                }
            }
        }
    }

    [[nodiscard]] int count(Kind kind) const { return side_ / boxes_in(kind); }
    /// It has as many lines as boxes.
    [[nodiscard]] int boxes_in(Kind kind) const { return kind == band ? shape_.box_height() : shape_.box_width(); }
    [[nodiscard]] int of_box(Kind kind, int box) const {
        return kind == band ? box / count(stack) : box % count(stack);
    }
    [[nodiscard]] int box_at(Kind kind, int number, int along) const {
        return kind == band ? number * count(stack) + along : along * count(stack) + number;
    }

    int& excess(Kind kind, int number, int digit) { return excess_[kind][number * side_ + digit]; }
    int& row_quota(int row) { return quotas_[row]; }
    int& box_quota(int box) { return quotas_[2 * side_ + box]; }
    /// Whether the box lacks the digit, and is not going to omit it.
    [[nodiscard]] bool wants(int box, int digit) const { return wants_[shape_.cell(box, digit)] != 0; }
    void satisfy(int box, int digit) { wants_[shape_.cell(box, digit)] = 0; }

    /// `times` is 1, or -1 to take it back.
    void note_omission(int box, int digit, int times) {
        wants_[shape_.cell(box, digit)] = times < 0;
        box_quota(box) -= times;
        for (const Kind kind : {band, stack}) excess(kind, of_box(kind, box), digit) -= times;
    }

    /// The boxes that want the digit where a band and a stack with an excess cross.
    std::vector<int> crossings(int digit) {
        std::vector<int> boxes;
        for (int number = 0; number < count(band); ++number) {
            for (int along = 0; along < count(stack) && excess(band, number, digit) > 0; ++along) {
                const int box = box_at(band, number, along);
                if (excess(stack, along, digit) > 0 && wants(box, digit)) boxes.push_back(box);
            }
        }
        return boxes;
    }

private:
    Shape shape_;
    int side_;
    std::vector<int> quotas_;
    std::vector<std::uint8_t> wants_;
    std::array<std::vector<int>, 2> excess_;
};

class OmissionChooser {
public:
    OmissionChooser(Grid& grid, Random& random)
        : grid_(grid), side_(grid.side()), lacking_(grid), ledger_(grid, lacking_), random_(random) {}

    Omissions choose() && {
        const std::array in_excess{digits_in_excess(band), digits_in_excess(stack)};
        for (int digit = 0; digit < side_; ++digit) omit_at_crossings(digit);
        for (int box = 0; box < side_; ++box) omit_anything(box);
        improve(in_excess);
        for (int digit = 0; digit < side_; ++digit) {
            for (const Kind kind : {band, stack}) {
                for (int number = 0; number < ledger_.count(kind); ++number) {
                    while (ledger_.excess(kind, number, digit) > 0 && repeat_in(kind, number, digit)) continue;
                }
            }
        }
        for (int number = 0; number < ledger_.count(band); ++number) omit_from_rows(number);
        return std::move(chosen_);
    }

private:
    /// By band or stack.
    using Digits = std::vector<std::vector<int>>;

    Digits digits_in_excess(Kind kind) {
        Digits digits(ledger_.count(kind));
        for (int number = 0; number < ledger_.count(kind); ++number) {
            for (int digit = 0; digit < side_; ++digit) {
                if (ledger_.excess(kind, number, digit) > 0) digits[number].push_back(digit);
            }
        }
        return digits;
    }

    /// Lets the boxes omit other digits instead, of those that had an excess, for as long as any excess is left.
    void improve(const std::array<Digits, 2>& in_excess) {
        int left = 0;
        for (const Kind kind : {band, stack}) {
            for (int number = 0; number < ledger_.count(kind); ++number) {
                for (const int digit : in_excess[kind][number])
                    left += std::max(ledger_.excess(kind, number, digit), 0);
            }
        }
        const std::size_t steps = std::min(steps_per_omission * chosen_.boxes.size(), steps_per_cell * side_ * side_);
        for (std::size_t step = 0; step < std::min(steps, most_steps) && left > 0; ++step) {
            auto& [box, digit] = chosen_.boxes[random_.below(chosen_.boxes.size())];
            const Kind from = step % 2 == 0 ? band : stack;
            const std::vector<int>& digits = in_excess[from][ledger_.of_box(from, box)];
            if (digits.empty()) continue;
            const int other = digits[random_.below(digits.size())];
            int loss = 0;
            for (const Kind kind : {band, stack}) {
                const int number = ledger_.of_box(kind, box);
                loss += (ledger_.excess(kind, number, digit) >= 0) - (ledger_.excess(kind, number, other) > 0);
            }
            if (loss > 0 || !ledger_.wants(box, other)) continue;
            left += loss;
            ledger_.note_omission(box, std::exchange(digit, other), -1);
            ledger_.note_omission(box, other, 1);
        }
    }

    void omit(int box, int digit) {
        chosen_.boxes.push_back({box, digit});
        ledger_.note_omission(box, digit, 1);
    }

    /// These count double. The boxes with the largest quota go first.
    void omit_at_crossings(int digit) {
        std::vector<int> boxes = ledger_.crossings(digit);
        std::ranges::stable_sort(boxes, std::greater(), [&](int box) { return ledger_.box_quota(box); });
        for (const int box : boxes) {
            const auto has_excess = [&](Kind kind) {
                return ledger_.excess(kind, ledger_.of_box(kind, box), digit) > 0;
            };
            if (ledger_.box_quota(box) > 0 && has_excess(band) && has_excess(stack)) omit(box, digit);
        }
    }

    void omit_anything(int box) {
        while (ledger_.box_quota(box) > 0) {
            if (const int digit = random_.below(side_); ledger_.wants(box, digit)) omit(box, digit);
        }
    }

    /// Puts the digit where it repeats in a line of this band or stack, and nowhere else.
    bool repeat_in(Kind kind, int number, int digit) {
        const Shape shape = grid_.shape();
        const int start = random_.below(side_);
        for (int line = number * ledger_.boxes_in(kind); line < (number + 1) * ledger_.boxes_in(kind); ++line) {
            if (lacking_.lacks(kind * side_ + line, digit + 1)) continue;
            for (int tried = 0; tried < side_; ++tried) {
                const int across = (start + tried) % side_;
                const auto [row, column] = kind == band ? std::pair(line, across) : std::pair(across, line);
                const CellHouses houses{row, side_ + column, 2 * side_ + shape.box(row, column)};
                if (grid_.at(row, column) != 0 || !ledger_.wants(shape.box(row, column), digit) ||
                    lacking_.clashes(houses, digit + 1) > 1) {
                    continue;
                }
                lacking_.strike(houses, grid_.at(row, column) = digit + 1);
                ledger_.satisfy(shape.box(row, column), digit);
                --ledger_.excess(kind, number, digit);
                ledger_.row_quota(row) += kind == band ? 1 : 0;
                return true;
            }
        }
        return false;
    }

    /// A digit that the rows lack more often than the boxes want it must be omitted by a row that has a repeat.
    void omit_from_rows(int number) {
        std::vector<int> rows(ledger_.boxes_in(band));
        std::iota(rows.begin(), rows.end(), number * ledger_.boxes_in(band));
        const auto quota = [&](int row) { return ledger_.row_quota(row); };
        if (std::transform_reduce(rows.begin(), rows.end(), 0, std::plus(), quota) >
            few_omissions_per_row * std::ssize(rows))
            return;
        for (int digit = 0; digit < side_; ++digit) {
            int& excess = ledger_.excess(band, number, digit);
            if (excess < 0) std::ranges::stable_sort(rows, std::greater(), quota);
            for (auto row = rows.begin(); excess < 0 && row != rows.end() && quota(*row) > 0; ++row) {
                if (!lacking_.lacks(*row, digit + 1)) continue;
                chosen_.rows.push_back({*row, digit});
                --ledger_.row_quota(*row);
                ++excess;
            }
        }
    }

    Grid& grid_;
    int side_;
    Lacking lacking_;
    Ledger ledger_;
    Random& random_;
    Omissions chosen_;
};

}  // namespace

/// Each digit needs at least so many omissions that no excess is left, even if any box could make them. For each that
/// the quotas fall short of, a cell stays empty or takes a repeat.
std::size_t omission_bound(const Grid& givens, const Lacking& lacking) {
    if (lacking.repeats() == 0) return 0;
    Ledger ledger(givens, lacking);
    std::ptrdiff_t shortfall = 0;
    for (int box = 0; box < givens.side(); ++box) shortfall -= ledger.box_quota(box);
    for (int digit = 0; digit < givens.side(); ++digit) {
        const std::vector<int> boxes = ledger.crossings(digit);
        std::array<int, 2> most_doubles{};
        for (const Kind kind : {band, stack}) {
            std::vector<int> crossings(ledger.count(kind));
            for (const int box : boxes) ++crossings[ledger.of_box(kind, box)];
            for (int number = 0; number < ledger.count(kind); ++number) {
                const int excess = std::max(ledger.excess(kind, number, digit), 0);
                shortfall += excess;
                most_doubles[kind] += std::min(excess, crossings[number]);
            }
        }
        shortfall -= std::ranges::min(most_doubles);
    }
    return std::max<std::ptrdiff_t>(shortfall, 0);
}

Omissions choose_omissions(Grid& grid, Random& random) { return OmissionChooser(grid, random).choose(); }

}  // namespace dlx::sudoku::filling
