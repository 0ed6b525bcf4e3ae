#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "dlx/symmetry.hpp"
#include "dlx/technique.hpp"
#include "engine/tuning.hpp"
#include "symmetry/group.hpp"

namespace dlx::detail {

/// Kramer and Mesner's method: draws small cyclic subgroups, and looks for a solution that is a union of the orbits of
/// one of them.
class InvariantSearch final : public Technique {
public:
    /// The generators act on the options and then the items. The problem and the tuning must outlive it.
    InvariantSearch(const Problem& problem, std::span<const Permutation> generators, std::uint64_t seed,
                    const Tuning& tuning);

    Outcome advance(Ticks ticks) override;

private:
    /// How many cycles of each length an element has. Elements that agree in it mostly give isomorphic problems.
    using CycleType = std::map<std::uint32_t, std::uint32_t>;
    struct Subgroup {
        Permutation generator;  // Empty once it is refuted.
        double handicap = 0;
        double spent = 0;
    };

    void draw_subgroups();
    /// False if every known subgroup is refuted.
    bool begin_run();

    const Problem& problem_;
    const Tuning& tuning_;
    RandomElements elements_;
    std::uint64_t seed_;
    Ticks pass_ = 0;  // What it takes to read the problem once.
    std::map<CycleType, Subgroup> subgroups_;
    unsigned idle_draws_ = 0;

    Subgroup* current_ = nullptr;
    InvariantProblem invariant_;
    std::unique_ptr<Technique> search_;
    double end_of_run_ = 0;
    Ticks spent_ = 0;  // In this turn.
};

}  // namespace dlx::detail
