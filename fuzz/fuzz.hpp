#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "dlx/error.hpp"

/// Each program gives an input to all of its parsers, so any sample file is a seed.
namespace dlx::fuzz {

/// Each program defines this.
void try_input(const std::string& text);

/// The nodes that a search of an accepted input may take.
inline constexpr std::uint64_t little_work = 200;

/// The problem that the answers and prices among the seeds belong to.
inline const std::string tea_problem =
    "tea 2|cake 1:3|jam | oven\ntea cake oven:hot |5\ncake jam oven:hot |2\ntea\ncake\njam\njam\n";

inline void require(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "broken promise: %s\n", promise);
    std::abort();
}

/// Refusing the input with a `Refusal` is right. Any other exception ends the program, as a finding.
template <class Refusal = Error, class Action>
void may_refuse(Action action) {
    try {
        action();
    } catch (const Refusal& refusal) {
        require(*refusal.what() != '\0', "a refusal gives its cause");
    }
}

}  // namespace dlx::fuzz
