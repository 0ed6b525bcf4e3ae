#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

namespace dlx::detail {

/// The limit on memory, from which the memos and packs of all threads reserve what they allocate.
class MemoryPool {
public:
    explicit MemoryPool(std::size_t limit) : limit_(limit), left_(limit) {}

    [[nodiscard]] std::size_t limit() const { return limit_; }

    /// Bytes taken from a pool, which go back when this ends.
    class Reservation {
    public:
        explicit Reservation(MemoryPool& pool) : pool_(pool) {}
        Reservation(Reservation&& other) noexcept : pool_(other.pool_), bytes_(std::exchange(other.bytes_, 0)) {}
        ~Reservation() { pool_.left_ += bytes_; }

        [[nodiscard]] std::size_t bytes() const { return bytes_; }

        /// False if that would take over two thirds of what is left, which would starve the others.
        bool grow_to(std::size_t bytes) {
            if (bytes <= bytes_) return true;
            const std::size_t more = bytes - bytes_;
            for (std::size_t left = pool_.left_; more <= left / 3 * 2;) {
                if (!pool_.left_.compare_exchange_weak(left, left - more)) continue;
                bytes_ = bytes;
                return true;
            }
            return false;
        }

    private:
        MemoryPool& pool_;
        std::size_t bytes_ = 0;
    };

private:
    std::size_t limit_;
    std::atomic<std::size_t> left_;
};

}  // namespace dlx::detail
