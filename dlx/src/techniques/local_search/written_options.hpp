#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "techniques/local_search/candidates.hpp"

namespace dlx::detail {

/// The options of a `SharedPacking`, where a problem holds them all. The problem must outlive it.
class WrittenOptions : public Candidates {
public:
    WrittenOptions(const Problem& problem, bool has_costs)
        : Candidates(problem), problem_(problem), has_costs_(has_costs), is_chosen_(problem.option_count()) {}

    [[nodiscard]] std::span<const Use> uses(Option option) const { return problem_.uses(option); }
    [[nodiscard]] Cost cost(Option option) const { return has_costs_ ? problem_.cost(option) : 0; }
    [[nodiscard]] std::uint8_t& is_chosen(Option option) { return is_chosen_[index(option)]; }
    [[nodiscard]] static Ticks listing_ticks() { return 0; }

    static Option keep(Option option) { return option; }
    static void release(Option /*option*/) {}

private:
    const Problem& problem_;
    bool has_costs_;
    std::vector<std::uint8_t> is_chosen_;
};

}  // namespace dlx::detail
