#include "symmetry/orbital_branching.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "symmetry/labelling.hpp"

namespace dlx::detail {

std::optional<Vertex> item_with_fewest_orbits(const Graph& graph, Orbits& orbits, std::size_t orbits_to_beat) {
    std::optional<Vertex> best;
    std::pair<std::size_t, double> least{orbits_to_beat - 1, 0};
    std::vector<Vertex> met_at(graph.size(), graph.size());
    for (Vertex item = 0; item < graph.size(); ++item) {
        if (graph.kind(item) != VertexKind::exact_item()) continue;
        std::size_t count = 0;
        for (const Vertex option : graph.neighbours(item)) {
            count += std::exchange(met_at[orbits.least(option)], item) != item ? 1 : 0;
        }
        if (count > least.first) continue;
        double clashes = 0;
        for (const Vertex option : graph.neighbours(item)) {
            for (const Vertex other : graph.neighbours(option)) clashes += graph.neighbours(other).size();
        }
        if (const std::pair rank(count, -clashes / graph.neighbours(item).size()); rank < least) {
            least = rank;
            best = item;
        }
    }
    return best;
}

void drop_symmetric_branches(Root& root, const Budget& budget) {
    constexpr std::uint64_t most_work = 5'000'000, work_per_option = 2000;
    // With more options than this, a first refinement alone would take most of the work.
    constexpr std::size_t most_options = 20'000;
    if (root.residual.options.size() > most_options) return;
    ProblemGraph drawing(root.problem);
    Labelling labelling;
    std::uint64_t left = std::min(most_work, work_per_option * root.residual.options.size());
    for (; root.viable && left > 0 && !budget.expired(); left -= std::min(left, labelling.work())) {
        const Graph& graph = drawing.draw(root.residual, true);
        labelling.start(graph, Labelling::Wanted::group);
        labelling.advance(left);  // A part of the group serves too.
        if (labelling.generators().empty()) return;
        const std::vector<Option>& options = root.residual.options;
        Orbits orbits(options.size(), labelling.generators());
        const std::optional<Vertex> item = item_with_fewest_orbits(graph, orbits, options.size());
        if (!item) return;
        std::vector<bool> is_met(options.size());
        std::vector<Step> drops;
        for (const Vertex option : graph.neighbours(*item)) {
            if (is_met[orbits.least(option)]) drops.push_back(Step::drop(options[option]));
            is_met[orbits.least(option)] = true;
        }
        if (drops.empty()) return;
        Root reduced = root;
        // Without a solution there is nothing to keep, and the search will soon say so.
        if (!reduced.descend(drops)) return;
        root.residual = std::move(reduced.residual);
        root.chosen = std::move(reduced.chosen);
    }
}

}  // namespace dlx::detail
