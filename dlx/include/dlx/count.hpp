#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace dlx {
namespace detail {
struct CountAccess;
}

/// A number of solutions: an integer from 0 up that never overflows.
///
/// It is as thread-safe as an `int`. Only `parse` and division throw `Error`.
class Count {
public:
    /// Zero, or the given value.
    Count() = default;
    Count(std::uint64_t value) : small_(value) {}
    /// A fraction would be cut off in silence.
    Count(std::floating_point auto) = delete;

    /// Reads decimal digits. Throws `Error` for anything else.
    static Count parse(std::string_view digits);

    /// All of its decimal digits.
    [[nodiscard]] std::string to_string() const;
    /// The value, unless it needs more than 64 bits.
    [[nodiscard]] std::optional<std::uint64_t> to_uint64() const { return big_ ? std::nullopt : std::optional(small_); }
    /// The nearest `double`, or infinity.
    [[nodiscard]] double to_double() const;

    /// Exact sums and products.
    Count& operator+=(const Count& other) {
        if (big_ || other.big_ || small_ + other.small_ < small_) return add_big(other);
        small_ += other.small_;
        return *this;
    }
    Count& operator*=(const Count& other);
    friend Count operator+(Count left, const Count& right) { return left += right; }
    friend Count operator*(Count left, const Count& right) { return left *= right; }

    /// The quotient, rounded down, and the remainder. They throw `Error` for a divisor of 0.
    Count& operator/=(const Count& divisor);
    Count& operator%=(const Count& divisor);
    friend Count operator/(Count left, const Count& right) { return left /= right; }
    friend Count operator%(Count left, const Count& right) { return left %= right; }

    /// Counts compare by value.
    friend bool operator==(const Count& left, const Count& right) { return std::is_eq(left <=> right); }
    friend std::strong_ordering operator<=>(const Count& left, const Count& right);

    /// Writes `to_string()`.
    friend std::ostream& operator<<(std::ostream& out, const Count& count);

private:
    struct Big;
    friend struct detail::CountAccess;

    Count& add_big(const Count& other);

    std::uint64_t small_ = 0;
    std::shared_ptr<const Big> big_;  // Set only for values that `small_` cannot hold.
};

}  // namespace dlx
