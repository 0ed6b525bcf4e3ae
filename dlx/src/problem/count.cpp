#include "dlx/count.hpp"

#define BOOST_NO_CXX98_FUNCTION_BASE  // Boost 1.74 does not know that libc++ has dropped std::unary_function.

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <ostream>

#include "common/text.hpp"
#include "dlx/error.hpp"
#include "problem/count_access.hpp"

namespace dlx {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Count::Big {
    Integer value;

    static Integer of(const Count& count) { return count.big_ ? count.big_->value : Integer(count.small_); }

    static Integer divisor(const Count& count) {
        if (count == 0) throw Error("a count cannot be divided by 0");
        return of(count);
    }

    static Count to_count(Integer value) {
        if (value <= std::numeric_limits<std::uint64_t>::max()) return value.convert_to<std::uint64_t>();
        Count count;
        count.big_ = std::make_shared<const Big>(Big{std::move(value)});
        return count;
    }
};

Count Count::parse(std::string_view digits) {
    if (!is_digits(digits)) throw Error("a count is written in decimal digits");
    // A leading zero would mean octal.
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
    return Big::to_count(Integer(std::string(digits)));
}

std::string Count::to_string() const { return big_ ? big_->value.str() : std::to_string(small_); }

double Count::to_double() const { return big_ ? big_->value.convert_to<double>() : static_cast<double>(small_); }

Count& Count::add_big(const Count& other) {
    if (other == 0) return *this;
    return *this = *this == 0 ? other : Big::to_count(Big::of(*this) + Big::of(other));
}

Count& Count::operator*=(const Count& other) {
    if (std::uint64_t product = 0; !big_ && !other.big_ && !__builtin_mul_overflow(small_, other.small_, &product)) {
        return *this = product;
    }
    return other == 1 ? *this : *this = Big::to_count(Big::of(*this) * Big::of(other));
}

Count& Count::operator/=(const Count& divisor) { return *this = Big::to_count(Big::of(*this) / Big::divisor(divisor)); }

Count& Count::operator%=(const Count& divisor) { return *this = Big::to_count(Big::of(*this) % Big::divisor(divisor)); }

std::strong_ordering operator<=>(const Count& left, const Count& right) {
    if (left.big_ && right.big_) return left.big_->value.compare(right.big_->value) <=> 0;
    if (left.big_ || right.big_) return left.big_ ? std::strong_ordering::greater : std::strong_ordering::less;
    return left.small_ <=> right.small_;
}

std::ostream& operator<<(std::ostream& out, const Count& count) { return out << count.to_string(); }

std::vector<std::uint64_t> detail::CountAccess::words(const Count& count) {
    std::vector<std::uint64_t> words;
    export_bits(Count::Big::of(count), std::back_inserter(words), 64);
    return words;
}

Count detail::CountAccess::from_words(std::span<const std::uint64_t> words) {
    Integer value;
    import_bits(value, words.begin(), words.end());
    return Count::Big::to_count(std::move(value));
}

Count detail::CountAccess::random_below(const Count& bound, Random& random) {
    const Integer limit = Count::Big::of(bound);
    const std::size_t bits = msb(limit) + 1;
    std::vector<std::uint64_t> words((bits + 63) / 64);
    for (Integer drawn;;) {
        std::ranges::generate(words, [&] { return random.next(); });
        words.front() >>= words.size() * 64 - bits;
        import_bits(drawn, words.begin(), words.end());
        if (drawn < limit) return Count::Big::to_count(std::move(drawn));
    }
}

}  // namespace dlx
