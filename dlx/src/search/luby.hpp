#pragma once

#include <cstdint>

namespace dlx::detail {

/// 1, 1, 2, 1, 1, 2, 4, ...: run lengths that are within a logarithm of the best, whatever the problem.
class Luby {
public:
    [[nodiscard]] std::uint64_t length() const { return length_; }

    void advance() {
        const bool peak = (round_ & -round_) == length_;
        round_ += peak ? 1 : 0;
        length_ = peak ? 1 : 2 * length_;
    }

private:
    std::uint64_t round_ = 1;
    std::uint64_t length_ = 1;
};

}  // namespace dlx::detail
