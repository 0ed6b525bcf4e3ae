#pragma once

#include <cstdint>
#include <vector>

#include "dlx/problem.hpp"
#include "engine/residual.hpp"

namespace dlx::detail {

/// Finds the parts of a residual problem that share no item.
class PartFinder {
public:
    explicit PartFinder(const Problem& problem) : problem_(problem) {}

    /// All parts but the largest, the smallest last.
    std::vector<Residual> lesser_parts(const Residual& residual);

    /// A part as a problem of its own, with its options in the same order.
    Problem extract(const Residual& part) { return detail::extract(problem_, part, number_); }

private:
    std::uint32_t leader(Item item);

    const Problem& problem_;
    // By item. Each call resets only the entries that it reads, so it costs no more than its residual.
    std::vector<std::uint32_t> parent_;
    std::vector<std::uint32_t> number_;
};

}  // namespace dlx::detail
