#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/hash.hpp"
#include "dlx/problem.hpp"
#include "engine/residual.hpp"

namespace dlx::detail {

/// Names a subproblem by a sum of pseudo-random 128-bit numbers, one for each thing that sets it apart. Two different
/// subproblems have the same key with a chance of about one in 2^128.
struct Key {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    Key& operator+=(Key other) {
        low += other.low;
        high += other.high;
        return *this;
    }
    friend Key operator+(Key left, Key right) { return left += right; }
    friend bool operator==(Key, Key) = default;
};

/// Makes the keys of the subproblems below one root.
///
/// Invariant: a key covers everything that defines the remaining problem, however the search came to it. A task from
/// another engine may drop options where this search never would, so no key may rest on the chosen options alone.
class Keys {
public:
    Keys(const Problem& problem, const Residual& root);

    /// With exact items alone, the items covered and the options dropped say all, so a key is a sum over the chosen
    /// options and the steps that drop one.
    [[nodiscard]] bool additive() const { return additive_; }
    [[nodiscard]] Key of(Option option) const { return option_keys_[index(option)]; }
    [[nodiscard]] Key of(std::span<const Option> options) const {
        Key sum;
        for (const Option option : options) sum += of(option);
        return sum;
    }
    [[nodiscard]] static Key of_drop(Option option) { return {mix(2 * index(option)), mix(2 * index(option) + 1)}; }
    /// Otherwise it takes the live options and the demands. Colours that no longer matter drop out that way.
    [[nodiscard]] Key of(const Residual& residual) const;

    /// Where sums start, since an empty table entry reads as the key 0.
    static constexpr Key origin{1, 1};

private:
    bool additive_;
    std::vector<Key> option_keys_;
    std::vector<Key> item_keys_;
};

}  // namespace dlx::detail
