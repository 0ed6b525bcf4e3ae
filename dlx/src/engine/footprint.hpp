#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "engine/bit_words.hpp"
#include "engine/kernel.hpp"

namespace dlx::detail {

/// How large a residual problem would be as a `Pack`, summed up item by item in the residual's order.
class Footprint {
public:
    explicit Footprint(std::size_t options) : options_(options) {}

    void add_exact(std::size_t size) {
        if (lanes_++ % lanes_per_block == 0) height_ = 0;
        const std::size_t height = std::max(height_, (size + 7) / 8);
        lane_planes_ += height - height_;
        height_ = height;
        uses_ += size;
    }
    void add_counted(std::size_t size) {
        ++counted_;
        uses_ += size;
    }

    [[nodiscard]] std::size_t options() const { return options_; }
    [[nodiscard]] std::size_t lanes() const { return lanes_; }
    [[nodiscard]] std::size_t counted() const { return counted_; }
    [[nodiscard]] std::size_t uses() const { return uses_; }
    [[nodiscard]] std::size_t planes() const {
        return lane_planes_ + (words_for(lanes_) + words_for(options_) + words_per_plane - 1) / words_per_plane;
    }

private:
    std::size_t options_;
    std::size_t lanes_ = 0;
    std::size_t counted_ = 0;
    std::size_t uses_ = 0;
    std::size_t lane_planes_ = 0;
    std::size_t height_ = 0;  // Of the last block.
};

}  // namespace dlx::detail
