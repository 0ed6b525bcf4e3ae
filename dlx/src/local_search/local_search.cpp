#include "local_search/local_search.hpp"

#include <algorithm>
#include <cstddef>

#include "local_search/disjoint_packing.hpp"
#include "local_search/ejection_search.hpp"
#include "local_search/shared_packing.hpp"

namespace dlx::detail {
namespace {

template <Packing State>
class LocalSearch final : public Technique {
public:
    LocalSearch(const Problem& problem, double option_size, std::uint64_t seed)
        : search_(State(problem), problem.item_count(), option_size, seed) {}

    Outcome advance(Ticks ticks) override {
        return search_.run(ticks) ? Outcome{Outcome::solved, search_.packing().options()} : Outcome{};
    }

private:
    EjectionSearch<State> search_;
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
    if (shares_items) return std::make_unique<LocalSearch<SharedPacking>>(problem, option_size, seed);
    return std::make_unique<LocalSearch<DisjointPacking>>(problem, option_size, seed);
}

}  // namespace dlx::detail
