// The rules work on triads: the three cells that a box shares with a row or a column. A triad holds exactly three
// digits, and a digit lies in exactly one of the three triads of a line or of a box. Those two facts give naked and
// hidden singles, locked candidates, and naked triples in a triad. The idea is from Tom Dillon's tdoku.

#include "kernels/classic/lanes.hpp"

#include <cstring>

#include "common/instruction_sets.hpp"

// Every function that passes a vector is inlined, so no calling convention for vectors is involved.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace dlx::sudoku::classic {
namespace {

template <class T>
using Three = std::array<T, 3>;

/// Three lines that cross three boxes: the steps between cells, along a line and from one line to the next.
struct Direction {
    std::size_t along;
    std::size_t across;
};
constexpr Direction rows{1, 9};
constexpr Direction columns{9, 1};

/// The rules for as many lanes as fit a `Vector`. Comparing vectors gives −1 in the lanes where it holds, else 0.
template <class Vector>
class Rules {
public:
    static constexpr std::size_t width = sizeof(Vector) / sizeof(DigitSet);

    [[gnu::always_inline]] static Verdicts deduce(Boards& boards, LaneSet busy) {
        Verdicts verdicts;
        for (std::size_t lane = 0; busy >> lane != 0; lane += width) Rules(boards, lane).round(busy, verdicts);
        return verdicts;
    }

private:
    struct Effect {
        /// The digits that some cell lost.
        Vector narrowed{};
        /// Whether some cell lost all of them.
        Vector emptied{};
    };

    Rules(Boards& boards, std::size_t first_lane) : boards_(boards), first_lane_(first_lane) {}

    [[gnu::always_inline]] void round(LaneSet busy, Verdicts& verdicts) {
        Effect by_rows;
        Effect by_columns;
        for (std::size_t band = 0; band < 3; ++band) narrow_chute<rows>(27 * band, by_rows);
        for (std::size_t stack = 0; stack < 3; ++stack) narrow_chute<columns>(3 * stack, by_columns);

        // The rows might still have more to give, but it is cheaper to branch than to find out.
        const LaneSet failed = busy & lanes(by_columns.emptied);
        const LaneSet quiet = busy & lanes(by_columns.narrowed == 0) & ~failed;
        verdicts.failed |= failed;
        if (quiet == 0) return;

        const Vector best = best_branch();
        const LaneSet stuck = quiet & lanes(best != 0);
        verdicts.stuck |= stuck;
        for (std::size_t lane = 0; lane < width; ++lane) {
            verdicts.branch_cell[first_lane_ + lane] = best[lane] % crowd_unit;
        }
        // On a full board, quiet columns vouch for the columns and boxes only.
        if (const LaneSet full = quiet & ~stuck; full != 0) verdicts.solved |= full & lanes(rows_hold_every_digit());
    }

    /// Applies the rules to the nine triads of a band or stack whose first cell is `corner`.
    template <Direction direction>
    [[gnu::always_inline]] void narrow_chute(std::size_t corner, Effect& effect) {
        const auto start = [corner](std::size_t line, std::size_t box) {
            return corner + line * direction.across + 3 * box * direction.along;
        };
        // The digits that each triad may hold and those that it must, by line and then by box.
        Three<Three<Vector>> may;
        Three<Three<Vector>> must;
#pragma GCC unroll 9
        for (std::size_t triad = 0; triad < 9; ++triad) {
            const auto [a, b, c] = load_triad(start(triad / 3, triad % 3), direction.along);
            const Vector any = a | b | c;
            may[triad / 3][triad % 3] = any;
            must[triad / 3][triad % 3] =
                if_single(a) | if_single(b) | if_single(c) | (any & (without_lowest<3>(any) == 0));
        }
        // A digit with no other place in the line or box is needed even if it has none here: that empties a cell.
#pragma GCC unroll 9
        for (std::size_t triad = 0; triad < 9; ++triad) {
            const std::size_t line = triad / 3;
            const std::size_t box = triad % 3;
            must[line][box] |= all_digits ^ (rest_of_line(may, line, box) & rest_of_box(may, line, box));
        }
#pragma GCC unroll 9
        for (std::size_t triad = 0; triad < 9; ++triad) {
            const std::size_t line = triad / 3;
            const std::size_t box = triad % 3;
            const Vector taken = rest_of_line(must, line, box) | rest_of_box(must, line, box);
            narrow_triad(start(line, box), direction.along, must[line][box], taken, effect);
        }
    }

    /// Narrows the cells of a triad that must hold the digits `needed` and cannot hold those `taken`.
    [[gnu::always_inline]] void narrow_triad(std::size_t start, std::size_t step, const Vector& needed,
                                             const Vector& taken, Effect& effect) {
        const Three<Vector> before = load_triad(start, step);
        const Three<Vector> left{before[0] & ~taken, before[1] & ~taken, before[2] & ~taken};
#pragma GCC unroll 3
        for (std::size_t i = 0; i < 3; ++i) {
            const Vector only_here = needed & ~(left[(i + 1) % 3] | left[(i + 2) % 3]);
            const Vector after = left[i] & (only_here | (only_here == 0));
            effect.narrowed |= before[i] ^ after;
            effect.emptied |= after == 0;
            store(start + i * step, after);
        }
    }

