#pragma once

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "dlx/count.hpp"
#include "engine/memory_pool.hpp"
#include "questions/count/key.hpp"

namespace dlx::detail {

/// The counts of subproblems, shared by all threads within a limit on memory. It may forget any of them.
class Memo {
public:
    explicit Memo(MemoryPool& pool);

    [[nodiscard]] std::optional<Count> find(Key key);
    /// When space is short, a count that took more `effort` is kept longer.
    void store(Key key, const Count& count, std::uint64_t effort);
    /// Tells it of more stores, and lets it grow for them. While it is not `paying` it stays modest.
    void note_stores(std::size_t stores, bool paying);

private:
    /// Read and written without a lock. The key is stored mixed with the value, so a torn entry matches no key.
    struct Entry {
        std::atomic<std::uint64_t> low, high, value, effort;
    };
    struct alignas(64) Bucket {
        Entry entries[2];
    };
    struct Table {
        explicit Table(std::size_t size);
        void put(Key key, std::uint64_t value, std::uint64_t effort) const;

        std::unique_ptr<void, decltype(&std::free)> memory;
        Bucket* buckets;
        std::size_t mask;
    };

    /// A count beyond 64 bits is stored under this key, in the same bucket, with its place in `big_` as the value.
    static Key twin(Key key) { return {key.low, ~key.high}; }

    std::optional<Count> find_big(std::uint64_t place);
    std::uint64_t store_big(const Count& count);

    MemoryPool::Reservation table_memory_, big_memory_;
    std::size_t most_big_words_;
    std::atomic<const Table*> table_;

    alignas(64) std::mutex growth_mutex_;
    std::deque<Table> tables_;  // Outgrown ones stay, as another thread may still be reading them.
    std::atomic<std::size_t> stores_ = 0;

    std::mutex big_mutex_;
    /// For each big count its size, then its words. Millions of separate objects would take too long to free.
    std::deque<std::uint64_t> big_;
    std::uint64_t forgotten_ = 0;  // The words that have left the front of `big_`.
};

}  // namespace dlx::detail
