#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace dlx::detail {

using Word = std::uint64_t;

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }
inline bool test_bit(const Word* words, std::size_t bit) { return (words[bit / 64] >> (bit % 64) & 1) != 0; }
inline void flip_bit(Word* words, std::size_t bit) { words[bit / 64] ^= Word{1} << (bit % 64); }

/// Calls `visit` with the number of each bit that is set, in ascending order.
template <class Visit>
void for_each_bit(std::span<const Word> words, Visit visit) {
    for (std::size_t at = 0; at < words.size(); ++at) {
        for (Word rest = words[at]; rest != 0; rest &= rest - 1) {
            visit(static_cast<std::uint32_t>(at * 64 + std::countr_zero(rest)));
        }
    }
}

}  // namespace dlx::detail
