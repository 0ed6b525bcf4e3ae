#pragma once

#include <algorithm>
#include <cstddef>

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
        tallest_ = std::max(tallest_, height);
    }
    void add_counted() { ++counted_; }

    [[nodiscard]] std::size_t options() const { return options_; }
    [[nodiscard]] std::size_t lanes() const { return lanes_; }
    [[nodiscard]] std::size_t counted() const { return counted_; }
    [[nodiscard]] std::size_t blocks() const { return (lanes_ + lanes_per_block - 1) / lanes_per_block; }
    [[nodiscard]] std::size_t tallest() const { return tallest_; }

    /// If so, every block is made as tall as the tallest.
    [[nodiscard]] bool fits_registers() const {
        const std::size_t padded = blocks() * tallest_;
        return lanes_ > 0 && tallest_ <= max_register_height &&
               padded <= std::min(max_register_planes, 2 * lane_planes_) && tail() <= register_tail(blocks(), tallest_);
    }
    [[nodiscard]] std::size_t planes() const {
        return fits_registers() ? blocks() * tallest_ + register_tail(blocks(), tallest_) : lane_planes_ + tail();
    }

private:
    [[nodiscard]] std::size_t tail() const {
        return (words_for(lanes_) + words_for(options_) + words_per_plane - 1) / words_per_plane;
    }

    std::size_t options_;
    std::size_t lanes_ = 0;
    std::size_t counted_ = 0;
    std::size_t lane_planes_ = 0;
    std::size_t height_ = 0;  // Of the last block.
    std::size_t tallest_ = 0;
};

}  // namespace dlx::detail
