#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "dlx/error.hpp"

/// Each program gives an input to all of its parsers, so any sample file is a seed.
namespace dlx::fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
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
