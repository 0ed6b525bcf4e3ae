#include "techniques/relaxation/factors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dlx::detail::lp {
namespace {

/// Less than this is rounding error, and would only make vectors dense.
constexpr double noise = 1e-13;

bool matters(double value) { return std::abs(value) > noise; }
bool matters(Twin values) { return std::abs(values[0]) + std::abs(values[1]) > noise; }

template <class Value>
void subtract_multiple(std::span<const Entry> entries, Value times, Value* slots) {
    for (const auto [slot, value] : entries) slots[slot] -= times * value;
}

// Two sums, since each addition waits for the one before.
template <class Value>
Value dot(std::span<const Entry> entries, const Value* slots) {
    Value even{}, odd{};
    std::size_t at = 0;
    for (; at + 1 < entries.size(); at += 2) {
        even += slots[entries[at].index] * entries[at].value;
        odd += slots[entries[at + 1].index] * entries[at + 1].value;
    }
    if (at < entries.size()) even += slots[entries[at].index] * entries[at].value;
    return even + odd;
}

template <class ValueAt>
void gather(std::size_t from, std::size_t to, ValueAt value_at, std::vector<Entry>& entries) {
    entries.resize(to - from);
    std::size_t count = 0;
    for (std::size_t slot = from; slot < to; ++slot) {
        entries[count] = {static_cast<std::uint32_t>(slot), value_at(slot)};
        count += matters(value_at(slot)) ? 1 : 0;
    }
    entries.resize(count);
}

}  // namespace

void Factors::assign(Markowitz& eliminated) {
    const std::size_t size = eliminated.pivots.size();
    slot_of_row_.resize(size);
    slot_of_column_.resize(size);
    inverse_pivots_.resize(size);
    for (std::uint32_t slot = 0; slot < size; ++slot) {
        const auto [row, column, value] = eliminated.pivots[slot];
        slot_of_row_[row] = slot_of_column_[column] = slot;
        inverse_pivots_[slot] = 1 / value;
    }
    std::swap(lower_, eliminated.lower);
    std::swap(upper_rows_, eliminated.upper);
    lower_.renumber(slot_of_row_);
    upper_rows_.renumber(slot_of_column_);
    lower_rows_.transpose(lower_);
    upper_.transpose(upper_rows_);
    lower_slots_.clear();
    lower_row_slots_.clear();
    for (std::uint32_t slot = 0; slot < size; ++slot) {
        if (!lower_[slot].empty()) lower_slots_.push_back(slot);
        if (!lower_rows_[slot].empty()) lower_row_slots_.push_back(slot);
    }
    std::ranges::reverse(lower_row_slots_);
    retired_.clear();
    etas_.clear();
    spikes_.clear();
}

template <class Value>
void Factors::forward(std::span<const Value> vector, std::vector<Value>& slots) const {
    slots.resize(inverse_pivots_.size());
    Value* const values = slots.data();
    for (std::size_t row = 0; row < vector.size(); ++row) values[slot_of_row_[row]] = vector[row];
    for (const std::uint32_t slot : lower_slots_) {
        if (matters(values[slot])) subtract_multiple(lower_[slot], values[slot], values);
    }
    for (std::size_t update = 0; update < updates(); ++update) {
        values[vector.size() + update] = dot(etas_[update], values);
        values[retired_[update]] = Value{};
    }
}

template <class Value>
void Factors::backward(std::vector<Value>& slots, std::span<Value> vector) const {
    Value* const values = slots.data();
    const std::size_t size = vector.size();
    for (std::size_t slot = slots.size(); slot-- > 0;) {
        const Value value = values[slot] *= inverse_pivots_[slot];
        if (matters(value)) subtract_multiple(slot < size ? upper_[slot] : spikes_[slot - size], value, values);
    }
    for (std::size_t column = 0; column < size; ++column) vector[column] = values[slot_of_column_[column]];
}

void Factors::solve(std::span<double> vector) {
    forward<double>(vector, slots_);
    backward(slots_, vector);
}

void Factors::solve(std::span<Twin> vectors) {
    forward<Twin>(vectors, twin_slots_);
    gather(
        0, twin_slots_.size(), [&](std::size_t slot) { return twin_slots_[slot][0]; }, next_spike_);
    backward(twin_slots_, vectors);
}

/// All slots before `first` hold 0.
void Factors::forward_transposed(std::size_t first) {
    double* const values = slots_.data();
    const std::size_t size = slot_of_row_.size();
    for (std::size_t slot = first; slot < size; ++slot) {
        const double value = values[slot] *= inverse_pivots_[slot];
        if (matters(value)) subtract_multiple(upper_rows_[slot], value, values);
    }
    for (std::size_t slot = std::max(first, size); slot < slots_.size(); ++slot) {
        if (inverse_pivots_[slot] != 0)
            values[slot] = (values[slot] - dot(spikes_[slot - size], values)) * inverse_pivots_[slot];
    }
}

void Factors::backward_transposed(std::span<double> vector) {
    double* const values = slots_.data();
    for (std::size_t update = updates(); update-- > 0;) {
        const double value = values[vector.size() + update];
        if (matters(value)) subtract_multiple(etas_[update], -value, values);
    }
    for (const std::uint32_t slot : lower_row_slots_) {
        if (matters(values[slot])) subtract_multiple(lower_rows_[slot], values[slot], values);
    }
    for (std::size_t row = 0; row < vector.size(); ++row) vector[row] = values[slot_of_row_[row]];
}

void Factors::solve_transposed(std::span<double> vector) {
    slots_.assign(inverse_pivots_.size(), 0);
    for (std::size_t column = 0; column < vector.size(); ++column) slots_[slot_of_column_[column]] = vector[column];
    forward_transposed(0);
    backward_transposed(vector);
}

void Factors::inverse_row(std::uint32_t column, std::span<double> row) {
    const std::uint32_t first = slot_of_column_[column];
    slots_.assign(inverse_pivots_.size(), 0);
    slots_[first] = 1;
    forward_transposed(first);
    gather(
        first, slots_.size(), [&](std::size_t slot) { return slots_[slot]; }, next_eta_);
    backward_transposed(row);
}

void Factors::update(std::uint32_t column, double pivot) {
    const std::uint32_t old =
        std::exchange(slot_of_column_[column], static_cast<std::uint32_t>(inverse_pivots_.size()));
    inverse_pivots_[old] = 0;
    inverse_pivots_.push_back(1 / pivot);
    retired_.push_back(old);
    etas_.append(next_eta_);
    spikes_.append(next_spike_);
}

}  // namespace dlx::detail::lp
