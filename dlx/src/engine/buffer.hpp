#pragma once

#include <cstddef>
#include <memory>

namespace dlx::detail {

/// Scratch memory that, unlike a vector, is not cleared: pages that a search never reaches cost nothing.
template <class T>
class Buffer {
public:
    /// Makes space for `count` values. Those held before may be lost.
    T* reserve(std::size_t count) {
        if (count > capacity_) {
            values_.reset();
            capacity_ = 0;
            values_ = std::make_unique_for_overwrite<T[]>(count + count / 4);
            capacity_ = count + count / 4;
        }
        return data();
    }

    [[nodiscard]] T* data() const { return values_.get(); }

private:
    std::unique_ptr<T[]> values_;
    std::size_t capacity_ = 0;
};

}  // namespace dlx::detail
