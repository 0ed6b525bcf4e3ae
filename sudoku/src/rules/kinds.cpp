// The table of rules.

#include "rules/kinds.hpp"

#include <array>

namespace dlx::sudoku::rules {

extern const Kind all_different, anti_consecutive, anti_king, anti_knight, arrow, between, black_dot, cage, diagonal,
    disjoint_sets, entropic, greater_than, jigsaw, little_killer, modular, palindrome, quad, region_sum_line, renban,
    sandwich, skyscraper, strict_kropki, strict_xv, thermo, v_mark, whisper, white_dot, windoku, x_mark, x_sum, zipper;

std::span<const Kind* const> kinds() {
    static constexpr std::array table{&all_different, &anti_consecutive,
                                      &anti_king,     &anti_knight,
                                      &arrow,         &between,
                                      &black_dot,     &cage,
                                      &diagonal,      &disjoint_sets,
                                      &entropic,      &greater_than,
                                      &jigsaw,        &little_killer,
                                      &modular,       &palindrome,
                                      &quad,          &region_sum_line,
                                      &renban,        &sandwich,
                                      &skyscraper,    &strict_kropki,
                                      &strict_xv,     &thermo,
                                      &v_mark,        &whisper,
                                      &white_dot,     &windoku,
                                      &x_mark,        &x_sum,
                                      &zipper};
    return table;
}

}  // namespace dlx::sudoku::rules
