#pragma once

#include <cstdint>

namespace dlx::detail {

/// The SplitMix64 finaliser. Stored fingerprints and the split into shards depend on it, so it must never change.
constexpr std::uint64_t mix(std::uint64_t value) {
    value += 0x9E3779B97F4A7C15;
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

/// Random numbers that, unlike the standard distributions, are the same with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

    std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15); }
    /// For a small bound, where the bias of the remainder is negligible.
    std::uint32_t below(std::uint64_t bound) { return static_cast<std::uint32_t>(next() % bound); }

private:
    std::uint64_t state_;
};

}  // namespace dlx::detail
