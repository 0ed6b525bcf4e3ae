#include "dlx/sudoku/candidates.hpp"

#include <algorithm>
#include <utility>

#include "dlx/viable.hpp"
#include "encoding/encode.hpp"

namespace dlx::sudoku {
namespace {

/// The givens, and for the empty cells every digit or none.
std::vector<Placement> givens_of(const Grid& puzzle, bool with_every_digit) {
    std::vector<Placement> placements;
    for (std::uint32_t cell = 0; cell < puzzle.cells().size(); ++cell) {
        const Digit given = puzzle.cells()[cell];
        if (given != 0) placements.push_back({cell, given});
        if (given != 0 || !with_every_digit || puzzle.shape().is_hole(cell)) continue;
        for (Digit digit = 1, last = puzzle.shape().digit_count(); digit <= last; ++digit)
            placements.push_back({cell, digit});
    }
    return placements;
}

/// These two add the placements that are not ruled out.
Status add_viable(const Model& model, std::size_t cells, const Settings& settings, const Budget& budget,
                  std::vector<Placement>& placements) {
    const ValuesResult found = viable(model, budget.limit(settings));
    budget.charge(found.statistics);
    for (std::uint32_t cell = 0; cell < cells; ++cell) {
        for (const auto* digits : {&found.values[cell], &found.undecided[cell]}) {
            for (const Value digit : *digits) placements.push_back({cell, static_cast<Digit>(digit)});
        }
    }
    return found.status;
}

Status add_viable(const Encoding& encoding, const Settings& settings, const Budget& budget,
                  std::vector<Placement>& placements) {
    std::vector<Option> asked;
    for (std::uint32_t option = 0; option < encoding.placement_count(); ++option) asked.push_back(Option{option});
    const OptionsResult found = viable_among(encoding.problem(), asked, budget.limit(settings));
    budget.charge(found.statistics);
    for (const auto* options : {&found.options, &found.undecided}) {
        for (const Option option : *options) placements.push_back(encoding.placement(option));
    }
    return found.status;
}

}  // namespace

CandidatesResult candidates(const Grid& givens, const Variant& variant, const Settings& settings) {
    const Settings heeded{.engine = settings.engine, .seed = settings.seed, .limits = settings.limits};
    const Budget budget(heeded);
    const CheckedPuzzle puzzle(givens, variant);
    if (find_clash(puzzle)) return {};
    const bool has_rules = !puzzle.rules().empty();
    const std::optional<Model> model = has_rules ? model_of(puzzle, budget) : std::nullopt;
    const std::optional<Encoding> encoding = has_rules ? std::nullopt : encode(puzzle, heeded, budget);
    if (!model && !encoding) return {Status::stopped, givens_of(givens, true), budget.statistics()};

    std::vector<Placement> placements = givens_of(givens, false);
    const Status status = model ? add_viable(*model, givens.cells().size(), heeded, budget, placements)
                                : add_viable(*encoding, heeded, budget, placements);
    if (status == Status::no_solution) return {status, {}, budget.statistics()};
    std::erase_if(placements, [](Placement one) { return one.digit == 0; });
    std::ranges::sort(placements, {}, [](Placement one) { return std::pair(one.cell, one.digit); });
    placements.erase(std::unique(placements.begin(), placements.end()), placements.end());
    return {status, std::move(placements), budget.statistics()};
}

}  // namespace dlx::sudoku
