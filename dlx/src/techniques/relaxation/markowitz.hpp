#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dlx::detail::lp {

struct Entry {
    std::uint32_t index;
    double value;
};

/// Sparse vectors, end to end.
class SparseVectors {
public:
    void clear() {
        ends_.assign(1, 0);
        entries_.clear();
    }
    void push(Entry entry) { entries_.push_back(entry); }
    /// Makes a vector of the entries pushed since the last.
    void close() { ends_.push_back(static_cast<std::uint32_t>(entries_.size())); }
    void append(std::span<const Entry> entries) {
        entries_.insert(entries_.end(), entries.begin(), entries.end());
        close();
    }
    void renumber(std::span<const std::uint32_t> numbers) {
        for (Entry& entry : entries_) entry.index = numbers[entry.index];
    }
    /// Becomes the transpose of a square matrix.
    void transpose(const SparseVectors& other);

    [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
    [[nodiscard]] std::size_t entry_count() const { return entries_.size(); }
    [[nodiscard]] std::span<const Entry> operator[](std::size_t number) const {
        return {entries_.data() + ends_[number], entries_.data() + ends_[number + 1]};
    }

private:
    std::vector<std::uint32_t> ends_{0};
    std::vector<Entry> entries_;
};

/// Gaussian elimination of a sparse square matrix, with pivots that Markowitz's rule expects to cause little fill.
class Markowitz {
public:
    struct Pivot {
        std::uint32_t row;
        std::uint32_t column;
        double value;
    };

    /// Starts on a matrix of zeros.
    void reset(std::size_t size);
    void set(std::uint32_t row, std::uint32_t column, double value) {
        columns_[column].push_back({row, value});
        rows_[row].push_back(column);
    }
    /// Returns its work. A singular matrix gets too few pivots.
    std::uint64_t eliminate();

    /// In order, with each one's multipliers by row, and the rest of its row by column.
    std::vector<Pivot> pivots;
    SparseVectors lower;
    SparseVectors upper;

private:
    /// Rows or columns, in a ring for each count of entries.
    class Buckets {
    public:
        void reset(std::size_t size);
        void insert(std::uint32_t line, std::size_t count);
        void remove(std::uint32_t line);
        /// A ring starts after its head, and ends there.
        [[nodiscard]] std::uint32_t head(std::size_t count) const { return static_cast<std::uint32_t>(size_ + count); }
        [[nodiscard]] std::uint32_t next(std::uint32_t line) const { return next_[line]; }

    private:
        std::size_t size_ = 0;
        std::vector<std::uint32_t> next_, previous_;
    };
    struct Choice {
        Pivot pivot{};
        std::uint64_t fill = UINT64_MAX;
    };

    [[nodiscard]] Choice choose();
    void consider(std::uint32_t column, std::uint32_t only_row, Choice& best);
    void pivot_on(const Pivot& pivot);
    void subtract(std::uint32_t column, double times, std::span<const Entry> multipliers);

    std::size_t size_ = 0;
    std::vector<std::vector<Entry>> columns_;
    /// The columns that have, or once had, an entry in each row.
    std::vector<std::vector<std::uint32_t>> rows_;
    std::vector<std::uint32_t> row_counts_;
    Buckets column_buckets_, row_buckets_;
    // By row: the pivot's multipliers, and the last subtraction that met an entry there.
    std::vector<double> multipliers_;
    std::vector<std::uint64_t> met_;
    std::uint64_t subtractions_ = 0;
    std::uint64_t work_ = 0;
};

}  // namespace dlx::detail::lp
