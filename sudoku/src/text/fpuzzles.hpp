#pragma once

/// The members of f-puzzles' JSON that hold rules, for its reader and its writer.

#include <array>
#include <string_view>

namespace dlx::sudoku::text::fpuzzles {

/// What each entry of a member has.
enum class Entry {
    none,     ///< The member is a switch.
    cell,     ///< `cell`. Together the entries make one rule.
    cells,    ///< `cells`, and perhaps a `value`.
    lines,    ///< `lines`, each of which is a rule, and perhaps a `value`.
    outside,  ///< `cell`, which lies beside the grid, and a `value`.
};

struct Field {
    std::string_view member;
    std::string_view rule;
    Entry entry;
    /// f-puzzles itself does not draw what its add-ons bring, so that comes with drawn marks which bear this label.
    std::string_view label = {};
    std::string_view colour = {};
};

inline constexpr auto fields = std::to_array<Field>({
    {"antiknight", "anti-knight", Entry::none},
    {"antiking", "anti-king", Entry::none},
    {"disjointgroups", "disjoint-sets", Entry::none},
    {"odd", "odd", Entry::cell},
    {"even", "even", Entry::cell},
    {"minimum", "minimum", Entry::cell},
    {"maximum", "maximum", Entry::cell},
    {"killercage", "cage", Entry::cells},
    {"extraregion", "all-different", Entry::cells},
    {"rowindexer", "row-indexing", Entry::cells, "Row Indexer", "#86EFAC"},
    {"columnindexer", "column-indexing", Entry::cells, "Column Indexer", "#FCA5A5"},
    {"thermometer", "thermo", Entry::lines},
    {"palindrome", "palindrome", Entry::lines},
    {"betweenline", "between", Entry::lines},
    {"renban", "renban", Entry::lines, "Renban", "#F0ABFC"},
    {"whispers", "whisper", Entry::lines, "Whispers", "#86EFAC"},
    {"regionsumline", "region-sum-line", Entry::lines, "Region Sum Line", "#93C5FD"},
    {"entropicline", "entropic", Entry::lines, "Entropic Line", "#FDC9A0"},
    {"modularline", "modular", Entry::lines, "Modular Line", "#8BE0D4"},
    {"nabner", "nabner", Entry::lines, "Nabner", "#FDE047"},
    {"doublearrow", "double-arrow", Entry::lines, "Double Arrow", "#F472B6"},
    {"zipperline", "zipper", Entry::lines, "Zipper Line", "#C4B5FD"},
    {"slowthermometer", "slow-thermo", Entry::lines, "Slow Thermometer", "#BFDBFE"},
    {"sandwichsum", "sandwich", Entry::outside},
    {"xsum", "x-sum", Entry::outside, "X Sum"},
    {"skyscraper", "skyscraper", Entry::outside, "Skyscraper"},
});

/// That of a `modularline`.
inline constexpr int modulus = 3;
/// The member in which we type the rules that f-puzzles has none for.
inline constexpr std::string_view own_member = "dlx";

}  // namespace dlx::sudoku::text::fpuzzles
