#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "techniques/relaxation/cuts.hpp"

namespace dlx::detail::lp {
namespace {

class CliqueFinder {
public:
    CliqueFinder(const Formulation& formulation, std::span<const double> values)
        : formulation_(formulation), values_(values), marks_(formulation.program.column_count()) {}

    /// Grows a clique from one column, always by the candidate of the greatest value. It is empty if it is no cut.
    std::vector<Variable> grow(Variable seed) {
        constexpr double least_violation = 0.02, no_value = 1e-6;
        std::vector<Variable> clique{seed}, candidates;
        for_each_rival(seed, [&](Variable rival) {
            if (rival != seed && !formulation_.program.bounds[rival].is_fixed()) candidates.push_back(rival);
        });
        double total = values_[seed];
        while (!candidates.empty()) {
            const auto next = std::ranges::max_element(candidates, {}, [&](Variable one) { return values_[one]; });
            if (values_[*next] < no_value && total < 1 + least_violation) break;
            total += values_[*next];
            const Variable member = clique.emplace_back(*next);
            for_each_rival(member, [](Variable /*rival*/) {});
            work += 2 * candidates.size();
            std::erase_if(candidates, [&](Variable other) { return marks_[other] != mark_ || other == member; });
        }
        if (total < 1 + least_violation) clique.clear();
        return clique;
    }

    Ticks work = 0;

private:
    /// Also marks them.
    template <class Visit>
    void for_each_rival(Variable column, Visit visit) {
        ++mark_;
        for (const std::uint32_t group : formulation_.groups_of[column]) {
            for (const Variable rival : formulation_.groups[group]) {
                if (std::exchange(marks_[rival], mark_) != mark_) visit(rival);
            }
            work += 2 * formulation_.groups[group].size();
        }
    }

    const Formulation& formulation_;
    std::span<const double> values_;
    std::vector<std::uint64_t> marks_;
    std::uint64_t mark_ = 0;
};

}  // namespace

void add_clique_cuts(const Formulation& formulation, std::span<const double> values, Cuts& cuts) {
    constexpr double least_seed = 0.02;
    constexpr Ticks work_per_entry = 500;
    const Program& program = formulation.program;
    CliqueFinder finder(formulation, values);
    std::vector<bool> is_cut(program.column_count());
    for (Variable seed = 0; seed < is_cut.size() && finder.work < work_per_entry * program.columns.entry_count();
         ++seed) {
        if (is_cut[seed] || values[seed] < least_seed || values[seed] > 1 - least_seed) continue;
        std::vector<Variable> clique = finder.grow(seed);
        if (clique.empty()) continue;
        std::ranges::sort(clique);
        Row& row = cuts.rows.emplace_back(Row{{}, {-1, 0}});
        for (const Variable member : clique) {
            row.terms.push_back({member, -1});
            is_cut[member] = true;
        }
    }
    cuts.work += finder.work;
}

}  // namespace dlx::detail::lp
