#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "dlx/problem.hpp"
#include "engine/footprint.hpp"
#include "engine/residual.hpp"
#include "engine/tuning.hpp"

namespace dlx::detail {

/// Decides when a new pack pays for itself.
///
/// Its costs are rough nanoseconds. They only rank the choices, and no clock is read, so runs repeat exactly.
class PackingPolicy {
public:
    PackingPolicy(const Problem& problem, const Residual& root, const Tuning& tuning);

    struct Plan {
        bool with_rows;
        float move_cost;
        /// At most what the pack allocates: for its rows, and for all else.
        std::size_t row_bytes, other_bytes;
        float build_cost = 0;
    };

    [[nodiscard]] float links_move_cost(std::size_t options, std::size_t open_items) const;
    [[nodiscard]] double links_cost(std::uint64_t moves, std::uint64_t hidings) const {
        return 40 * static_cast<double>(moves) + 4 * length_ * static_cast<double>(hidings);
    }

    /// A quick test, which fails only if `plan` would find nothing.
    [[nodiscard]] bool may_pay(float expected_moves, float move_cost, std::size_t options) const {
        return expected_moves * (move_cost - least_move_cost) >=
               fixed_cost_ + option_cost_ * static_cast<float>(options);
    }
    /// How to pack a residual of this size, or nothing if it is better left as it is.
    [[nodiscard]] std::optional<Plan> plan(const Footprint& size, float expected_moves, float move_cost) const;

private:
    static constexpr float least_move_cost = 12;

    const Tuning& tuning_;
    float fixed_bytes_;
    float length_ = 1;       // The mean number of items in an option.
    float extra_masks_ = 0;  // At most: those beyond the primary items' own.
    float fixed_cost_ = 0;
    float option_cost_ = 0;
};

}  // namespace dlx::detail
