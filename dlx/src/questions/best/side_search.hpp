#pragma once

#include <cstdint>

namespace dlx::detail {

/// Work that branch and bound lends some of its time to. Checkpoints need not know of it.
class SideSearch {
public:
    virtual ~SideSearch() = default;

    /// Takes one short turn. True if it found the best solution so far.
    virtual bool run() = 0;

    /// Over all turns: in moves, and as a `Technique` would count it.
    [[nodiscard]] virtual std::uint64_t effort() = 0;
    [[nodiscard]] virtual double ticks() const = 0;
};

}  // namespace dlx::detail
