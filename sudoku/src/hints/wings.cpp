#include "hints/wings.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "hints/almost_locked.hpp"
#include "hints/wording.hpp"

namespace dlx::sudoku::hinting {
namespace {

bool sees_its_digit_in(const AlmostLockedSet& set, Option option, const Matrix& matrix) {
    return std::ranges::all_of(set.cells, [&](Cell cell) {
        const Option other = matrix.option_of({cell, static_cast<Digit>(matrix.digit_of(option))});
        return !matrix.is_live(other) || matrix.are_rivals(option, other);
    });
}

/// Solvers tell a wing of three cells from its pivot, which sees the other two. False if it has none.
bool tell_from_pivot(const AlmostLockedSet& set, Option x, Option z, const Matrix& matrix, Step& step) {
    const int y = std::countr_zero(set.digits & ~just(matrix.digit_of(x)) & ~just(matrix.digit_of(z)));
    const std::vector<Option> xs = set.places_of(matrix.digit_of(x), matrix), ys = set.places_of(y, matrix);
    if (set.cells.size() != 2 || xs.size() != 1 || ys.size() != 2) return false;
    const Cell pivot = matrix.cell_of(xs.front());
    const std::size_t own = matrix.cell_of(ys.front()) == pivot ? 0 : 1;
    const Words words(matrix);
    const auto pincer = [&](Option from, Option to) {
        step.links.push_back({from, to, false});
        return "if it is " + words.digit(matrix.digit_of(from)) + ", then " + words.cell(matrix.cell_of(to)) + " is " +
               words.digit(matrix.digit_of(z));
    };
    step.reason = "the pivot " + words.one_of(matrix.live_options(Item{pivot})) + "; " + pincer(xs.front(), x);
    step.reason += "; " + pincer(ys[own], ys[1 - own]);
    return true;
}

/// `x` and `z` are the options of the cell outside the set.
std::optional<Step> wing_of(const AlmostLockedSet& set, Option x, Option z, const Matrix& matrix) {
    if (!sees_its_digit_in(set, x, matrix)) return std::nullopt;
    std::vector<Option> ends = set.places_of(matrix.digit_of(z), matrix);
    ends.push_back(z);
    Step step{{.removed = matrix.common_rivals(ends)}};
    // If the cell sees every Z too, then the set loses X or Z, and so takes each of its other digits.
    const DigitSet others = set.digits & ~just(matrix.digit_of(x)) & ~just(matrix.digit_of(z));
    const bool is_ring = step.pattern.removed.empty() && sees_its_digit_in(set, z, matrix);
    for (int digit = 1; is_ring && digit <= matrix.digit_count() && step.pattern.removed.empty(); ++digit) {
        if (!has_digit(others, digit)) continue;
        ends = set.places_of(digit, matrix);
        step.pattern.removed = matrix.common_rivals(ends);
    }
    if (step.pattern.removed.empty()) return std::nullopt;

    const Words words(matrix);
    const Cell cell = matrix.cell_of(x);
    for (const Cell member : set.cells) step.pattern.bases.push_back(Item{member});
    step.pattern.bases.push_back(Item{cell});
    if (is_ring || !tell_from_pivot(set, x, z, matrix, step)) {
        for (const Option rival : set.places_of(matrix.digit_of(x), matrix)) step.links.push_back({x, rival, false});
        const auto take_without = [&](Option lost) { return words.digits(set.digits & ~just(matrix.digit_of(lost))); };
        step.reason = words.one_of({x, z}) + "; if it is " + words.digit(matrix.digit_of(x)) + ", then " +
                      words.cells(set.cells) + " take " + take_without(x) +
                      (is_ring ? ", and otherwise " + take_without(z) : "");
    }
    step.reason += "; either way " + words.one_of(ends);
    return step;
}

}  // namespace

std::optional<Step> find_wing(const Matrix& matrix, std::size_t size, int most_digits) {
    std::vector<DigitSet> digits = matrix.open_digits();
    Cells bivalue;
    for (Cell cell = 0; cell < digits.size(); ++cell) {
        if (std::popcount(digits[cell]) == 2) bivalue.push_back(cell);
        if (std::popcount(digits[cell]) > most_digits) digits[cell] = 0;
    }
    std::optional<Step> step;
    const auto has_wing = [&](const AlmostLockedSet& set) {
        return std::ranges::any_of(bivalue, [&](Cell cell) {
            if ((digits[cell] & ~set.digits) != 0 || std::ranges::count(set.cells, cell) != 0) return false;
            const std::vector<Option> pair = matrix.live_options(Item{cell});
            step = wing_of(set, pair[0], pair[1], matrix);
            if (!step) step = wing_of(set, pair[1], pair[0], matrix);
            return step.has_value();
        });
    };
    AlmostLockedSet set;
    for (const Group& group : matrix.groups()) {
        if (bivalue.empty() || any_almost_locked_set(group.cells, digits, size - 1, set, has_wing)) break;
    }
    return step;
}

}  // namespace dlx::sudoku::hinting
