#pragma once

#include <span>
#include <vector>

#include "common/budget.hpp"
#include "dlx/symmetry.hpp"
#include "symmetry/graph.hpp"

namespace dlx::detail {

/// The symmetries of a problem. Throws `Budget::Expired`, and leaves those that it had found in `result`.
void find_group(const Problem& problem, const Settings& settings, Budget& budget, GroupResult& result);

/// Finds the images of the options under permutations of items and colours.
class OptionImages {
public:
    explicit OptionImages(const Problem& problem);

    /// Fills in what a symmetry leaves out. Throws `Error` unless it keeps the problem, but perhaps for the costs.
    [[nodiscard]] Symmetry complete(Symmetry symmetry) const;

private:
    using Uses = std::vector<std::uint64_t>;

    [[nodiscard]] Uses image_of(Option option, const Symmetry& symmetry) const;
    [[nodiscard]] Symmetry with_all_images(Symmetry symmetry) const;

    const Problem& problem_;
    std::size_t colours_ = 1;
    std::vector<Uses> uses_;      // By option, in ascending order.
    std::vector<Option> sorted_;  // By those, and then by cost.
};

/// Throws `Error` unless a complete symmetry keeps the costs, the forced options and the forbidden ones.
void check_restrictions(const Problem& problem, const Settings& settings, const Symmetry& symmetry);

/// A complete symmetry on the options, and on those and then the items, as `ProblemGraph::draw_whole` numbers them.
Permutation on_options(const Symmetry& symmetry);
Permutation on_options_and_items(const Symmetry& symmetry);

/// `invariant_problem` for generators on options and items.
InvariantProblem problem_of_orbits(const Problem& problem, std::span<const Permutation> generators,
                                   std::span<const Option> forced = {}, std::span<const Option> forbidden = {});

}  // namespace dlx::detail
