#include "fill/exact.hpp"

#include <algorithm>

#include "dlx/search.hpp"
#include "encoding/encode.hpp"
#include "fill/beliefs.hpp"

namespace dlx::sudoku::filling {
namespace {

/// What setting up an option, and searching a node, are worth in moves of a local search.
constexpr int moves_per_option = 12;
constexpr int moves_per_node = 50;

/// Backtracking is worth a try on a small grid, and belief propagation where a cell has few candidates.
constexpr double few_options = 5'000;
constexpr double most_options = 2'000'000;
constexpr double few_candidates = 7;

/// Local search is the better bet, so backtracking gets only this part of the budget, beyond setting up.
constexpr double search_part = 0.08;
constexpr double beliefs_part = 0.6;

/// If a house lacks a digit, then so does a parallel one, or else the whole grid is short of it.
constexpr std::size_t least_imperfect_penalty = 2;

/// From a sample of the empty cells.
double mean_candidates(const Grid& givens, const Lacking& lacking, Random& random) {
    constexpr int samples = 100;
    const std::span cells = givens.cells();
    int candidates = 0;
    for (int sample = 0; sample < samples; ++sample) {
        auto cell = std::find(cells.begin() + random.below(cells.size()), cells.end(), 0);
        if (cell == cells.end()) cell = std::ranges::find(cells, 0);
        const int index = cell - cells.begin();
        const int side = givens.side();
        const CellHouses houses{index / side, side + index % side,
                                2 * side + givens.shape().box(index / side, index % side)};
        lacking.for_each_candidate(houses, [&](Digit) { ++candidates; });
    }
    return static_cast<double>(candidates) / samples;
}

}  // namespace

Finding seek_perfect(const Grid& givens, const Lacking& lacking, const Budget& budget, Random& random) {
    const std::size_t empty = givens.empty_count();
    if (lacking.repeats() > 0 || empty == 0 || empty > most_options) return {};
    const double candidates = mean_candidates(givens, lacking, random);
    const double options = candidates * empty;
    if (options > most_options) return {};
    if (options > few_options)
        return {.grid = candidates <= few_candidates ? believe(givens, budget.part(beliefs_part)) : std::nullopt};
    const double setting_up = options * moves_per_option;
    if (setting_up >= moves_left(budget) / 2) return {};
    const Budget attempt = budget.part(search_part + 1.5 * setting_up / moves_left(budget));

    const std::optional<Encoding> encoding = encode({Rulebook(givens.shape()), givens}, {}, budget);
    if (!encoding) return {};
    budget.charge(setting_up / 2);
    const FirstResult result =
        first(encoding->problem(), {.seed = random.next(), .limits = limits_in_nodes(attempt, moves_per_node)});
    budget.charge(result.statistics.nodes * moves_per_node);
    if (result.status == Status::no_solution) return {.bound = least_imperfect_penalty};
    if (result.status == Status::stopped) return {};
    return {.grid = encoding->decode(result.solution)};
}

Finding seek_optimum(const Grid& givens, std::size_t to_beat, const std::optional<Budget>& budget, unsigned threads) {
    const Encoding encoding(givens, {.relaxed = true});
    // Each node has an LP to solve.
    const std::uint64_t node_moves = moves_per_node + encoding.problem().option_count() / 8;
    // The cost of a cover is its whole penalty, since every digit that a house lacks has an item.
    // Naming an engine leaves out the general local searches, which would spend the time on catching up with the swaps.
    const Limits limits = budget ? limits_in_nodes(*budget, node_moves) : Limits{};
    const PartialResult result = partial(encoding.problem(), {.waivers = encoding.waivers(), .better_than = to_beat},
                                         {.engine = Engine::links, .threads = threads, .limits = limits});
    if (budget) budget->charge(result.statistics.nodes * node_moves);
    Finding finding{.bound = to_beat};
    if (result.status != Status::no_solution) finding.bound = std::clamp<Cost>(result.bound, 0, to_beat);
    if (result.choice) finding.grid = encoding.decode(result.choice->options);
    return finding;
}

}  // namespace dlx::sudoku::filling
