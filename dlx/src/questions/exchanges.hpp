#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "search/root.hpp"

namespace dlx::detail {

/// Calls `visit(out, in)` for some of the `candidates` that can take the place of one option of a solution below the
/// root. It takes one pass over the solution and the candidates.
template <class Visit>
void for_each_exchange(const Root& root, std::span<const Option> solution, std::span<const Option> candidates,
                       Visit visit) {
    struct Holding {
        std::uint32_t times = 0;
        Colour colour = Colour::none;
        Option holder{};
    };
    const Problem& problem = root.problem;
    std::vector<Holding> held(problem.item_count());
    for (const Option option : solution) {
        for (const auto [item, colour] : problem.uses(option))
            held[index(item)] = {held[index(item)].times + 1, colour, option};
    }
    const auto is_free = [&](Option option) { return std::ranges::binary_search(root.residual.options, option); };
    const auto has_room = [&](Use use) {
        const Holding& holding = held[index(use.item)];
        return holding.times < problem.multiplicity(use.item).high ||
               (use.colour != Colour::none && use.colour == holding.colour);
    };
    const auto is_met = [&](Use use) { return held[index(use.item)].times >= problem.multiplicity(use.item).low; };
    const auto shift = [&](Option option, int change) {
        for (const Use use : problem.uses(option)) held[index(use.item)].times += change;
    };
    for (const Option in : candidates) {
        const auto blocked = std::ranges::find_if_not(problem.uses(in), has_room);
        if (blocked == problem.uses(in).end() || held[index(blocked->item)].times == 0) continue;
        const Option out = held[index(blocked->item)].holder;
        // A much longer option would make the pass quadratic, and seldom fits.
        if (problem.uses(out).size() > 4 * problem.uses(in).size()) continue;
        if (!is_free(in) || !is_free(out) || std::ranges::binary_search(solution, in)) continue;
        shift(out, -1);
        const bool fits = std::ranges::all_of(problem.uses(in), has_room);
        shift(in, 1);
        if (fits && std::ranges::all_of(problem.uses(out), is_met)) visit(out, in);
        shift(in, -1);
        shift(out, 1);
    }
}

}  // namespace dlx::detail
