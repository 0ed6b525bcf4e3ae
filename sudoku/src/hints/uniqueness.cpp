#include "hints/uniqueness.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>
#include <vector>

#include "hints/almost_locked.hpp"
#include "hints/wording.hpp"

namespace dlx::sudoku::hinting {
namespace {

/// What follows from the truth of some guardian. Each finding has only the end of its reason.
class Guardians {
public:
    Guardians(const Matrix& matrix, std::span<const DigitSet> digits, std::vector<Option> options)
        : matrix_(matrix), digits_(digits), options_(std::move(options)) {
        for (const Option option : options_) {
            extra_digits_ |= just(matrix.digit_of(option));
            if (std::ranges::count(roof_, matrix.cell_of(option)) == 0) roof_.push_back(matrix.cell_of(option));
        }
    }

    [[nodiscard]] std::optional<Step> deduce() const {
        if (options_.empty()) return std::nullopt;
        std::optional<Step> step = Step{{.removed = matrix_.common_rivals(options_)}};
        // Within one cell, what a lone guardian bars elsewhere is left to a single.
        if (roof_.size() == 1)
            std::erase_if(step->pattern.removed, [&](Option other) { return matrix_.cell_of(other) != roof_[0]; });
        if (step->pattern.removed.empty()) step.reset();
        for (const Group& group : matrix_.groups()) {
            if (step || roof_.size() != 2) break;
            const auto is_inside = [&](Cell cell) { return std::ranges::binary_search(group.cells, cell); };
            if (!std::ranges::all_of(roof_, is_inside)) continue;
            step = by_confined_digit(group);
            if (!step) step = by_subset(group);
        }
        if (!step) return step;
        step->reason.insert(0, "unless " + Words(matrix_).one_of(options_));
        step->premises.insert(step->premises.end(), options_.begin(), options_.end());
        return step;
    }

private:
    [[nodiscard]] bool is_guardian(Option option) const { return std::ranges::count(options_, option) != 0; }

    /// One cell of the roof has a digit that fits nowhere else in the house, and so the other has a guardian.
    [[nodiscard]] std::optional<Step> by_confined_digit(const Group& group) const {
        if (std::ssize(group.cells) != matrix_.digit_count()) return std::nullopt;
        DigitSet confined = digits_[roof_[0]] & digits_[roof_[1]] & ~extra_digits_;
        for (const Cell cell : group.cells) {
            if (cell != roof_[0] && cell != roof_[1]) confined &= ~digits_[cell];
        }
        if (confined == 0) return std::nullopt;
        const int digit = std::countr_zero(confined);
        Step step{{}};
        for (const Cell cell : roof_) {
            for (const Option option : matrix_.live_options(Item{cell})) {
                if (!is_guardian(option) && matrix_.digit_of(option) != digit) step.pattern.removed.push_back(option);
            }
        }
        if (step.pattern.removed.empty()) return std::nullopt;
        const Words words(matrix_);
        step.reason = "; and in " + group.name + ", " + words.digit(digit) + " fits only " + words.cells(roof_);
        return step;
    }

    /// The roof acts as one cell that has only the guardians' digits, and is part of a naked subset.
    [[nodiscard]] std::optional<Step> by_subset(const Group& group) const {
        constexpr std::size_t most_partners = 3;
        Cells others = group.cells;
        std::erase_if(others, [&](Cell cell) { return cell == roof_[0] || cell == roof_[1]; });
        Step step{{}};
        const auto removes_something = [&](const AlmostLockedSet& set) {
            for (const Cell cell : others) {
                if (digits_[cell] == 0 || std::ranges::count(set.cells, cell) != 0) continue;
                for (const Option option : matrix_.live_options(Item{cell})) {
                    if (has_digit(set.digits, matrix_.digit_of(option))) step.pattern.removed.push_back(option);
                }
            }
            return !step.pattern.removed.empty();
        };
        for (std::size_t size = 1; size <= most_partners; ++size) {
            AlmostLockedSet set{.digits = extra_digits_};
            if (!any_almost_locked_set(others, digits_, size, set, removes_something)) continue;
            const Words words(matrix_);
            step.reason = "; in " + group.name + ", that cell and " + words.cells(set.cells) + " take " +
                          words.digits(set.digits);
            step.rating = static_cast<Rating>(size);
            for (const Cell cell : set.cells) step.pattern.bases.push_back(Item{cell});
            return step;
        }
        return std::nullopt;
    }

    const Matrix& matrix_;
    std::span<const DigitSet> digits_;
    std::vector<Option> options_;
    DigitSet extra_digits_ = 0;
    Cells roof_;  // The cells that have guardians.
};

/// Grows a loop from its first cell without guardians, by a partner for a cell that is alone in some group.
class LoopSearch {
public:
    LoopSearch(const Matrix& matrix, std::size_t size) : matrix_(matrix), size_(size), digits_(matrix.open_digits()) {}

