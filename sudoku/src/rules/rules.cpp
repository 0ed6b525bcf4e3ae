#include "dlx/sudoku/rules.hpp"

#include <algorithm>
#include <vector>

#include "grid/checks.hpp"
#include "rules/kinds.hpp"
#include "rules/rulebook.hpp"

namespace dlx::sudoku {
namespace {

std::string place(std::size_t cell, int side) {
    return "row " + std::to_string(cell / side + 1) + ", column " + std::to_string(cell % side + 1);
}

Clash clash_with(const Grid& grid, const Houses& houses, int house, std::size_t second) {
    const Digit digit = grid.cells()[second];
    std::size_t first = 0;
    while (grid.cells()[first] != digit || std::ranges::count(houses.of(first), house) == 0) ++first;
    return {first, second,
            "digit " + std::to_string(grid.shape().value(digit)) + " is twice in a " + std::string(houses.kind(house)) +
                ": at " + place(first, grid.side()) + " and at " + place(second, grid.side())};
}

}  // namespace

std::optional<Clash> find_clash(const Grid& grid, const Variant& variant) {
    return find_clash(CheckedPuzzle(grid, variant));
}

std::optional<Clash> find_clash(const CheckedPuzzle& puzzle) {
    const Grid& grid = puzzle.grid();
    const Houses& houses = puzzle.houses();
    std::vector<bool> held(houses.slot_count());
    for (std::size_t cell = 0; cell < grid.cells().size(); ++cell) {
        const Digit digit = grid.cells()[cell];
        if (digit == 0) continue;
        for (const int house : houses.of(cell)) {
            if (held[houses.slot(house, digit)]) return clash_with(grid, houses, house, cell);
            held[houses.slot(house, digit)] = true;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> find_broken_rule(const Grid& grid, const Variant& variant) {
    const CheckedPuzzle full(grid, variant);
    if (!full.rules().empty() && grid.empty_count() != 0) throw Error("rules are checked on a full grid");
    return find_broken_rule(full);
}

std::optional<std::size_t> find_broken_rule(const CheckedPuzzle& full) {
    for (std::size_t at = 0; at < full.rules().size(); ++at) {
        const Rule& rule = full.rules()[at];
        if (!rules::kind_of(rule).holds(rule, full.board(), full.grid())) return at;
    }
    return std::nullopt;
}

std::optional<std::string> find_mismatch(const Grid& puzzle, const Grid& answer, const Variant& variant) {
    check_digits(puzzle);
    check_digits(answer);
    const int side = puzzle.side();
    if (answer.side() != side) {
        return "the answer has " + std::to_string(answer.side()) + " rows, not " + std::to_string(side);
    }
    const auto written = [&](Digit digit) { return std::to_string(puzzle.shape().value(digit)); };
    for (std::size_t cell = 0; cell < puzzle.cells().size(); ++cell) {
        const Digit given = puzzle.cells()[cell];
        const Digit digit = answer.cells()[cell];
        if (digit == 0 && !puzzle.shape().is_hole(cell)) return place(cell, side) + " is empty";
        if (given == 0 || given == digit) continue;
        return place(cell, side) + " holds " + written(digit) + ", but " + written(given) + " was given";
    }
    check_placements(variant.eliminated, puzzle.shape());
    for (const auto [cell, digit] : variant.eliminated) {
        if (answer.cells()[cell] != digit) continue;
        return place(cell, side) + " holds " + written(digit) + ", which is not among its candidates";
    }
    return std::nullopt;
}

}  // namespace dlx::sudoku