    // A branch's rating holds, from the top: bonuses for few candidates, the crowd, and the cell's number.
    static constexpr DigitSet crowd_unit = 1 << 7;
    static constexpr DigitSet triple_bonus = 1 << 12;
    static constexpr DigitSet pair_bonus = 1 << 13;

    /// The highest rating of an open cell, or 0 if there is none. Among the cells with fewest candidates, it prefers
    /// the one with the largest crowd of open cells in its row, column and box, where a guess has the most effect.
    [[nodiscard, gnu::always_inline]] Vector best_branch() const {
        std::array<Vector, 9> in_row{};
        std::array<Vector, 9> in_column{};
        std::array<Vector, 9> in_box{};
#pragma GCC unroll 81
        for (std::size_t cell = 0; cell < cell_count; ++cell) {
            const Vector open = without_lowest<1>(load(cell)) > 0;
            in_row[cell / 9] -= open;
            in_column[cell % 9] -= open;
            in_box[cell / 27 * 3 + cell % 9 / 3] -= open;
        }
#pragma GCC unroll 9
        for (std::size_t i = 0; i < 9; ++i) {
            in_row[i] = in_row[i] * crowd_unit + static_cast<DigitSet>(9 * i);
            in_column[i] = in_column[i] * crowd_unit + static_cast<DigitSet>(i);
            in_box[i] *= crowd_unit;
        }
        Vector best{};
        for (std::size_t row = 0; row < 9; ++row) {
#pragma GCC unroll 9
            for (std::size_t column = 0; column < 9; ++column) {
                const Vector digits = load(9 * row + column);
                Vector rating = in_row[row] + in_box[row / 3 * 3 + column / 3] + in_column[column];
                rating |= (without_lowest<2>(digits) == 0) & pair_bonus;
                rating |= (without_lowest<3>(digits) == 0) & triple_bonus;
                rating &= without_lowest<1>(digits) > 0;
                best = rating > best ? rating : best;
            }
        }
        return best;
    }

    [[nodiscard, gnu::always_inline]] Vector rows_hold_every_digit() const {
        Vector in_all_rows = ~Vector{};
        for (std::size_t row = 0; row < 9; ++row) {
            Vector in_row{};
#pragma GCC unroll 9
            for (std::size_t column = 0; column < 9; ++column) in_row |= load(9 * row + column);
            in_all_rows &= in_row;
        }
        return in_all_rows == all_digits;
    }

    [[gnu::always_inline]] static Vector rest_of_line(const Three<Three<Vector>>& triads, std::size_t line,
                                                      std::size_t box) {
        return triads[line][(box + 1) % 3] | triads[line][(box + 2) % 3];
    }

    [[gnu::always_inline]] static Vector rest_of_box(const Three<Three<Vector>>& triads, std::size_t line,
                                                     std::size_t box) {
        return triads[(line + 1) % 3][box] | triads[(line + 2) % 3][box];
    }

    /// Empty exactly if there were at most `count` digits. No vector unit that we use counts bits as cheaply.
    template <int count>
    [[gnu::always_inline]] static Vector without_lowest(const Vector& digits) {
        Vector rest = digits;
#pragma GCC unroll 3
        for (int i = 0; i < count; ++i) rest &= rest - 1;
        return rest;
    }

    [[gnu::always_inline]] static Vector if_single(const Vector& digits) {
        return digits & (without_lowest<1>(digits) == 0);
    }

    /// The lanes in which a comparison held.
    [[nodiscard, gnu::always_inline]] LaneSet lanes(const Vector& holds) const {
        LaneSet set = 0;
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < width; ++lane) set |= holds[lane] & (1U << lane);
        return set << first_lane_;
    }

    [[nodiscard, gnu::always_inline]] Vector load(std::size_t cell) const {
        Vector digits;
        std::memcpy(&digits, &boards_.cells[cell][first_lane_], sizeof digits);
        return digits;
    }

    [[nodiscard, gnu::always_inline]] Three<Vector> load_triad(std::size_t start, std::size_t step) const {
        return {load(start), load(start + step), load(start + 2 * step)};
    }

    [[gnu::always_inline]] void store(std::size_t cell, const Vector& digits) {
        std::memcpy(&boards_.cells[cell][first_lane_], &digits, sizeof digits);
    }

    Boards& boards_;
    std::size_t first_lane_;
};

/// SSE2 on x86-64, NEON on ARM64, and plain integers where there is no vector unit.
Verdicts deduce_portably(Boards& boards, LaneSet busy) {
    using Vector [[gnu::vector_size(16)]] = DigitSet;
    return Rules<Vector>::deduce(boards, busy);
}

#ifdef __x86_64__
DLX_BEGIN_LEVEL(DLX_AVX2)
Verdicts deduce_with_avx2(Boards& boards, LaneSet busy) {
    using Vector [[gnu::vector_size(32)]] = DigitSet;
    return Rules<Vector>::deduce(boards, busy);
}
DLX_END_LEVEL
#endif

}  // namespace

std::span<const Form> available_forms() {
#ifdef __x86_64__
    static constexpr std::array forms{Form{"avx2", deduce_with_avx2}, Form{"portable", deduce_portably}};
    return std::span(forms).subspan(DLX_PROCESSOR_HAS(DLX_AVX2) ? 0 : 1);
#else
    static constexpr std::array forms{Form{"portable", deduce_portably}};
    return forms;
#endif
}

}  // namespace dlx::sudoku::classic
