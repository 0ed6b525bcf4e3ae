#include "techniques/arguments/elimination.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dlx::arguments {
namespace {

/// The generators take memory in its square, and time in its cube. A sum of so many products also fits 64 bits.
constexpr std::size_t most_parameters = 2048;
static_assert(common_modulus < 1 << 26);

/// The x for which `value` x is the greatest common divisor of `value` and `modulus`, modulo that.
std::uint64_t bezout_factor(std::int64_t value, std::int64_t modulus) {
    std::int64_t factor = 1;
    std::int64_t next_factor = 0;
    for (std::int64_t next = modulus; next != 0;) {
        factor = std::exchange(next_factor, factor - value / next * next_factor);
        value = std::exchange(next, value % next);
    }
    return (factor + modulus) % modulus;
}

}  // namespace

Ticks Elimination::work() {
    if (peeling_.parameters().size() > most_parameters) {
        end();
        return 0;
    }
    if (!peeling_.finished()) return peeling_.step();
    ticks_ = 0;
    std::exchange(started_, true) ? scan() : start();
    return ticks_;
}

void Elimination::start() {
    Residues needs;
    for (const System::Row& row : system_.rows()) needs.push_back(row.low % modulus_);
    const Residues totals = in_parameters(std::move(needs));
    for (std::size_t parameter = 0; parameter < totals.size(); ++parameter) {
        Residues& generator = generators_.emplace_back(totals.size() + 1);
        generator[parameter] = 1;
        generator.back() = totals[parameter];
    }
    ticks_ += totals.size() * totals.size();
    candidate_.resize(system_.rows().size());
    choose_candidate();
}

void Elimination::choose_candidate() {
    const auto chosen = std::ranges::find_if(generators_, [](const Residues& values) { return values.back() != 0; });
    if (chosen == generators_.end()) return end();
    const auto parameters = peeling_.parameters();
    for (std::size_t at = 0; at < parameters.size(); ++at) candidate_[parameters[at]] = (*chosen)[at];
    for (const auto [row, column] : peeling_.pivots()) {
        const std::uint32_t others = (system_.sum(column, candidate_) - candidate_[row]) % modulus_;
        candidate_[row] = others == 0 ? 0 : modulus_ - others;
        ticks_ += 20 + 2 * system_.column(column).size();
    }
    passed_ = 0;
}

void Elimination::scan() {
    for (; passed_ < system_.column_count(); ++passed_) {
        if (ticks_ > step_length) return;
        const std::uint32_t column = next_column_;
        next_column_ = column + 1 == system_.column_count() ? 0 : column + 1;
        ticks_ += 10 + system_.column(column).size();
        if (system_.sum(column, candidate_) % modulus_ == 0) continue;

        Residues ones(system_.rows().size());
        for (const std::uint32_t row : system_.column(column)) ones[row] = 1;
        impose(in_parameters(std::move(ones)));
        return choose_candidate();
    }
    end(system_.argument(candidate_, modulus_));
}

/// Rewrites a linear form in the rows' numbers as one in the parameters, by undoing the pivots from the last.
Elimination::Residues Elimination::in_parameters(Residues of_rows) {
    const auto pivots = peeling_.pivots();
    for (auto pivot = pivots.rbegin(); pivot != pivots.rend(); ++pivot) {
        const std::uint32_t times = of_rows[pivot->row];
        if (times == 0) continue;
        for (const std::uint32_t row : system_.column(pivot->column)) {
            of_rows[row] += (of_rows[row] < times ? modulus_ : 0) - times;
        }
        ticks_ += 5 + 2 * system_.column(pivot->column).size();
    }
    ticks_ += 100 + 2 * of_rows.size();
    Residues form;
    for (const std::uint32_t row : peeling_.parameters()) form.push_back(of_rows[row]);
    return form;
}

/// Leaves generators of just the values at which `constraint` is 0. It is not 0 at all of them.
void Elimination::impose(const Residues& constraint) {
    std::vector<std::uint32_t> support;
    for (std::uint32_t at = 0; at < constraint.size(); ++at) {
        if (constraint[at] != 0) support.push_back(at);
    }
    Residues errors;
    for (const Residues& generator : generators_) {
        std::uint64_t error = 0;
        for (const std::uint32_t at : support) error += std::uint64_t{generator[at]} * constraint[at];
        errors.push_back(error % modulus_);
    }
    ticks_ += generators_.size() * (20 + support.size());

    // Euclid's algorithm on whole generators, until the pivot's error divides all the others.
    std::size_t pivot = errors.size() - 1;
    while (errors[pivot] == 0) --pivot;
    std::uint32_t divisor = std::gcd(errors[pivot], modulus_);
    for (std::size_t other = pivot; other-- > 0;) {
        if (errors[other] % divisor == 0) continue;
        while (errors[other] != 0) {
            subtract(generators_[pivot], errors[pivot] / errors[other], generators_[other]);
            errors[pivot] %= errors[other];
            std::swap(pivot, other);
        }
        if (pivot < other) {
            std::swap(generators_[pivot], generators_[other]);
            std::swap(errors[pivot], errors[other]);
            std::swap(pivot, other);
        }
        divisor = std::gcd(errors[pivot], modulus_);
    }
    const std::uint64_t factor = bezout_factor(errors[pivot], modulus_);
    for (std::size_t other = 0; other < pivot; ++other) {
        subtract(generators_[other], errors[other] / divisor * factor % modulus_, generators_[pivot]);
    }
    // Only those multiples of the pivot remain whose error is 0.
    Residues& rest = generators_[pivot];
    for (std::uint32_t& value : rest) value = std::uint64_t{value} * (modulus_ / divisor) % modulus_;
    ticks_ += 8 * rest.size();
    if (std::ranges::max(rest) == 0) generators_.erase(generators_.begin() + static_cast<std::ptrdiff_t>(pivot));
}

/// By Shoup's method, which needs no division in the loop.
void Elimination::subtract(Residues& target, std::uint32_t times, const Residues& source) {
    if (times == 0) return;
    const std::uint32_t modulus = modulus_;
    const std::uint32_t factor = modulus - times;
    const auto ratio = static_cast<std::uint32_t>((std::uint64_t{factor} << 32) / modulus);
    for (std::size_t at = 0; at < target.size(); ++at) {
        const auto quotient = static_cast<std::uint32_t>(std::uint64_t{ratio} * source[at] >> 32);
        auto value = static_cast<std::int32_t>(target[at] + factor * source[at] - quotient * modulus - modulus);
        value -= value >= static_cast<std::int32_t>(modulus) ? modulus : 0;
        target[at] = value + (value < 0 ? modulus : 0);
    }
    ticks_ += 20 + 2 * target.size();
}

}  // namespace dlx::arguments
