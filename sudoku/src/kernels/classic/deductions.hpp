#pragma once

/// The rules work on triads: the three cells that a box shares with a row or a column. A triad holds exactly three
/// digits, and a digit lies in exactly one of the three triads of a line or of a box. Those two facts give naked and
/// hidden singles, locked candidates, and hidden triples in a triad. The idea is from Tom Dillon's tdoku.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "kernels/classic/lanes.hpp"

// Every function that passes a vector is inlined, so no calling convention for vectors is involved.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace dlx::sudoku::classic {

template <class T>
using Three = std::array<T, 3>;

/// Three lines that cross three boxes: the steps between cells, along a line and from one line to the next.
struct Direction {
    std::size_t along;
    std::size_t across;
};
inline constexpr Direction rows{1, 9};
inline constexpr Direction columns{9, 1};

/// The rules for as many lanes as fit a `Vector`. Comparing vectors gives −1 in the lanes where it holds, else 0.
template <class Vector>
class Deductions {
public:
    static constexpr std::size_t width = sizeof(Vector) / sizeof(DigitSet);

    [[gnu::always_inline]] static Verdicts deduce(Boards& boards, LaneSet busy) {
        Verdicts verdicts;
        for (std::size_t lane = 0; lane < lane_count && busy >> lane != 0; lane += width)
            Deductions(boards, lane).round(busy, verdicts);
        return verdicts;
    }

private:
    struct Effect {
        /// The digits that some cell lost.
        Vector narrowed{};
        /// It is 0 if some cell lost all of them.
        Vector least = Vector{} + all_digits;
    };

    Deductions(Boards& boards, std::size_t first_lane) : boards_(boards), first_lane_(first_lane) {}

