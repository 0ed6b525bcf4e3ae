#include "dlx/sudoku/candidates.hpp"

#include <algorithm>
#include <utility>

#include "dlx/few.hpp"
#include "dlx/viable.hpp"
#include "encoding/encode.hpp"

namespace dlx::sudoku {
namespace {

/// A puzzle with rules seldom has as many solutions, and then one search that lists them beats one for each candidate.
constexpr std::size_t most_solutions_listed = 8;

OptionsResult viable_placements(const Encoding& encoding, bool has_rules, const Settings& settings,
                                const Budget& budget) {
    if (has_rules) {
        const FewResult listed = few(encoding.problem(), most_solutions_listed, budget.limit(settings));
        budget.charge(listed.statistics);
        if (listed.status != Status::stopped && listed.solutions.size() < most_solutions_listed) {
            OptionsResult result{listed.status, {}, {}, {}};
            for (const Solution& one : listed.solutions)
                result.options.insert(result.options.end(), one.begin(), one.end());
            return result;
        }
    }
    std::vector<Option> placements;
    for (std::uint32_t option = 0; option < encoding.placement_count(); ++option) placements.push_back(Option{option});
    OptionsResult result = viable_among(encoding.problem(), placements, budget.limit(settings));
    budget.charge(result.statistics);
    return result;
}

/// The givens, and for the empty cells every digit or none.
std::vector<Placement> givens_of(const Grid& puzzle, bool with_every_digit) {
    std::vector<Placement> placements;
    for (std::uint32_t cell = 0; cell < puzzle.cells().size(); ++cell) {
        const Digit given = puzzle.cells()[cell];
        if (given != 0) placements.push_back({cell, given});
        if (given != 0 || !with_every_digit) continue;
        for (Digit digit = 1, last = puzzle.side(); digit <= last; ++digit) placements.push_back({cell, digit});
    }
    return placements;
}

}  // namespace

CandidatesResult candidates(const Grid& givens, const Variant& variant, const Settings& settings) {
    const Settings heeded{.engine = settings.engine, .seed = settings.seed, .limits = settings.limits};
    const Budget budget(heeded);
    const CheckedPuzzle puzzle(givens, variant);
    if (find_clash(puzzle)) return {};
    const std::optional<Encoding> encoding = encode(puzzle, heeded, budget);
    if (!encoding) return {Status::stopped, givens_of(givens, true), budget.statistics()};

    OptionsResult found = viable_placements(*encoding, !puzzle.rules().empty(), heeded, budget);
    if (found.status == Status::no_solution) return {found.status, {}, budget.statistics()};
    found.options.insert(found.options.end(), found.undecided.begin(), found.undecided.end());
    std::vector<Placement> placements = givens_of(givens, false);
    for (const Option option : found.options) {
        if (index(option) < encoding->placement_count()) placements.push_back(encoding->placement(option));
    }
    std::ranges::sort(placements, {}, [](Placement one) { return std::pair(one.cell, one.digit); });
    placements.erase(std::unique(placements.begin(), placements.end()), placements.end());
    return {found.status, std::move(placements), budget.statistics()};
}

}  // namespace dlx::sudoku
