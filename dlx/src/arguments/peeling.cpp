#include "arguments/peeling.hpp"

#include <algorithm>
#include <numeric>

namespace dlx::arguments {

Ticks Peeling::step() {
    if (starts_.empty()) return index_columns();
    Ticks ticks = 0;
    while (!finished_ && ticks < step_length) ticks += settle_next();
    if (finished_) {
        columns_ = std::vector<std::uint32_t>();
        unknowns_ = std::vector<std::uint32_t>();
        nearly_settled_ = decltype(nearly_settled_)();
    }
    return ticks;
}

Ticks Peeling::index_columns() {
    for (const System::Row& row : system_.rows()) settled_.push_back(!row.exact());
    starts_.resize(settled_.size() + 1);
    unknowns_.resize(system_.column_count());
    for (std::uint32_t column = 0; column < unknowns_.size(); ++column) {
        for (const std::uint32_t row : system_.column(column)) starts_[row] += settled_[row] ? 0 : 1;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    columns_.resize(starts_.back());
    for (std::uint32_t column = 0; column < unknowns_.size(); ++column) {
        for (const std::uint32_t row : system_.column(column)) {
            if (settled_[row]) continue;
            columns_[--starts_[row]] = column;
            ++unknowns_[column];
        }
        enqueue(column);
    }
    return 10 * system_.entry_count() + 10 * settled_.size();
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
    return 8 * (starts_[row + 1] - starts_[row]);
}

void Peeling::enqueue(std::uint32_t column) {
    const std::uint32_t unknowns = unknowns_[column];
    if (unknowns >= 1 && unknowns <= nearly_settled_.size()) nearly_settled_[unknowns - 1].push_back(column);
}

}  // namespace dlx::arguments
