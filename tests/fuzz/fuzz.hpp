#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "common/text.hpp"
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

/// Five bytes can ask for a grid of 16 million cells. Such inputs are valid, and would take nearly all of the time.
inline bool asks_for_a_huge_grid(std::string_view text) {
    return std::ranges::any_of(lines_of(text), [](std::string_view line) {
        const std::vector<std::string_view> words = split(line, " \t,;:|/!#+=[]{}()\"'");
        const int box = words.size() == 2 ? to_number<int>(words[0]).value_or(0) : 0;
        return box > 10 && box <= 64;
    });
}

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
