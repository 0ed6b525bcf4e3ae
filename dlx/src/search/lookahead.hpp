#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/state.hpp"

namespace dlx::detail {

/// Breaks the tie between items of two options by trying them: the best rules out the most options either way.
///
/// That costs as much as a small subtree, but near the root of a hard, sparse problem it saves large ones.
class Lookahead {
public:
    /// It pays when a node's subtree takes this many moves for each live option.
    static constexpr float least_effort_per_option = 12;

    /// Stops trying after about `moves`. Nothing if no exact item has two options.
    std::optional<Item> choose(State& state, std::uint64_t moves);

private:
    std::uint32_t gain(State& state, Option option);

    std::vector<Demand> items_;
    std::vector<Step> steps_;
    std::vector<std::uint32_t> gains_;  // By option; 0 unless it is in `tried_`.
    std::vector<Option> tried_;
    std::size_t next_ = 0;
};

}  // namespace dlx::detail
