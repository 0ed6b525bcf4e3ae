#include "techniques/relaxation/markowitz.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dlx::detail::lp {
namespace {

/// A pivot is at least this part of the largest entry in its column.
constexpr double pivot_threshold = 0.1;
constexpr double least_pivot = 1e-9;
/// What is left of an entry that cancelled.
constexpr double cancelled = 1e-13;
constexpr int lines_searched = 4;
constexpr std::uint32_t any_row = UINT32_MAX;

}  // namespace

void SparseVectors::transpose(const SparseVectors& other) {
    ends_.assign(other.size() + 2, 0);
    for (const Entry& entry : other.entries_) ++ends_[entry.index + 2];
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    entries_.resize(other.entry_count());
    for (std::uint32_t number = 0; number < other.size(); ++number) {
        for (const auto [index, value] : other[number]) entries_[ends_[index + 1]++] = {number, value};
    }
    ends_.pop_back();
}

void Markowitz::Buckets::reset(std::size_t size) {
    size_ = size;
    next_.resize(2 * size + 1);
    std::iota(next_.begin(), next_.end(), 0);
    previous_ = next_;
}

void Markowitz::Buckets::insert(std::uint32_t line, std::size_t count) {
    previous_[line] = head(count);
    next_[line] = next_[head(count)];
    next_[head(count)] = previous_[next_[line]] = line;
}

void Markowitz::Buckets::remove(std::uint32_t line) {
    next_[previous_[line]] = next_[line];
    previous_[next_[line]] = previous_[line];
}

void Markowitz::reset(std::size_t size) {
    size_ = size;
    columns_.resize(std::max(size, columns_.size()));
    rows_.resize(columns_.size());
    for (std::size_t line = 0; line < size; ++line) {
        columns_[line].clear();
        rows_[line].clear();
    }
    multipliers_.assign(size, 0);
    met_.resize(size);
    row_counts_.resize(size);
    pivots.clear();
    lower.clear();
    upper.clear();
}

std::uint64_t Markowitz::eliminate() {
    work_ = 0;
    column_buckets_.reset(size_);
    row_buckets_.reset(size_);
    for (std::uint32_t line = 0; line < size_; ++line) {
        row_counts_[line] = static_cast<std::uint32_t>(rows_[line].size());
        column_buckets_.insert(line, columns_[line].size());
        row_buckets_.insert(line, row_counts_[line]);
    }
    while (pivots.size() < size_) {
        const Choice choice = choose();
        if (choice.fill == UINT64_MAX) break;
        pivot_on(choice.pivot);
    }
    constexpr std::uint64_t per_line = 60, per_entry = 20, per_step = 2;
    return per_line * size_ + per_entry * (lower.entry_count() + upper.entry_count()) + per_step * work_;
}

Markowitz::Choice Markowitz::choose() {
    Choice best;
    int searched = 0;
    for (std::uint64_t count = 1; count <= size_ - pivots.size(); ++count) {
        const auto is_enough = [&] {
            return best.fill <= (count - 1) * (count - 1) || (++searched >= lines_searched && best.fill != UINT64_MAX);
        };
        const std::uint32_t head = column_buckets_.head(count);
        for (std::uint32_t column = column_buckets_.next(head); column != head; column = column_buckets_.next(column)) {
            consider(column, any_row, best);
            if (is_enough()) return best;
        }
        for (std::uint32_t row = row_buckets_.next(head); row != head; row = row_buckets_.next(row)) {
            std::erase_if(rows_[row], [&](std::uint32_t column) { return columns_[column].empty(); });
            for (const std::uint32_t column : rows_[row]) consider(column, row, best);
            if (is_enough()) return best;
        }
    }
    return best;
}

void Markowitz::consider(std::uint32_t column, std::uint32_t only_row, Choice& best) {
    const std::vector<Entry>& entries = columns_[column];
    const std::uint64_t others = entries.size() - 1;
    if (only_row != any_row && others * (row_counts_[only_row] - 1) >= best.fill) return;
    double largest = 0;
    for (const Entry& entry : entries) largest = std::max(largest, std::abs(entry.value));
    const double least = std::max(pivot_threshold * largest, least_pivot);
    for (const auto [row, value] : entries) {
        const std::uint64_t fill = others * (row_counts_[row] - 1);
        if ((only_row == any_row || row == only_row) && fill < best.fill && std::abs(value) >= least)
            best = {{row, column, value}, fill};
    }
    work_ += 2 * entries.size();
}

void Markowitz::pivot_on(const Pivot& pivot) {
    pivots.push_back(pivot);
    column_buckets_.remove(pivot.column);
    row_buckets_.remove(pivot.row);
    for (const auto [row, value] : columns_[pivot.column]) {
        if (row == pivot.row) continue;
        lower.push({row, multipliers_[row] = value / pivot.value});
        --row_counts_[row];
    }
    lower.close();
    columns_[pivot.column].clear();

    const std::span<const Entry> multipliers = lower[lower.size() - 1];
    for (const std::uint32_t column : rows_[pivot.row]) {
        std::vector<Entry>& entries = columns_[column];
        const auto found = std::ranges::find(entries, pivot.row, &Entry::index);
        if (found == entries.end()) continue;
        const double value = found->value;
        upper.push({column, value});
        *found = entries.back();
        entries.pop_back();
        if (!multipliers.empty()) subtract(column, value, multipliers);
        column_buckets_.remove(column);
        column_buckets_.insert(column, entries.size());
    }
    upper.close();
    for (const Entry& entry : multipliers) {
        multipliers_[entry.index] = 0;
        row_buckets_.remove(entry.index);
        row_buckets_.insert(entry.index, row_counts_[entry.index]);
    }
}

void Markowitz::subtract(std::uint32_t column, double times, std::span<const Entry> multipliers) {
    std::vector<Entry>& entries = columns_[column];
    const std::uint64_t now = ++subtractions_;
    std::size_t kept = 0;
    for (Entry entry : entries) {
        entry.value -= times * multipliers_[entry.index];
        met_[entry.index] = now;
        if (std::abs(entry.value) > cancelled) {
            entries[kept++] = entry;
        } else {
            --row_counts_[entry.index];
        }
    }
    entries.resize(kept);
    for (const auto [row, multiplier] : multipliers) {
        if (met_[row] == now) continue;
        set(row, column, -times * multiplier);
        ++row_counts_[row];
    }
    work_ += entries.size() + multipliers.size();
}

}  // namespace dlx::detail::lp
