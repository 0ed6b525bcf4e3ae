#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "techniques/relaxation/markowitz.hpp"

namespace dlx::detail::lp {

/// The same place in two vectors, so that one pass over the factors solves for both.
using Twin = double __attribute__((vector_size(2 * sizeof(double))));

/// The LU factors of a basis, with Forrest and Tomlin's updates.
///
/// Each pivot has a slot. An update retires one slot and adds another at the end, so nothing is ever taken out of the
/// factors: a retired slot has 0 for its inverse pivot, and whatever is sent there is lost.
class Factors {
public:
    /// Takes over an elimination that found all its pivots.
    void assign(Markowitz& eliminated);

    /// From a vector by row to one by column of the basis.
    void solve(std::span<double> vector);
    /// The same for two, of which the first is the column that `update` will bring in.
    void solve(std::span<Twin> vectors);
    /// From a vector by column of the basis to one by row.
    void solve_transposed(std::span<double> vector);
    /// A row of the inverse: that of the column which `update` will replace.
    void inverse_row(std::uint32_t column, std::span<double> row);
    /// `pivot` is the new column's solution at the place of the old.
    void update(std::uint32_t column, double pivot);

    [[nodiscard]] std::size_t updates() const { return retired_.size(); }
    /// The entries of the factors as they were assigned, and those that updates have added.
    [[nodiscard]] std::size_t first_entries() const { return lower_.entry_count() + upper_.entry_count(); }
    [[nodiscard]] std::size_t added_entries() const { return etas_.entry_count() + spikes_.entry_count(); }

private:
    template <class Value>
    void forward(std::span<const Value> vector, std::vector<Value>& slots) const;
    template <class Value>
    void backward(std::vector<Value>& slots, std::span<Value> vector) const;
    void forward_transposed(std::size_t first);
    void backward_transposed(std::span<double> vector);

    std::vector<std::uint32_t> slot_of_row_, slot_of_column_;
    std::vector<double> inverse_pivots_;  // By slot.
    SparseVectors lower_, lower_rows_, upper_, upper_rows_;
    /// The slots whose column, and whose row, of `lower_` is not empty.
    std::vector<std::uint32_t> lower_slots_, lower_row_slots_;
    // By update: the old slot, the rows that add up to the new slot's, and its column.
    std::vector<std::uint32_t> retired_;
    SparseVectors etas_, spikes_;

    std::vector<Entry> next_eta_, next_spike_;
    std::vector<double> slots_;
    std::vector<Twin> twin_slots_;
};

}  // namespace dlx::detail::lp
