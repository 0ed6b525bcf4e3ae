#pragma once

/// The members of f-puzzles' JSON that hold rules, for its reader and its writer.

#include <array>
#include <optional>
#include <string_view>

namespace dlx::sudoku::text::fpuzzles {

/// What each entry of a member has.
enum class Holding {
    none,     ///< The member is a switch.
    cell,     ///< `cell`. Together the entries make one rule.
    cells,    ///< `cells`, and perhaps a `value`.
    lines,    ///< `lines`, each of which is a rule, and perhaps a `value`.
    outside,  ///< `cell`, which lies beside the grid, and a `value`.
};

struct Field {
    std::string_view member;
    std::string_view rule;
    Holding entry;
    /// f-puzzles itself does not draw what its add-ons bring, so that comes with drawn marks which bear this label.
    std::string_view label = {};
    std::string_view colour = {};
};

inline constexpr auto fields = std::to_array<Field>({
    {"antiknight", "anti-knight", Holding::none},
    {"antiking", "anti-king", Holding::none},
    {"disjointgroups", "disjoint-sets", Holding::none},
    {"odd", "odd", Holding::cell},
    {"even", "even", Holding::cell},
    {"minimum", "minimum", Holding::cell},
    {"maximum", "maximum", Holding::cell},
    {"killercage", "cage", Holding::cells},
    {"extraregion", "all-different", Holding::cells},
    {"rowindexer", "row-indexing", Holding::cells, "Row Indexer", "#86EFAC"},
    {"columnindexer", "column-indexing", Holding::cells, "Column Indexer", "#FCA5A5"},
    {"thermometer", "thermo", Holding::lines},
    {"palindrome", "palindrome", Holding::lines},
    {"betweenline", "between", Holding::lines},
    {"renban", "renban", Holding::lines, "Renban", "#F0ABFC"},
    {"whispers", "whisper", Holding::lines, "Whispers", "#86EFAC"},
    {"regionsumline", "region-sum-line", Holding::lines, "Region Sum Line", "#93C5FD"},
    {"entropicline", "entropic", Holding::lines, "Entropic Line", "#FDC9A0"},
    {"modularline", "modular", Holding::lines, "Modular Line", "#8BE0D4"},
    {"nabner", "nabner", Holding::lines, "Nabner", "#FDE047"},
    {"doublearrow", "double-arrow", Holding::lines, "Double Arrow", "#F472B6"},
    {"zipperline", "zipper", Holding::lines, "Zipper Line", "#C4B5FD"},
    {"slowthermometer", "slow-thermo", Holding::lines, "Slow Thermometer", "#BFDBFE"},
    {"lockout", "lockout", Holding::lines, "Lockout", "#93C5FD"},
    {"sandwichsum", "sandwich", Holding::outside},
    {"xsum", "x-sum", Holding::outside, "X Sum"},
    {"skyscraper", "skyscraper", Holding::outside, "Skyscraper"},
});

/// The number of an entry that has no `value`.
inline std::optional<int> usual_number(std::string_view rule, int side) {
    if (rule == "cage") return 0;
    if (rule == "whisper") return (side + 1) / 2;
    if (rule == "lockout") return side / 2;
    return rule == "modular" ? std::optional(3) : std::nullopt;
}

/// The member in which we type the rules that f-puzzles has none for.
inline constexpr std::string_view own_member = "dlx";

}  // namespace dlx::sudoku::text::fpuzzles
