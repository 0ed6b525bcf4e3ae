#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "regress/case.hpp"

namespace dlx::regress {

struct Verdict {
    enum class Kind { unfinished, passed, failed, bad_input, recorded };

    Kind kind = Kind::unfinished;
    /// Empty for a case that passed.
    std::string message = {};
    /// If recorded, the new contents of the case's slot.
    std::string record = {};
    Seconds elapsed{};
};

inline std::size_t tally(std::span<const Verdict> verdicts, Verdict::Kind kind) {
    return std::ranges::count(verdicts, kind, &Verdict::kind);
}

struct Plan {
    /// A shell command to test instead of our own solvers.
    std::optional<std::string> solver;
    Seconds case_limit{};
    /// Whether an expectation that is missing or not met is to be replaced.
    bool record = false;
    /// The threads take a case each, and the time is for all the cases together.
    Settings settings;
};

/// Runs the cases side by side. `on_verdict` hears of each, from one thread at a time and in no particular order.
/// Once the plan's limits are reached, it hears of no more.
void run_cases(std::span<const Case> cases, const Plan& plan,
               const std::function<void(std::size_t number, Verdict)>& on_verdict);

}  // namespace dlx::regress
