#pragma once

#include <cstdint>

namespace dlx {

/// 2^64 divided by the golden ratio: multiples of it lie far apart.
inline constexpr std::uint64_t golden_stride = 0x9E3779B97F4A7C15;

/// The SplitMix64 finaliser. Stored fingerprints and the split into shards depend on it, so it must never change.
constexpr std::uint64_t mix(std::uint64_t value) {
    value += golden_stride;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}

/// A hash of a sequence of numbers that is the same on every machine.
class Hash {
public:
    void add(std::uint64_t number) { value_ = mix(value_ ^ mix(number)); }
    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

}  // namespace dlx
