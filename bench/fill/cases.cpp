#include "fill/cases.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "dlx/sudoku/fill.hpp"

namespace dlx::bench {
namespace {

using sudoku::Digit;
using sudoku::Grid;
using sudoku::Shape;

class HeldDigits {
public:
    explicit HeldDigits(Shape shape) : shape_(shape), is_held_(3 * shape.cell_count()) {}

    [[nodiscard]] int clashes(std::size_t cell, Digit digit) const {
        return std::ranges::count_if(slots(cell, digit), [&](std::size_t slot) { return is_held_[slot]; });
    }
    void add(std::size_t cell, Digit digit) {
        for (const std::size_t slot : slots(cell, digit)) is_held_[slot] = true;
    }

private:
    [[nodiscard]] std::array<std::size_t, 3> slots(std::size_t cell, Digit digit) const {
        const int side = shape_.side();
        const int row = cell / side;
        const int column = cell % side;
        return {shape_.cell(row, digit - 1), shape_.cell(side + column, digit - 1),
                shape_.cell(2 * side + shape_.box(row, column), digit - 1)};
    }

    Shape shape_;
    std::vector<bool> is_held_;
};

/// Written out, because `std::shuffle` differs between standard libraries.
template <class Number>
std::vector<Number> in_random_order(Number first, std::size_t count, std::mt19937_64& random) {
    std::vector<Number> numbers(count);
    std::iota(numbers.begin(), numbers.end(), first);
    for (; count > 1; --count) std::swap(numbers[count - 1], numbers[random() % count]);
    return numbers;
}

/// A grid from a formula would have structure that real ones lack, so the library fills an empty one. The cases then
/// give no hint of how it did so, as their digits are renamed and their cells drawn at random.
Grid perfect_grid(Shape shape, std::mt19937_64& random) {
    const std::vector<Digit> names = in_random_order<Digit>(1, shape.side(), random);
    for (std::uint64_t work = 100 * shape.cell_count();; work *= 2) {
        Grid grid = sudoku::fill(Grid(shape), {.seed = random(), .limits = {.work = work}}).grid;
        if (repeats(grid) != 0) continue;
        for (Digit& digit : grid.cells()) digit = names[digit - 1];
        return grid;
    }
}

/// Any digit that does not clash, or 0.
Digit legal_digit(std::size_t cell, int side, const HeldDigits& held, std::mt19937_64& random) {
    for (int attempt = 0; attempt < 20 * side; ++attempt) {
        if (const Digit digit = random() % side + 1; held.clashes(cell, digit) == 0) return digit;
    }
    return 0;
}

}  // namespace

Grid make_case(Family family, Shape shape, int percent_given, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    std::size_t wanted = shape.cell_count() * percent_given / 100;
    const Grid perfect = family == Family::planted && wanted > 0 ? perfect_grid(shape, random) : Grid();
    Grid givens(shape);
    HeldDigits held(shape);
    for (const std::size_t cell : in_random_order<std::size_t>(0, shape.cell_count(), random)) {
        if (wanted == 0) break;
        Digit& digit = givens.cells()[cell];
        if (family == Family::planted) digit = perfect.cells()[cell];
        if (family == Family::legal) digit = legal_digit(cell, shape.side(), held, random);
        if (family == Family::noisy) digit = random() % shape.side() + 1;
        if (digit == 0) continue;
        held.add(cell, digit);
        --wanted;
    }
    return givens;
}

std::size_t repeats(const Grid& grid) {
    HeldDigits held(grid.shape());
    std::size_t count = 0;
    for (std::size_t cell = 0; cell < grid.cells().size(); ++cell) {
        if (grid.cells()[cell] == 0) continue;
        count += held.clashes(cell, grid.cells()[cell]);
        held.add(cell, grid.cells()[cell]);
    }
    return count;
}

std::optional<std::size_t> judge(const Grid& givens, const Grid& answer) {
    const auto is_fine = [&](Digit given, Digit digit) {
        return digit >= 1 && digit <= givens.side() && (given == 0 || given == digit);
    };
    if (answer.shape() != givens.shape() || !std::ranges::equal(givens.cells(), answer.cells(), is_fine)) return {};
    return repeats(answer);
}

}  // namespace dlx::bench
