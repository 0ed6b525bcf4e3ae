// Kramer and Mesner's problem of orbits.

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/residual.hpp"
#include "search/root.hpp"
#include "symmetry/generators.hpp"
#include "symmetry/orbits.hpp"

namespace dlx {
namespace detail {
namespace {

// A solution that the group keeps treats the items of an orbit alike, so the least of each speaks for it.
class OrbitProblemBuilder {
public:
    OrbitProblemBuilder(const Problem& problem, Orbits& orbits) : problem_(problem), kept_(problem.item_count()) {
        for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
            const auto vertex = static_cast<Vertex>(problem.option_count() + item);
            if (orbits.least(vertex) != vertex) continue;
            kept_[item] = problem.is_primary(Item{item}) ? made_.problem.add_primary(problem.multiplicity(Item{item}))
                                                         : made_.problem.add_secondary();
        }
        made_.problem.set_cost_decimals(problem.cost_decimals());
    }

    void add(std::vector<Option> orbit, bool is_forced, bool is_forbidden) {
        const Item wanted = is_forced ? made_.problem.add_primary() : Item{};
        if (is_forbidden || !is_choosable(problem_, orbit.front()) || !stack_uses(orbit)) return;
        if (is_forced) layers_.front().emplace_back(wanted);
        // An option holds an item only once. So each further layer is an option too, and one that clashes with all of
        // them makes a solution take all or none.
        std::vector<Use> instead;
        for (std::size_t layer = 0; layers_.size() > 1 && layer < layers_.size(); ++layer) {
            layers_[layer].push_back(instead.emplace_back(made_.problem.add_primary()));
        }
        Cost cost = 0;
        for (const Option option : orbit) cost += problem_.cost(option);
        for (const std::vector<Use>& uses : layers_) {
            made_.problem.add_option(uses, std::exchange(cost, 0));
            made_.orbits.push_back(std::exchange(orbit, {}));
        }
        if (instead.empty()) return;
        made_.problem.add_option(instead);
        made_.orbits.emplace_back();
    }

    InvariantProblem finish() { return std::move(made_); }

private:
    // Puts the nth use of each item into the nth layer. False if the orbit's options clash.
    bool stack_uses(std::span<const Option> orbit) {
        uses_.clear();
        for (const Option option : orbit) {
            for (const Use use : problem_.uses(option)) {
                if (kept_[index(use.item)]) uses_.push_back(use);
            }
        }
        std::ranges::sort(uses_, {}, &Use::item);
        layers_.assign(1, {});
        std::size_t layer = 0;
        for (std::size_t at = 0; at < uses_.size(); ++at) {
            const auto [item, colour] = uses_[at];
            if (at > 0 && colour != Colour::none && uses_[at - 1] == uses_[at]) continue;
            layer = at > 0 && uses_[at - 1].item == item ? layer + 1 : 0;
            if (layer >= problem_.multiplicity(item).high) return false;
            layers_.resize(std::max(layers_.size(), layer + 1));
            layers_[layer].emplace_back(
                *kept_[index(item)], colour == Colour::none ? colour : made_.problem.add_colour(problem_.name(colour)));
        }
        return true;
    }

    const Problem& problem_;
    std::vector<std::optional<Item>> kept_;
    InvariantProblem made_;
    std::vector<Use> uses_;
    std::vector<std::vector<Use>> layers_;
};

}  // namespace

InvariantProblem problem_of_orbits(const Problem& problem, std::span<const Permutation> generators,
                                   std::span<const Option> forced, std::span<const Option> forbidden) {
    const std::size_t options = problem.option_count();
    Orbits orbits(options + problem.item_count(), generators);
    std::vector<std::vector<Option>> members(options);
    for (std::uint32_t option = 0; option < options; ++option) members[orbits.least(option)].push_back(Option{option});
    std::vector<bool> is_forced(options), is_forbidden(options);
    for (const Option option : forced) is_forced[orbits.least(index(option))] = true;
    for (const Option option : forbidden) is_forbidden[orbits.least(index(option))] = true;
    OrbitProblemBuilder builder(problem, orbits);
    for (std::size_t least = 0; least < options; ++least) {
        if (!members[least].empty()) builder.add(std::move(members[least]), is_forced[least], is_forbidden[least]);
    }
    return builder.finish();
}

}  // namespace detail

Solution InvariantProblem::expand(std::span<const Option> solution) const {
    Solution whole;
    for (const Option option : solution) {
        whole.insert(whole.end(), orbits[index(option)].begin(), orbits[index(option)].end());
    }
    std::ranges::sort(whole);
    return whole;
}

InvariantProblem invariant_problem(const Problem& problem, std::span<const Symmetry> generators,
                                   const Settings& settings) {
    detail::check_options(problem, settings.forced);
    detail::check_options(problem, settings.forbidden);
    const detail::OptionImages images(problem);
    std::vector<detail::Permutation> permutations;
    for (const Symmetry& symmetry : generators) {
        permutations.push_back(detail::on_options_and_items(images.complete(symmetry)));
    }
    return detail::problem_of_orbits(problem, permutations, settings.forced, settings.forbidden);
}

}  // namespace dlx
