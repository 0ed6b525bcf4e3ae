#include "techniques/local_search/local_search.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "common/local_search/ejection_search.hpp"
#include "techniques/local_search/beliefs.hpp"
#include "techniques/local_search/disjoint_packing.hpp"
#include "techniques/local_search/heat.hpp"
#include "techniques/local_search/shared_packing.hpp"
#include "techniques/local_search/written_options.hpp"

namespace dlx::detail {
namespace {

constexpr Annealing for_a_solution{.hot = 2, .cold = 0.65, .first_steps_per_item = 30, .slowing = 1.3};

/// Goes on for about so many ticks, and returns whether nothing is lacking.
template <class State>
bool fill_for(Ticks ticks, EjectionSearch<State>& search, Heat& heat) {
    const State& packing = search.packing();
    for (const Ticks start = packing.ticks(); !packing.lacking().empty() && packing.ticks() - start < ticks;) {
        search.step(heat.next());
    }
    return packing.lacking().empty();
}

class PlainSearch final : public Technique {
public:
    PlainSearch(const Problem& problem, double option_size, std::uint64_t seed)
        : search_({WrittenOptions(problem, false), terms_of(problem)}, problem.item_count(), option_size, seed),
          heat_(for_a_solution, search_.packing().lacking().size()) {}

    Outcome advance(Ticks ticks) override {
        return fill_for(ticks, search_, heat_) ? Outcome{Outcome::solved, search_.packing().options()} : Outcome{};
    }

private:
    EjectionSearch<SharedPacking<WrittenOptions>> search_;
    Heat heat_;
};

/// Takes turns between searching and a round of belief propagation, which biases the search toward likely options.
/// The search goes first and its turns grow, so the beliefs cost an easy problem nothing and a hard one little.
class GuidedSearch final : public Technique {
public:
    GuidedSearch(const Problem& problem, double option_size, std::uint64_t seed)
        : problem_(problem),
          seed_(seed),
          search_(DisjointPacking(problem), problem.item_count(), option_size, seed),
          heat_(for_a_solution, search_.packing().lacking().size()),
          end_of_turn_(Beliefs::ticks_per_round(search_.packing().candidates())) {}

    Outcome advance(Ticks ticks) override {
        DisjointPacking& packing = search_.packing();
        while (ticks > 0 && !packing.lacking().empty()) {
            if (const Ticks start = packing.ticks(); start < end_of_turn_) {
                fill_for(std::min(ticks, end_of_turn_ - start), search_, heat_);
                ticks -= std::min(ticks, packing.ticks() - start);
                continue;
            }
            if (!beliefs_) beliefs_.emplace(problem_, packing.candidates(), seed_);
            if (beliefs_->propagate(ticks, packing.biases())) {
                packing.apply_biases();
                end_of_turn_ += Beliefs::ticks_per_round(packing.candidates()) + end_of_turn_ / 4;
            }
        }
        return packing.lacking().empty() ? Outcome{Outcome::solved, packing.options()} : Outcome{};
    }

private:
    const Problem& problem_;
    std::uint64_t seed_;
    EjectionSearch<DisjointPacking> search_;
    Heat heat_;
    Ticks end_of_turn_;  // On the packing's count.
    std::optional<Beliefs> beliefs_;
};

}  // namespace

std::unique_ptr<Technique> local_search(const Problem& problem, std::uint64_t seed) {
    bool shares_items = false;
    std::size_t required_uses = 0;
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        for (const Use use : problem.uses(Option{option})) {
            const Multiplicity times = problem.multiplicity(use.item);
            shares_items = shares_items || times.high > 1 || use.colour != Colour::none;
            required_uses += times.low > 0 ? 1 : 0;
        }
    }
    const double option_size =
        std::max(1.0, static_cast<double>(required_uses) / std::max(1.0, static_cast<double>(problem.option_count())));
    if (shares_items) return std::make_unique<PlainSearch>(problem, option_size, seed);
    return std::make_unique<GuidedSearch>(problem, option_size, seed);
}

}  // namespace dlx::detail
