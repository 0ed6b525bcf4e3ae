#include "completion.hpp"

#include "dlx/sudoku/encoding.hpp"
#include "dlx/sudoku/fill.hpp"
#include "holdings.hpp"

namespace dlx::sudoku {
namespace {

/// Turns are measured in nodes of the exact search. These give local search about two thirds of the time.
constexpr std::uint64_t first_turn = 2000;
constexpr std::uint64_t moves_per_node = 40;
/// Setting up this many options takes about as long as a node.
constexpr std::uint64_t options_per_node = 8;
constexpr std::uint64_t short_count = 20'000;

SolveResult exact_turn(const Grid& puzzle, const Encoding& encoding, std::uint64_t nodes, Allowance& allowance) {
    const FirstResult found = first(encoding.problem(), allowance.next(nodes));
    allowance.spend(found.statistics);
    SolveResult result{found.status, {}, {}};
    if (found.status == Status::solved) encoding.place(found.solution, result.solution.emplace(puzzle));
    return result;
}

SolveResult local_turn(const Grid& puzzle, std::uint64_t nodes, Allowance& allowance) {
    const Settings left = allowance.next(nodes);
    FillSettings settings{left.limits, left.threads, left.seed + nodes};
    settings.limits.work = left.limits.work.value_or(nodes) * moves_per_node;
    FillResult filled = fill(puzzle, settings);
    allowance.spend({.nodes = filled.work / moves_per_node + 1});
    if (filled.penalty.total() == 0) return {Status::solved, std::move(filled.grid), {}};
    return {filled.bound > 0 ? Status::no_solution : Status::stopped, {}, {}};
}

}  // namespace

SolveResult complete_exactly(const Grid& puzzle, const Variant& variant, Allowance& allowance) {
    return exact_turn(puzzle, Encoding(puzzle, {.variant = variant}), unlimited_work, allowance);
}

SolveResult complete_by_turns(const Grid& puzzle, Allowance& allowance) {
    const Variant plain;
    const Houses houses(puzzle.shape(), plain);
    const std::size_t options = Holdings(puzzle, houses).candidate_count(max_placements);
    const auto is_over = [&](const SolveResult& result) {
        return result.status != Status::stopped || allowance.is_spent();
    };
    std::optional<Encoding> encoding;
    for (std::uint64_t nodes = first_turn + puzzle.cells().size();; nodes *= 2) {
        if (options <= std::min<std::uint64_t>(max_placements, nodes * options_per_node)) {
            if (!encoding) encoding.emplace(puzzle);
            if (SolveResult result = exact_turn(puzzle, *encoding, nodes, allowance); is_over(result)) return result;
        }
        if (SolveResult result = local_turn(puzzle, nodes, allowance); is_over(result)) return result;
    }
}

CountResult count_exactly(const Grid& puzzle, std::optional<std::uint64_t> most, const Variant& variant,
                          Allowance& allowance, std::uint64_t nodes) {
    const Encoding encoding(puzzle, {.variant = variant});
    const Settings settings = allowance.next(nodes);
    std::uint64_t seen = 0;
    const auto tally = [&](std::span<const Option>) { return ++seen == most ? Next::stop : Next::more; };
    CountResult result =
        most ? for_each(encoding.problem(), tally, settings) : dlx::count(encoding.problem(), settings);
    allowance.spend(result.statistics);
    return result;
}

CountResult count_near_first(const Grid& puzzle, std::uint64_t most, Allowance& allowance) {
    CountResult best = count_exactly(puzzle, most, {}, allowance, short_count);
    if (best.status != Status::stopped || allowance.is_spent()) return best;
    const SolveResult found = complete_by_turns(puzzle, allowance);
    if (!found.solution) return {found.status, best.count, {}};

    // Only the cells of the lowest digits are left open, a few more each time, until all are.
    for (int open_digits = 2;; open_digits += 1 + open_digits / 8) {
        Grid near = puzzle;
        for (std::size_t cell = 0; cell < near.cells().size(); ++cell) {
            if (const Digit digit = found.solution->cells()[cell]; digit > open_digits) near.cells()[cell] = digit;
        }
        const bool is_whole = open_digits >= puzzle.side();
        CountResult result = count_exactly(near, most, {}, allowance, is_whole ? unlimited_work : short_count);
        if (result.count == most || (is_whole && result.status != Status::stopped)) return result;
        best.count = std::max({best.count, result.count, Count(1)});
        if (is_whole || allowance.is_spent()) return best;
    }
}

}  // namespace dlx::sudoku
