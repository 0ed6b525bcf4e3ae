#include "counting/memo.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <span>
#include <utility>

#include "count_access.hpp"

namespace dlx::detail {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;
constexpr std::size_t first_buckets = 256;
constexpr std::size_t growth = 4;
constexpr std::size_t modest_bytes = std::size_t{4} << 20;
// Moving more would keep the search from its limits for too long. Entries past it are counted afresh.
constexpr std::size_t max_buckets_moved = std::size_t{1} << 18;

// Of the limit, the tables together get up to two thirds, and each generation of big counts an eighth.
std::size_t largest_table(std::size_t memory_limit) { return memory_limit / 2; }
std::size_t largest_generation(std::size_t memory_limit) { return memory_limit / 8; }

}  // namespace

// Unlike `new`, `calloc` leaves a large table's pages untouched until they are used.
Memo::Table::Table(std::size_t size) : memory(std::calloc(size + 1, sizeof(Bucket)), std::free), mask(size - 1) {
    if (!memory) throw std::bad_alloc();
    void* start = memory.get();
    std::size_t space = (size + 1) * sizeof(Bucket);
    buckets = static_cast<Bucket*>(std::align(alignof(Bucket), size * sizeof(Bucket), start, space));
}

void Memo::Table::put(Key key, std::uint64_t value, std::uint64_t effort) const {
    auto& [first, second] = buckets[key.low & mask].entries;
    Entry& entry = first.effort.load(relaxed) <= second.effort.load(relaxed) ? first : second;
    entry.low.store(key.low ^ value, relaxed);
    entry.high.store(key.high ^ value, relaxed);
    entry.value.store(value, relaxed);
    entry.effort.store(effort, relaxed);
}

Memo::Memo(std::size_t memory_limit) : memory_limit_(memory_limit) {
    const std::size_t affordable = std::bit_floor(largest_table(memory_limit) / sizeof(Bucket));
    table_ = &tables_.emplace_back(std::clamp<std::size_t>(affordable, 1, first_buckets));
}

std::optional<Count> Memo::find(Key key) {
    const Table& table = *table_.load(std::memory_order_acquire);
    for (const Entry& entry : table.buckets[key.low & table.mask].entries) {
        const std::uint64_t value = entry.value.load(relaxed);
        if ((entry.low.load(relaxed) ^ value) != key.low || (entry.high.load(relaxed) ^ value) != key.high) continue;
        return value == elsewhere ? find_big(key) : Count(value);
    }
    return std::nullopt;
}

void Memo::store(Key key, const Count& count, std::uint64_t effort) {
    const std::uint64_t value = count.to_uint64().value_or(elsewhere);
    if (value == elsewhere) store_big(key, count);
    table_.load(std::memory_order_acquire)->put(key, value, effort + 1);
}

void Memo::note_stores(std::size_t stores, bool paying) {
    const std::size_t total = stores_.fetch_add(stores, relaxed) + stores;
    const std::unique_lock lock(growth_mutex_, std::try_to_lock);
    if (!lock) return;
    const Table& old = tables_.back();
    const std::size_t size = old.mask + 1;
    const std::size_t bytes = growth * size * sizeof(Bucket);
    if (total < size / 2 || bytes > largest_table(memory_limit_) || (!paying && bytes > modest_bytes)) return;

    const Table& grown = tables_.emplace_back(growth * size);
    for (const Bucket& bucket : std::span(old.buckets, std::min(size, max_buckets_moved))) {
        for (const Entry& entry : bucket.entries) {
            const std::uint64_t value = entry.value.load(relaxed);
            const Key key{entry.low.load(relaxed) ^ value, entry.high.load(relaxed) ^ value};
            if (const std::uint64_t effort = entry.effort.load(relaxed); effort > 0) grown.put(key, value, effort);
        }
    }
    table_.store(&grown, std::memory_order_release);
}

std::optional<Count> Memo::find_big(Key key) {
    const std::lock_guard lock(big_mutex_);
    for (const BigCounts* counts : {&big_, &older_big_}) {
        if (const auto entry = counts->find(key); entry != counts->end()) return entry->second;
    }
    return std::nullopt;
}

void Memo::store_big(Key key, const Count& count) {
    constexpr std::size_t overhead = 144;
    const std::lock_guard lock(big_mutex_);
    big_bytes_ += overhead + CountAccess::bytes(count);
    big_.emplace(key, count);
    if (big_bytes_ <= largest_generation(memory_limit_)) return;
    older_big_ = std::exchange(big_, {});
    big_bytes_ = 0;
}

}  // namespace dlx::detail
