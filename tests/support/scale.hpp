#pragma once

namespace dlx::testing {

/// The size of a long test, or its number of seeds. A build that runs many times slower, under a sanitizer or an
/// emulator, takes a quarter: that reaches the same code, and the other builds check the rest of the answers.
constexpr unsigned scaled(unsigned usual) {
#ifdef DLX_SLOWED
    return usual / 4;
#else
    return usual;
#endif
}

}  // namespace dlx::testing
