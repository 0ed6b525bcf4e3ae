#include "rules/stretches.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace dlx::sudoku::rules {
namespace {

/// On a larger grid the sets of digits with a sum are too many to list.
constexpr int largest_side_by_sets = 12;

/// A state is a phase, and how many digits have been summed. Those past the stretch come right after all marks.
struct States {
    [[nodiscard]] Value of(int phase, int length) const { return (phase - past_stretch + 2) * base + length; }
    [[nodiscard]] int phase(Value state) const { return static_cast<int>(state / base) - 2 + past_stretch; }
    [[nodiscard]] int length(Value state) const { return static_cast<int>(state % base); }

    Value base;
};

/// The marks of a line's cells and its last state, for each set of digits that has the sum.
std::vector<std::vector<Value>> marked_sets(Shape shape, int total, States states) {
    const int side = shape.side();
    std::vector<std::vector<Value>> sets;
    for (DigitSet summed = 0; summed < just(side + 1); summed += just(1)) {
        int sum = 0;
        for (int digit = 1; digit <= side; ++digit) sum += has_digit(summed, digit) ? shape.value(digit) : 0;
        if (sum != total) continue;
        std::vector<Value>& set = sets.emplace_back(1, states.of(past_stretch, std::popcount(summed)));
        for (int digit = 1; digit <= side; ++digit) set.push_back(has_digit(summed, digit) ? digit : side + digit);
    }
    return sets;
}

/// A state is a phase and the sum so far.
void accept_stretch(const Cells& line, const std::function<Reading(int, int)>& read, int total, GridModel& grid) {
    const int phases = grid.shape().side() + 2;
    const auto state_of = [&](int phase, int sum) { return sum * phases + (phase + phases) % phases; };
    const int end = state_of(past_stretch, total);
    const auto step = [&](int state, int /*place*/, int digit) -> std::optional<int> {
        if (state == end) return end;
        const Reading reading = read(state % phases, digit);
        const int sum = state / phases + (reading.is_summed ? digit : 0);
        if (sum > total || (reading.next_phase == past_stretch && sum < total)) return std::nullopt;
        return state_of(reading.next_phase, sum);
    };
    grid.accept(line, step, end);
}

}  // namespace

// Each cell gets a variable for the state after it, and a mark: its digit if that is summed. Any other digit is marked
// as the side more than itself where sets are listed, and as 0 where the marks are added up.
void sum_stretch(const Cells& line, const std::function<Reading(int, int)>& read, int total, GridModel& grid) {
    if (grid.is_conditional()) return accept_stretch(line, read, total, grid);
    Model& model = grid.model();
    const Shape shape = grid.shape();
    const int side = shape.side();
    const bool by_sets = side <= largest_side_by_sets;
    const States states{side + 1};
    const auto sets = by_sets ? marked_sets(shape, total, states) : std::vector<std::vector<Value>>();
    const int keeps_skipped = by_sets ? 1 : 0;
    const int shift = (1 - keeps_skipped) * shape.value(0);
    Value longest = states.of(past_stretch, 0);
    for (const std::vector<Value>& set : sets) longest = std::max(longest, set.front());

    Variables marks;
    Variable before = model.variable({states.of(0, 0)});
    for (const Cell cell : line) {
        std::vector<Value> rows, next_states, own_marks;
        for (const Value state : model.values(before)) {
            for (const Value digit : model.values(grid.digit_in(cell))) {
                const int phase = states.phase(state);
                const Reading reading =
                    phase == past_stretch ? Reading{phase, false} : read(phase, shape.value(static_cast<int>(digit)));
                const int length = states.length(state) + (by_sets && reading.is_summed ? 1 : 0);
                if (length > states.length(longest) || (cell == line.back() && reading.next_phase != past_stretch))
                    continue;
                next_states.push_back(states.of(reading.next_phase, length));
                own_marks.push_back(reading.is_summed ? digit + shift : keeps_skipped * (side + digit));
                rows.insert(rows.end(), {state, digit, next_states.back(), own_marks.back()});
            }
        }
        const Variable after = model.variable(std::move(next_states));
        marks.push_back(model.variable(std::move(own_marks)));
        model.table({std::exchange(before, after), grid.digit_in(cell), after, marks.back()}, std::move(rows));
    }
    if (!by_sets) return void(model.sum(marks, total));
    marks.push_back(before);
    model.one_set_of(marks, sets);
}

}  // namespace dlx::sudoku::rules
