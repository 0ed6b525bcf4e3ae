#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "regress/case.hpp"

namespace dlx::regress {

/// How well a case of `fill` was answered.
struct Score {
    std::size_t penalty = 0;
    std::size_t bound = 0;
    Seconds time{};  ///< The solver's alone.
};

struct Verdict {
    enum class Kind { unfinished, passed, failed, bad_input, recorded };

    Kind kind = Kind::unfinished;
    /// Empty for a case that passed.
    std::string message = {};
    /// If recorded, the new contents of the case's slot.
    std::string record = {};
    Seconds elapsed{};
    std::optional<Score> score = {};
};

/// How many verdicts there were of each kind.
using Tally = std::map<Verdict::Kind, std::size_t>;

struct Plan {
    /// A shell command to test instead of our own solvers.
    std::optional<std::string> solver;
    Seconds case_limit{};
    /// Whether an expectation that is missing or not met is to be replaced.
    bool record = false;
    /// The threads take a case each.
    Settings settings;
};

/// Runs the cases side by side. `on_verdict` hears of each in their order, and from one thread at a time. Those that a
/// signal or the process's time limit leaves undone are unfinished.
void run_cases(std::span<const Case> cases, const Plan& plan,
               const std::function<void(const Case&, const Verdict&)>& on_verdict);

}  // namespace dlx::regress
