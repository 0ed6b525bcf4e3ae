#pragma once

#include <cstdint>
#include <vector>

#include "dlx/problem.hpp"

namespace dlx::detail {

/// One branch of a node: taking an option into the solution, or ruling it out.
class Step {
public:
    Step() = default;
    static Step take(Option option) { return Step(static_cast<std::uint32_t>(option)); }
    static Step drop(Option option) { return Step(static_cast<std::uint32_t>(option) | drop_bit); }

    [[nodiscard]] Option option() const { return Option{code_ & ~drop_bit}; }
    [[nodiscard]] bool takes() const { return (code_ & drop_bit) == 0; }

    friend bool operator==(Step, Step) = default;

private:
    static constexpr std::uint32_t drop_bit = 1U << 31;
    static_assert(max_options < drop_bit);

    explicit Step(std::uint32_t code) : code_(code) {}

    std::uint32_t code_ = 0;
};

/// Appends the two branches that split a node by whether its solutions hold `option`.
inline void offer_both_ways(Option option, std::vector<Step>& steps) {
    steps.push_back(Step::take(option));
    steps.push_back(Step::drop(option));
}

}  // namespace dlx::detail
