#pragma once

/// Good texts of every form, and the slips and additions that people make to them.

#include <cctype>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "texts.hpp"

namespace dlx::sudoku::texts {

/// No figure or dot in these means nothing, so that a digit added beside one must matter.
inline std::vector<std::string> good_texts() {
    const std::string border = "+-------+-------+-------+";
    const std::string zeros = replaced(classic, ".", "0");
    const std::string typed = "cage 15 r1c3 r1c4\nthermo r2c1 r2c2 r3c3\n";
    const std::string row = "[" + times(8, "?, ") + "?]";
    return {
        classic + "\n",
        classic + "\n" + other + "\n",
        "Monday\n" + zeros + " hard\n",
        rows(classic),
        rows(classic, " ", "0") + "\n" + rows(other, " ", "0"),
        poured(border + "\n" + banded("| ? ? ? | ? ? ? | ? ? ? |", border) + border + "\n", classic),
        "puzzle,name\n" + classic + ",first\n" + other + ",second\n",
        rows(classic, ",", ""),
        poured("|A|B|C|D|E|F|G|H|I|\n" + times(9, "|---") + "|\n" + times(9, times(9, "| ? ") + "|\n"), classic, " "),
        triples(classic),
        packed(classic) + "\n",
        pencil_marks(classic) + "\n",
        candidates(classic, banded("| ? ? ? | ? ? ? | ? ? ? |", border)),
        ":x:x:" + replaced(classic, "7", "+7") + ":112 212::\n",
        "[Puzzle]\n" + rows(replaced(classic, "7", ".")) + "[State]\n" + rows(classic),
        "[\"" + classic + "\", \"" + other + "\"]\n",
        "{\n  \"title\": \"Monday\",\n  \"puzzle\": \"" + classic + "\"\n}\n",
        poured("[\n" + times(8, "  " + row + ",\n") + "  " + row + "\n]\n", classic, "0"),
        "<opensudoku>\n<game data=\"" + zeros + "\"/>\n</opensudoku>\n",
        "https://localhost/?s=" + zeros + "\n",
        ".Cage~15~R1C3~R1C4.Thermo~R2C1~R2C2~R3C3.~R9C9_5\n",
        ".Shape~6x6\n.Cage~7~R1C3~R1C4\n.Thermo~R2C1~R2C2~R3C3\n",
        ".Shape~4x4.~R1C1_1\n.Shape~4x4.~R1C1_2\n",
        "2x2::k:" + times(4, "2560:") + times(4, "2561:") + times(4, "2562:") + times(4, "2563:") + "\n",
        "size 9\n" + typed + "given r9c9 5\n",
        typed + rows(classic),
        classic + "\n" + typed,
    };
}

struct Mutation {
    enum class Kind { rule, row, grid, digit, wrap, indent };

    Kind kind;
    std::string before;
    std::string after;
};

inline Mutation mutation(std::uint64_t seed) {
    using Kind = Mutation::Kind;
    static const std::vector<std::string> texts = good_texts();
    std::mt19937_64 random(seed);
    const auto one_of = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
    const auto kind = static_cast<Kind>(random() % 6);
    const std::string text = one_of(texts);
    const auto place = [&](const auto& suits) {
        std::size_t at = 0;
        do at = random() % text.size();
        while (!suits(at));
        return at;
    };
    const auto with = [&](std::size_t at, const std::string& added) {
        return Mutation{kind, text, std::string(text).insert(at, added)};
    };
    const std::size_t line_end = place([&](std::size_t at) { return text[at] == '\n'; });
    const std::size_t line_start = random() % 4 == 0 ? 0 : line_end + 1;
    if (kind == Kind::indent) return with(line_start, one_of({" ", "    "}));
    // Cut off, the first cell of a sheet is the number of another good sheet.
    if (kind == Kind::wrap) return with(place([&](std::size_t at) { return at != 1 || text[at] != ','; }), "\n");
    if (kind == Kind::digit) {
        const std::size_t at = place([&](std::size_t one) { return text[one] == '.' || std::isdigit(text[one]) != 0; });
        return with(at + random() % 2, std::to_string(1 + random() % 9));
    }
    const std::string third = other.substr(9) + other.substr(0, 9);
    std::string added = one_of({"..3.5..1.", "0 0 3 0 5 0 0 1 0", "| . . 3 | . 5 . | . 1 . |"});
    if (kind == Kind::grid) added = one_of({third, replaced(third, ".", "0")});
    if (kind == Kind::rule) {
        added = one_of({"anti-king",
                        "Anti King",
                        "ANTIKING",
                        ".AntiKing",
                        "anti-knight, anti-king",
                        "Diagonals",
                        "Rules: anti-king",
                        "non-consecutive",
                        "Windoku",
                        "Sudoku X",
                        "renban r4c1 r4c2",
                        "Renban: R4C1, R4C2",
                        ".Renban~R4C1~R4C2",
                        "r4c2=2",
                        "r4c1 > r4c2",
                        "sandwich 5 row 1",
                        "Fortress r4c4",
                        "Global Entropy",
                        ".Foo~R4C1",
                        "No repeats on the diagonal",
                        "- anti-king",
                        "antiknigt",
                        "SameValues",
                        "Miracle Sudoku"});
    }
    if (random() % 3 == 0) return with(line_end, one_of({" ", "\t", ", ", ";"}) + added);
    return with(line_start, one_of({"", "", "\n", "  "}) + added + one_of({"\n", "\n", "\n\n"}));
}

}  // namespace dlx::sudoku::texts
