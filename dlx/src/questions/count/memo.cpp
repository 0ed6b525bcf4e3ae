#include "questions/count/memo.hpp"

#include <algorithm>
#include <new>
#include <span>
#include <vector>

#include "problem/count_access.hpp"

namespace dlx::detail {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;
constexpr std::size_t first_buckets = 256;
constexpr std::size_t growth = 4;
constexpr std::size_t modest_bytes = std::size_t{4} << 20;
// Moving more would keep the search from its limits for too long. Entries past it are counted afresh.
constexpr std::size_t max_buckets_moved = std::size_t{1} << 18;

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

Memo::Memo(MemoryPool& pool)
    : table_memory_(pool), big_memory_(pool), most_big_words_(pool.limit() / 4 / sizeof(std::uint64_t)) {
    std::size_t size = first_buckets;
    while (size > 1 && !table_memory_.grow_to(size * sizeof(Bucket))) size /= 2;
    table_ = &tables_.emplace_back(size);
}

std::optional<Count> Memo::find(Key key) {
    const Table& table = *table_.load(std::memory_order_acquire);
    for (const Entry& entry : table.buckets[key.low & table.mask].entries) {
        const std::uint64_t value = entry.value.load(relaxed);
        const Key stored{entry.low.load(relaxed) ^ value, entry.high.load(relaxed) ^ value};
        if (stored == key) return value;
        if (stored != twin(key)) continue;
        if (std::optional<Count> count = find_big(value)) return count;
    }
    return std::nullopt;
}

void Memo::store(Key key, const Count& count, std::uint64_t effort) {
    const std::optional<std::uint64_t> small = count.to_uint64();
    table_.load(std::memory_order_acquire)->put(small ? key : twin(key), small ? *small : store_big(count), effort + 1);
}

void Memo::note_stores(std::size_t stores, bool paying) {
    const std::size_t total = stores_.fetch_add(stores, relaxed) + stores;
    const std::unique_lock lock(growth_mutex_, std::try_to_lock);
    if (!lock) return;
    const Table& old = tables_.back();
    const std::size_t size = old.mask + 1;
    const std::size_t bytes = growth * size * sizeof(Bucket);
    if (total < size / 2 || (!paying && bytes > modest_bytes)) return;
    if (!table_memory_.grow_to(table_memory_.bytes() + bytes)) return;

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

std::optional<Count> Memo::find_big(std::uint64_t place) {
    std::vector<std::uint64_t> words;
    {
        const std::lock_guard lock(big_mutex_);
        if (place < forgotten_) return std::nullopt;
        const auto size = big_.begin() + static_cast<std::ptrdiff_t>(place - forgotten_);
        words.assign(size + 1, size + 1 + static_cast<std::ptrdiff_t>(*size));
    }
    return CountAccess::from_words(words);
}

std::uint64_t Memo::store_big(const Count& count) {
    const std::vector<std::uint64_t> words = CountAccess::words(count);
    const std::lock_guard lock(big_mutex_);
    const std::uint64_t place = forgotten_ + big_.size();
    big_.push_back(words.size());
    big_.insert(big_.end(), words.begin(), words.end());
    big_memory_.grow_to(std::min(big_.size(), most_big_words_) * sizeof(std::uint64_t));
    for (; big_.size() * sizeof(std::uint64_t) > big_memory_.bytes(); ++forgotten_) big_.pop_front();
    return place;
}

}  // namespace dlx::detail