    [[gnu::always_inline]] void round(LaneSet busy, Verdicts& verdicts) {
        Effect by_rows;
        Effect by_columns;
        for (std::size_t band = 0; band < 3; ++band) narrow_chute<rows>(27 * band, by_rows);
        for (std::size_t stack = 0; stack < 3; ++stack) narrow_chute<columns>(3 * stack, by_columns);

        // The rows might still have more to give, but it is cheaper to branch than to find out.
        const LaneSet failed = busy & lanes(by_columns.least == 0);
        const LaneSet quiet = busy & lanes(by_columns.narrowed == 0) & ~failed;
        verdicts.failed |= failed;
        if (quiet == 0) return;

        const Vector best = best_branch();
        const LaneSet stuck = quiet & lanes(best >= size_unit);
        verdicts.stuck |= stuck;
        const Vector cells = best & (crowd_unit - 1);
        for (std::size_t lane = 0; lane < width; ++lane) {
            verdicts.branch_cell[first_lane_ + lane] = cells[lane];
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
        // The digits that each triad may hold and those that it may lack, by line and then by box.
        Three<Three<Vector>> may_hold, may_lack;
#pragma GCC unroll 9
        for (std::size_t triad = 0; triad < 9; ++triad) {
            const auto [a, b, c] = load_triad(start(triad / 3, triad % 3), direction.along);
            may_hold[triad / 3][triad % 3] = a | b | c;
            may_lack[triad / 3][triad % 3] = ~(if_single(a) | if_single(b) | if_single(c));
        }
        // A digit with no other place in the line or box is needed even if it has none here: that empties a cell.
#pragma GCC unroll 9
        for (std::size_t triad = 0; triad < 9; ++triad) {
            const auto [a, b, c, d] = neighbours(may_hold, triad / 3, triad % 3);
            may_lack[triad / 3][triad % 3] &= (a | b) & (c | d);
        }
#pragma GCC unroll 9
        for (std::size_t triad = 0; triad < 9; ++triad) {
            const auto [a, b, c, d] = neighbours(may_lack, triad / 3, triad % 3);
            const Vector& spare = may_lack[triad / 3][triad % 3];
            const Vector needs_three = with_lowest(with_lowest(spare)) < all_digits;
            narrow_triad(start(triad / 3, triad % 3), direction.along, spare, a & b & c & d & ~(spare & needs_three),
                         effect);
        }
    }

    /// Narrows the cells of a triad that may hold only the digits `allowed`, and must hold all but the `spare` ones.
    [[gnu::always_inline]] void narrow_triad(std::size_t start, std::size_t step, const Vector& spare,
                                             const Vector& allowed, Effect& effect) {
        const Three<Vector> before = load_triad(start, step);
        const Three<Vector> left{before[0] & allowed, before[1] & allowed, before[2] & allowed};
#pragma GCC unroll 3
        for (std::size_t i = 0; i < 3; ++i) {
            const Vector not_needed = spare | left[(i + 1) % 3] | left[(i + 2) % 3];
            const Vector after = left[i] & ~(not_needed & (not_needed < all_digits));
            effect.narrowed |= before[i] ^ after;
            effect.least = after < effect.least ? after : effect.least;
            store(start + i * step, after);
        }
    }

    // A branch's rating holds, from the top: how few candidates the cell has, its crowd, and its number.
    static constexpr DigitSet crowd_unit = 1 << 7;
    static constexpr DigitSet size_unit = 1 << 13;
    /// The *crowd* counts the open cells of the row and the column once, and those of the box three times. Those of
    /// the cell's two triads then count against it, since a guess tells more if it reaches other triads.
    static constexpr DigitSet box_weight = 3, triad_weight = -5;
    /// So that no crowd is negative.
    static constexpr DigitSet crowd_offset = 9;

    /// The highest rating, which is below `size_unit` just if the board is full.
    [[nodiscard, gnu::always_inline]] Vector best_branch() const {
        std::array<Vector, cell_count> by_size;
        // The open cells of each triad, by line and then by box.
        std::array<Three<Vector>, 9> across, down;
#pragma GCC unroll 1
        for (std::size_t band = 0; band < 3; ++band) {
#pragma GCC unroll 27
            for (std::size_t place = 0; place < 27; ++place) {
                const std::size_t cell = 27 * band + place, line = place / 9, column = place % 9;
                const Vector digits = load(cell), open = without_lowest<1>(digits) > 0;
                by_size[cell] =
                    ((open & 3) + (without_lowest<2>(digits) > 0) + (without_lowest<3>(digits) > 0)) * size_unit;
                Vector &in_row = across[3 * band + line][column / 3], &in_column = down[column][band];
                in_row = (column % 3 == 0 ? Vector{} : in_row) - open;
                in_column = (line == 0 ? Vector{} : in_column) - open;
            }
        }
        // From here on, `down` holds what a triad and its column add to a rating.
#pragma GCC unroll 9
        for (std::size_t column = 0; column < 9; ++column) {
            const Vector whole = (sum(down[column]) + crowd_offset) * crowd_unit + static_cast<DigitSet>(column);
            for (Vector& triad : down[column]) triad = whole + triad * DigitSet{triad_weight * crowd_unit};
        }
        Vector best{};
#pragma GCC unroll 1
        for (std::size_t band = 0; band < 3; ++band) {
            const Three<Vector>* const lines = &across[3 * band];
#pragma GCC unroll 27
            for (std::size_t place = 0; place < 27; ++place) {
                const std::size_t line = place / 9, column = place % 9, box = column / 3;
                const Vector in_box = lines[0][box] + lines[1][box] + lines[2][box];
                const Vector crowd = sum(lines[line]) + in_box * box_weight + lines[line][box] * triad_weight;
                const Vector of_row = crowd * crowd_unit + static_cast<DigitSet>(27 * band + 9 * line);
                const Vector rating = by_size[27 * band + place] + down[column][band] + of_row;
                best = rating > best ? rating : best;
            }
        }
        return best;
    }

    [[gnu::always_inline]] static Vector sum(const Three<Vector>& three) { return three[0] + three[1] + three[2]; }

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

    /// The other two triads of the line, and then those of the box.
    [[gnu::always_inline]] static std::array<Vector, 4> neighbours(const Three<Three<Vector>>& triads, std::size_t line,
                                                                   std::size_t box) {
        return {triads[line][(box + 1) % 3], triads[line][(box + 2) % 3], triads[(line + 1) % 3][box],
                triads[(line + 2) % 3][box]};
    }

    /// Adds the lowest digit that is missing.
    [[gnu::always_inline]] static Vector with_lowest(const Vector& digits) { return digits | (digits + 1); }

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
        // Each lane of a word keeps another bit, and a product adds those up in the word's top lane.
        constexpr std::size_t per_word = 4;
        Vector bits{};
        for (std::size_t lane = 0; lane < width; ++lane) bits[lane] = static_cast<DigitSet>(1 << (lane % per_word));
        bits &= holds;
        std::array<std::uint64_t, width / per_word> words;
        std::memcpy(words.data(), &bits, sizeof bits);
        LaneSet set = 0;
#pragma GCC unroll 8
        for (std::size_t at = 0; at < words.size(); ++at)
            set |= (words[at] * 0x0001'0001'0001'0001 >> 48) << (per_word * at);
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

}  // namespace dlx::sudoku::classic
