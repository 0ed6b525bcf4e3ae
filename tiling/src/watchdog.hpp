#pragma once

#include <cstddef>

#include "common/budget.hpp"

namespace dlx::tiling::detail {

/// Ends the set-up of a search, which takes seconds on a huge board, when the time is up or a stop is asked for.
class Watchdog {
public:
    struct Expired {};

    explicit Watchdog(const Budget& budget) : budget_(budget) {}

    /// Notes that so many cells were handled. May throw `Expired`.
    void handled(std::size_t cells) {
        if ((unchecked_ += cells) < cells_between_checks) return;
        unchecked_ = 0;
        if (budget_.expired()) throw Expired();
    }

private:
    static constexpr std::size_t cells_between_checks = 1 << 14;

    const Budget& budget_;
    std::size_t unchecked_ = 0;
};

}  // namespace dlx::tiling::detail
