// The table of rules.

#include "rules/kinds.hpp"

#include <array>

namespace dlx::sudoku::rules {

extern const Kind all_different, all_of, all_pairs, anti_consecutive, anti_king, anti_knight, anti_taxicab, any_of,
    arrow, automaton_rule, between, black_dot, cage, clone, column_indexing, contain_at_least, contain_exact,
    counting_circles, diagonal, difference, disjoint_sets, double_arrow, dutch_flatmates, entropic, equal_sum,
    equality_cage, even, given_rule, global_entropy, global_mod, greater_than, hidden_skyscraper, jigsaw, little_killer,
    lockout, look_and_say, lunchbox, maximum, minimum, modular, nabner, numbered_room, odd, pair_rule, palindrome,
    pill_arrow, quad, ratio, regex, region_sum_line, rellik_cage, renban, row_indexing, same_values, sandwich,
    skyscraper, slow_thermo, strict_black, strict_kropki, strict_white, strict_xv, sum_rule, sum_line, sum_loop, thermo,
    v_mark, value_indexing, whisper, white_dot, windoku, x_mark, x_sum, zipper;

std::span<const Kind* const> kinds() {
    constexpr auto listed = [](const auto&... kind) { return std::array{&kind...}; };
    static constexpr auto table = listed(
        all_different, all_of, all_pairs, anti_consecutive, anti_king, anti_knight, anti_taxicab, any_of, arrow,
        automaton_rule, between, black_dot, cage, clone, column_indexing, contain_at_least, contain_exact,
        counting_circles, diagonal, difference, disjoint_sets, double_arrow, dutch_flatmates, entropic, equal_sum,
        equality_cage, even, given_rule, global_entropy, global_mod, greater_than, hidden_skyscraper, jigsaw,
        little_killer, lockout, look_and_say, lunchbox, maximum, minimum, modular, nabner, numbered_room, odd,
        pair_rule, palindrome, pill_arrow, quad, ratio, regex, region_sum_line, rellik_cage, renban, row_indexing,
        same_values, sandwich, skyscraper, slow_thermo, strict_black, strict_kropki, strict_white, strict_xv, sum_rule,
        sum_line, sum_loop, thermo, v_mark, value_indexing, whisper, white_dot, windoku, x_mark, x_sum, zipper);
    return table;
}

}  // namespace dlx::sudoku::rules
