#pragma once

/// Costs as people write them. Nothing here goes through floating point.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "common/text.hpp"
#include "dlx/problem.hpp"

namespace dlx {

/// For an exponent up to `max_cost_decimals`.
constexpr Cost power_of_ten(unsigned exponent) { return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1); }

/// So many `units` of 10 to the power of minus `decimals`.
struct Decimal {
    Cost units = 0;
    unsigned decimals = 0;

    /// Without trailing zeros.
    [[nodiscard]] Decimal shortest() const {
        return decimals > 0 && units % 10 == 0 ? Decimal{units / 10, decimals - 1}.shortest() : *this;
    }

    /// The same in the units of `wanted` decimals, unless that is fewer than it has, or overflows.
    [[nodiscard]] std::optional<Cost> with_decimals(unsigned wanted) const {
        Cost scaled = 0;
        const bool fits =
            wanted >= decimals && !__builtin_mul_overflow(units, power_of_ten(wanted - decimals), &scaled);
        return fits ? std::optional(scaled) : std::nullopt;
    }

    /// As in "-1.5" or "2".
    [[nodiscard]] std::string text() const {
        const auto [whole, places] = shortest();
        std::string digits = std::to_string(whole);
        if (places == 0) return digits;
        const std::size_t sign = whole < 0 ? 1 : 0;
        digits.insert(sign, std::max<std::size_t>(places + 1 + sign, digits.size()) - digits.size(), '0');
        return digits.insert(digits.size() - places, 1, '.');
    }
};

/// One of a problem's costs, in the user's units.
inline std::string cost_text(const Problem& problem, Cost cost) {
    return Decimal{cost, problem.cost_decimals()}.text();
}

/// The number that is the whole of `text`, as in 2, -0.50 or 1.5e3, in its shortest form, if it is one and fits.
///
/// Past both 15 digits and 9 decimals it is rounded, since that is how programs print 0.1 + 0.2. More decimals than
/// those are kept if they are `known` to be meant.
inline std::optional<Decimal> to_decimal(std::string_view text, unsigned known = 0) {
    if (const auto whole = to_number<Cost>(text)) return Decimal{*whole};
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
    const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
    const auto exponent = mark == text.size() ? 0 : to_number<int>(text.substr(mark + 1));
    const std::size_t point = std::min(text.find('.'), mark);
    const std::string_view fraction = point < mark ? text.substr(point + 1, mark - point - 1) : "";
    std::string digits = std::string(text.substr(0, point)).append(fraction);
    if (!exponent || !is_digits(digits)) return std::nullopt;

    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty()) return Decimal{};
    std::int64_t decimals = std::ssize(fraction) - *exponent;
    for (; digits.back() == '0'; --decimals) digits.pop_back();
    const std::int64_t noise =
        std::max<std::int64_t>(0, std::min<std::int64_t>(std::ssize(digits) - 15, decimals - std::max(known, 9U)));
    const bool rounds_up = noise > 0 && digits[digits.size() - noise] >= '5';
    const auto units = to_number<Cost>(std::string_view(digits).substr(0, digits.size() - noise));
    decimals -= noise;
    if (!units || *units > max_total_cost || std::abs(decimals) > 2 * max_cost_decimals) return std::nullopt;

    const Cost rounded = (negative ? -1 : 1) * (*units + (rounds_up ? 1 : 0));
    if (decimals < 0) {
        const auto zeros = static_cast<unsigned>(-decimals);
        const auto whole = zeros > max_cost_decimals ? std::nullopt : Decimal{rounded}.with_decimals(zeros);
        return whole ? std::optional(Decimal{*whole}) : std::nullopt;
    }
    const Decimal number = Decimal{rounded, static_cast<unsigned>(decimals)}.shortest();
    return number.decimals <= max_cost_decimals ? std::optional(number) : std::nullopt;
}

}  // namespace dlx
