#include "fill/swap_scan.hpp"

#include <algorithm>
#include <bit>

#include "common/instruction_sets.hpp"

namespace dlx::sudoku::filling {
namespace {

/// Ties go to the first block of digits from a random one, and within it to the first digit from a random one.
int first_block(int digits, std::uint32_t luck) { return (luck >> 16) * (digits / scan_width) >> 16; }
int first_lane(std::uint32_t luck) { return luck % scan_width; }

template <class Ties>
[[gnu::always_inline]] inline int pick(int digits, std::uint32_t luck, const Ties& ties_from) {
    for (int from = first_block(digits, luck) * scan_width;;
         from = from + scan_width < digits ? from + scan_width : 0) {
        if (const std::uint32_t ties = ties_from(from); ties != 0) {
            return from + (std::countr_zero(std::rotr(ties, first_lane(luck))) + first_lane(luck)) % scan_width;
        }
    }
}

#ifdef __x86_64__
DLX_BEGIN_LEVEL(DLX_AVX2)

__m256i load(const void* bytes) { return _mm256_loadu_si256(static_cast<const __m256i*>(bytes)); }

__m256i load_twice(const void* bytes) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(static_cast<const __m128i*>(bytes)));
}

int least(__m256i bytes) {
    __m128i half = _mm_min_epi8(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1));
    half = _mm_xor_si128(half, _mm_set1_epi8(INT8_MIN));
    half = _mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16(half, 8)));
    return (_mm_cvtsi128_si32(half) & UINT8_MAX) + INT8_MIN;
}

struct LineCosts {
    __m256i costs;
    __m256i same_line;
};

/// A shuffle looks up 16 lines, and gives 0 for `nowhere`. Wide boxes take two.
template <bool wide>
[[gnu::always_inline]] inline LineCosts line_costs(const ScanLines& lines, int mover, int from) {
    const __m256i places = load(lines.places + from);
    __m256i costs = _mm256_shuffle_epi8(load_twice(lines.add_costs_there), places);
    if constexpr (wide) {
        const __m256i upper = _mm256_shuffle_epi8(load_twice(lines.add_costs_there + 16), places);
        costs = _mm256_blendv_epi8(costs, upper, _mm256_slli_epi16(places, 3));
    }
    costs = _mm256_sub_epi8(costs, _mm256_set1_epi8(lines.drop_gains[mover]));
    costs = _mm256_subs_epi8(_mm256_add_epi8(costs, load(lines.add_costs_here + from)), load(lines.drop_gains + from));
    const __m256i same_line = _mm256_cmpeq_epi8(places, _mm256_set1_epi8(lines.places[mover]));
    return {_mm256_andnot_si256(same_line, costs), same_line};
}

template <bool wide>
Swap scan_with_avx2(const std::array<ScanLines, 2>& lines, int mover, int digits, std::uint32_t luck) {
    const __m256i dearest = _mm256_set1_epi8(INT8_MAX);
    __m256i costs[max_scan_digits / scan_width];
    __m256i lowest = dearest;
    for (int block = 0; block < digits / scan_width; ++block) {
        const LineCosts rows = line_costs<wide>(lines[0], mover, block * scan_width);
        const LineCosts columns = line_costs<wide>(lines[1], mover, block * scan_width);
        const __m256i itself = _mm256_and_si256(dearest, _mm256_and_si256(rows.same_line, columns.same_line));
        costs[block] = _mm256_or_si256(_mm256_adds_epi8(rows.costs, columns.costs), itself);
        lowest = _mm256_min_epi8(lowest, costs[block]);
    }
    const int cost = least(lowest);
    if (cost >= 0) return {cost, 0};
    std::uint32_t ties[max_scan_digits / scan_width];
    for (int block = 0; block < digits / scan_width; ++block) {
        ties[block] = _mm256_movemask_epi8(_mm256_cmpeq_epi8(costs[block], _mm256_set1_epi8(cost)));
    }
    return {cost, pick(digits, luck, [&](int from) { return ties[from / scan_width]; })};
}

DLX_END_LEVEL
#endif

}  // namespace

Swap scan_swaps_portably(const std::array<ScanLines, 2>& lines, int mover, int digits, std::uint32_t luck) {
    std::array<std::int16_t, max_scan_digits> costs;
    std::fill_n(costs.begin(), digits, 0);
    for (const ScanLines& line : lines) {
        std::array<std::int8_t, nowhere + 1> add_costs_there{};
        std::copy_n(line.add_costs_there, scan_width, add_costs_there.begin());
        for (int digit = 0; digit < digits; ++digit) {
            const int add_costs = add_costs_there[line.places[digit]] + line.add_costs_here[digit];
            const int drop_gains = line.drop_gains[mover] + line.drop_gains[digit];
            costs[digit] += line.places[digit] == line.places[mover] ? 0 : add_costs - drop_gains;
        }
    }
    costs[mover] = INT8_MAX;
    const int cost = *std::min_element(costs.begin(), costs.begin() + digits);
    if (cost >= 0) return {cost, 0};
    return {cost, pick(digits, luck, [&](int from) {
                std::uint32_t ties = 0;
                for (int lane = 0; lane < scan_width; ++lane) ties |= std::uint32_t{costs[from + lane] == cost} << lane;
                return ties;
            })};
}

SwapScan fastest_swap_scan([[maybe_unused]] int lines) {
#ifdef __x86_64__
    if (DLX_PROCESSOR_HAS(DLX_AVX2)) {
        return lines > 16 ? scan_with_avx2<true> : scan_with_avx2<false>;
    }
#endif
    return scan_swaps_portably;
}

}  // namespace dlx::sudoku::filling
