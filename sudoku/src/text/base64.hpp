#pragma once

/// Bits as base 64, in which ISS writes its patterns and f-puzzles its links.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::sudoku::text {

/// A queue of bits. Each figure of base 64 is six of them, highest first.
class Bits {
public:
    /// The order of a number's bits.
    enum class Order { highest_first, lowest_first };

    explicit Bits(Order order) : order_(order) {}
    /// It reads either alphabet, padded or not. Throws `Error` for any other character.
    Bits(Order order, std::string_view base64);

    [[nodiscard]] std::size_t left() const { return bits_.size() - taken_; }
    /// Throws `Error` if too few are left.
    std::uint32_t take(int width);
    void put(std::size_t number, int width);
    /// Fills the last unit of that width with zeros.
    void pad(std::size_t width) { bits_.resize((bits_.size() + width - 1) / width * width); }

    /// `last_two` are the figures for 62 and 63.
    [[nodiscard]] std::string base64(std::string_view last_two) const;

private:
    Order order_;
    std::vector<bool> bits_;
    std::size_t taken_ = 0;
};

/// lz-string's form of JSON. What is not ASCII is read as JSON's escapes, and must be written so. The first throws
/// `Error`.
std::string lz_expanded(std::string_view base64);
std::string lz_compressed(std::string_view json);

}  // namespace dlx::sudoku::text
