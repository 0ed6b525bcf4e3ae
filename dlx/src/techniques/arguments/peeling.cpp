#include "techniques/arguments/peeling.hpp"

#include <algorithm>
#include <numeric>

namespace dlx::arguments {

Peeling::Peeling(const System& system) : system_(system), starts_(system.rows().size() + 1) {
    for (const System::Row& row : system.rows()) settled_.push_back(!row.exact());
    unknowns_.reserve(system.column_count());
}

Ticks Peeling::step() {
    const std::uint32_t columns = system_.column_count();
    Ticks ticks = 0;
    while (!finished_ && ticks < step_length) {
        ticks += unknowns_.size() < columns ? count_next() : indexed_ < columns ? index_next() : settle_next();
    }
    if (finished_) {
        columns_.reset();
        unknowns_ = std::vector<std::uint32_t>();
        nearly_settled_ = decltype(nearly_settled_)();
    }
    return ticks;
}

Ticks Peeling::count_next() {
    const auto rows = system_.column(unknowns_.size());
    std::uint32_t unknowns = 0;
    for (const std::uint32_t row : rows) {
        if (settled_[row]) continue;
        ++starts_[row];
        ++unknowns;
    }
    unknowns_.push_back(unknowns);
    return 15 + 4 * rows.size();
}

Ticks Peeling::index_next() {
    if (indexed_ == 0) {
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        columns_ = std::make_unique_for_overwrite<std::uint32_t[]>(starts_.back());
    }
    const std::uint32_t column = indexed_++;
    for (const std::uint32_t row : system_.column(column)) {
        if (!settled_[row]) columns_[--starts_[row]] = column;
    }
    enqueue(column);
    return 15 + 2 * system_.column(column).size() + 12 * Ticks{unknowns_[column]};
}

Ticks Peeling::settle_next() {
    Ticks ticks = 20;
    for (std::vector<std::uint32_t>& queue : nearly_settled_) {
        for (; !queue.empty() && unknowns_[queue.back()] == 0; ticks += 2) queue.pop_back();
        if (queue.empty()) continue;
        const std::uint32_t column = queue.back();
        const auto rows = system_.column(column);
        const std::uint32_t row = *std::ranges::find_if(rows, [&](std::uint32_t other) { return !settled_[other]; });
        unknowns_[column] == 1 ? pivots_.push_back({row, column}) : parameters_.push_back(row);
        return ticks + settle(row);
    }
    while (first_unsettled_ < settled_.size() && settled_[first_unsettled_]) ++first_unsettled_;
    finished_ = first_unsettled_ == settled_.size();
    if (finished_) return ticks;
    parameters_.push_back(first_unsettled_);
    return ticks + settle(first_unsettled_);
}

Ticks Peeling::settle(std::uint32_t row) {
    settled_[row] = true;
    for (std::uint32_t at = starts_[row]; at < starts_[row + 1]; ++at) {
        --unknowns_[columns_[at]];
        enqueue(columns_[at]);
    }
    return 12 * (starts_[row + 1] - starts_[row]);
}

void Peeling::enqueue(std::uint32_t column) {
    const std::uint32_t unknowns = unknowns_[column];
    if (unknowns >= 1 && unknowns <= nearly_settled_.size()) nearly_settled_[unknowns - 1].push_back(column);
}

}  // namespace dlx::arguments
