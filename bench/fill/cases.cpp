#include "fill/cases.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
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

/// The library completes a few legal givens, which keep it from any formula. The cases give no hint of how it did so,
/// as their digits are renamed and their cells drawn at random.
Grid random_grid(Shape shape, std::mt19937_64& random) {
    constexpr int percent_given = 5;
    for (std::uint64_t work = 3000 + 2 * shape.cell_count();; work += work / 2) {
        const Grid givens = make_case(Family::legal, shape, percent_given, random());
        Grid grid = sudoku::fill(givens, {.seed = random(), .limits = {.work = work}}).grid;
        if (repeats(grid) == 0) return grid;
    }
}

/// The lines of each band or stack stay together.
std::vector<int> line_order(int groups, int size, bool is_shuffled, std::mt19937_64& random) {
    std::vector<int> lines;
    for (const int group : in_random_order(0, groups, random)) {
        for (const int line : in_random_order(group * size, size, random)) lines.push_back(line);
    }
    if (!is_shuffled) std::ranges::sort(lines);
    return lines;
}

Grid perfect_grid(Family family, Shape shape, std::mt19937_64& random) {
    const int height = shape.box_height();
    const int width = shape.box_width();
    Grid grid = family == Family::planted ? random_grid(shape, random) : Grid(shape);
    if (family != Family::planted) {
        const std::vector<int> rows = line_order(width, height, family == Family::shuffled, random);
        const std::vector<int> columns = line_order(height, width, family == Family::shuffled, random);
        for (auto cell = grid.cells().begin(); const int row : rows) {
            for (const int column : columns)
                *cell++ = (row % height * width + row / height + column) % shape.side() + 1;
        }
    }
    const std::vector<Digit> names = in_random_order<Digit>(1, shape.side(), random);
    for (Digit& digit : grid.cells()) digit = names[digit - 1];
    return grid;
}

struct Spot {
    int row;
    int column;
    int box_side;
    /// These go from 0 to 1.
    double down;
    double across;
    double digit;

    [[nodiscard]] bool is_central() const { return std::hypot(down - 0.5, across - 0.5) < 0.3989; }
};

/// The chance that a cell is kept.
const std::map<std::string, double (*)(Spot)> patterns{
    {"checker", [](Spot at) -> double { return (at.row + at.column) % 2; }},
    {"thirds", [](Spot at) -> double { return (at.row + at.column) % 3 == 0; }},
    {"right", [](Spot at) { return at.across >= 0.35 ? 0.75 : 0; }},
    {"bottom", [](Spot at) { return at.down >= 0.35 ? 0.75 : 0; }},
    {"triangle", [](Spot at) -> double { return at.column < at.row; }},
    {"ramp", [](Spot at) { return 0.49 * (at.down + at.across); }},
    {"stripes", [](Spot at) -> double { return at.row % 2; }},
    {"blocks", [](Spot at) -> double { return (at.row / at.box_side + at.column / at.box_side) % 2; }},
    {"tiles", [](Spot at) -> double { return (at.row / 7 + at.column / 7) % 2; }},
    {"diagonals", [](Spot at) -> double { return (at.row + at.column) % at.box_side < at.box_side / 2; }},
    {"disc", [](Spot at) -> double { return at.is_central(); }},
    {"ring", [](Spot at) -> double { return !at.is_central(); }},
    {"digits", [](Spot at) -> double { return at.digit <= 0.5; }},
};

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
    const bool is_cut = family != Family::legal && family != Family::noisy;
    const Grid perfect = is_cut && wanted > 0 ? perfect_grid(family, shape, random) : Grid();
    Grid givens(shape);
    HeldDigits held(shape);
    for (const std::size_t cell : in_random_order<std::size_t>(0, shape.cell_count(), random)) {
        if (wanted == 0) break;
        Digit& digit = givens.cells()[cell];
        if (is_cut) digit = perfect.cells()[cell];
        if (family == Family::legal) digit = legal_digit(cell, shape.side(), held, random);
        if (family == Family::noisy) digit = random() % shape.side() + 1;
        if (digit == 0) continue;
        held.add(cell, digit);
        --wanted;
    }
    return givens;
}

Grid cut_to_pattern(Grid givens, const std::string& pattern, std::uint64_t seed) {
    const auto chance = patterns.at(pattern);
    std::mt19937_64 random(~seed);
    const double side = givens.side();
    for (int row = 0; row < givens.side(); ++row) {
        for (int column = 0; column < givens.side(); ++column) {
            Digit& digit = givens.at(row, column);
            const Spot spot{row, column, givens.shape().box_width(), row / side, column / side, digit / side};
            if (std::ldexp(random() >> 32, -32) >= chance(spot)) digit = 0;
        }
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
