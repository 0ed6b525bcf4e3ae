#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "dlx/problem.hpp"
#include "problem/lists.hpp"
#include "techniques/relaxation/relaxation.hpp"

namespace dlx::detail {

/// Picks parts of a solution that are worth solving again: options that stand in the way of cheap ones.
class Neighbourhoods {
public:
    /// Both must outlive it.
    Neighbourhoods(const Problem& problem, const Relaxation& relaxation);

    /// The options of `solution` but for about `count`, which are related to each other.
    std::vector<Option> keep_all_but(std::span<const Option> solution, std::size_t count, Random& random);

private:
    [[nodiscard]] Option cheap_rival(Option option, Random& random) const;

    const Problem& problem_;
    /// By item: the options that hold it, by ascending reduced cost, and those of the solution not yet freed.
    FlatLists<Option> holders_;
    std::vector<std::vector<Option>> kept_holders_;
};

}  // namespace dlx::detail