    std::optional<Step> run() {
        for (Cell cell = 0; cell < digits_.size() && !step_; ++cell) {
            pair_ = digits_[cell];
            if (std::popcount(pair_) == 2) try_with(cell);
        }
        return std::move(step_);
    }

private:
    [[nodiscard]] Option option_in(Cell cell) const {
        return matrix_.option_of({cell, static_cast<Digit>(std::countr_zero(pair_))});
    }

    void try_with(Cell cell) {
        loop_.push_back(cell);
        if (may_remove_something()) grow();
        loop_.pop_back();
    }

    /// Guardians in more than two cells are of use only if they are all one digit.
    [[nodiscard]] bool may_remove_something() const {
        DigitSet extra = 0;
        for (const Cell cell : loop_) extra |= digits_[cell] & ~pair_;
        return std::has_single_bit(extra) ||
               std::ranges::count_if(loop_, [&](Cell cell) { return digits_[cell] != pair_; }) <= 2;
    }

    void grow() {
        Item lonely = Matrix::no_item;
        for (const Cell cell : loop_) {
            for (std::size_t layer = Matrix::row_layer; layer < matrix_.layer_count(); ++layer) {
                const Item item = matrix_.item_of(option_in(cell), layer);
                if (item == Matrix::no_item) continue;
                const auto is_inside = [&](Cell other) { return matrix_.item_of(option_in(other), layer) == item; };
                const auto members = std::ranges::count_if(loop_, is_inside);
                if (members > 2) return;
                if (members == 1 && lonely == Matrix::no_item) lonely = item;
            }
        }
        if (lonely == Matrix::no_item && loop_.size() == size_) conclude();
        if (lonely == Matrix::no_item || loop_.size() == size_) return;
        for (const Cell cell : matrix_.group_of(lonely).cells) {
            if (step_ || (digits_[cell] & pair_) != pair_ || std::ranges::count(loop_, cell) != 0) continue;
            if (digits_[cell] != pair_ || cell > loop_.front()) try_with(cell);
        }
    }

    void conclude() {
        std::vector<Option> guardians;
        for (const Cell cell : loop_) {
            for (const Option option : matrix_.live_options(Item{cell})) {
                if (!has_digit(pair_, matrix_.digit_of(option))) guardians.push_back(option);
            }
        }
        step_ = Guardians(matrix_, digits_, std::move(guardians)).deduce();
        if (!step_) return;
        const Words words(matrix_);
        step_->reason.insert(0, words.digits(pair_) + " could change places in " + words.cells(loop_) + ' ');
        for (const Cell cell : loop_) step_->pattern.bases.push_back(Item{cell});
    }

    const Matrix& matrix_;
    std::size_t size_;
    std::vector<DigitSet> digits_;
    DigitSet pair_ = 0;
    Cells loop_;
    std::optional<Step> step_;
};

/// Whether the options leave a grave. In one, those that a solution does not take are another solution.
bool leave_a_grave(const std::vector<Option>& guardians, const Matrix& matrix) {
    for (std::size_t layer = 0; layer < matrix.layer_count(); ++layer) {
        for (const Item item : matrix.primary_items(layer)) {
            const auto is_its = [&](Option option) { return matrix.item_of(option, layer) == item; };
            if (!matrix.is_covered(item) && matrix.live_count(item) - std::ranges::count_if(guardians, is_its) != 2)
                return false;
        }
    }
    return true;
}

}  // namespace

std::optional<Step> find_unique_loop(const Matrix& matrix, std::size_t size) { return LoopSearch(matrix, size).run(); }

std::optional<Step> find_grave(const Matrix& matrix) {
    const auto is_house = [&](const Group& group) { return std::ssize(group.cells) == matrix.digit_count(); };
    if (!std::ranges::all_of(matrix.groups(), is_house)) return std::nullopt;
    std::vector<Option> guardians;
    for (const Option option : matrix.open_options()) {
        bool is_spare = true;
        matrix.for_each_item(option, [&](Item item) { is_spare = is_spare && matrix.live_count(item) > 2; });
        if (is_spare) guardians.push_back(option);
    }
    if (!leave_a_grave(guardians, matrix)) return std::nullopt;
    const Rating surcharge = guardians.size() > 1 ? 1 : 0;
    const std::vector<DigitSet> digits = matrix.open_digits();
    std::optional<Step> step = Guardians(matrix, digits, std::move(guardians)).deduce();
    if (!step) return step;
    step->reason.insert(0,
                        "every empty cell has two digits and every digit two places, and so solutions come in pairs, ");
    step->rating += surcharge;
    return step;
}

}  // namespace dlx::sudoku::hinting
