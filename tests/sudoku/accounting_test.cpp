// The reader accounts for all of its text. DLX_SEEDS="FIRST COUNT" runs other mutations.

#include <gmock/gmock.h>

#include <cstdlib>
#include <optional>

#include "dlx/sudoku/solve.hpp"
#include "mutations.hpp"
#include "support/files.hpp"

namespace dlx::sudoku::texts {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Results = std::vector<std::string>;

/// What `describe` makes of each puzzle, or "error: " and the cause.
Results each_of(const std::string& text, const auto& describe, const ReadSettings& settings = {}) {
    std::istringstream in(text);
    Reader reader(in, settings);
    Results results;
    for (Puzzle puzzle;;) {
        try {
            if (!reader.next(puzzle)) return results;
            results.push_back(describe(puzzle));
        } catch (const ReadError& error) {
            results.push_back(std::string("error: ") + error.what());
        }
    }
}

Results meanings(const std::string& text) {
    return each_of(text, [](const Puzzle& puzzle) {
        return puzzle.grid.side() > max_side_with_rules ? write_grid(puzzle.grid)
                                                        : write_puzzle(puzzle.grid, variant_of(puzzle));
    });
}

/// A slash between blanks stands for a line break, $E for an empty 4×4 block and $L for the same on one line.
Results counts(const std::string& text, const ReadSettings& settings = {}) {
    const auto counted = [](const Puzzle& puzzle) {
        std::size_t found = 0;
        (void)for_each(
            puzzle.grid, [&](const Grid&) { ++found; }, 1000, variant_of(puzzle));
        return std::to_string(found);
    };
    return each_of(
        replaced(replaced(replaced(text, "$E", ".... / .... / .... / ...."), "$L", times(16, ".")), " / ", "\n"),
        counted, settings);
}

auto is_error(const std::string& cause) { return AllOf(::testing::StartsWith("error: "), HasSubstr(cause)); }

const std::string small_jigsaw = "....3.2.21..4.1.";
const std::string proper_grid = "....8.417...31..........6.2.8.43.5..5.6........3.2.....74.....8.6.9...2......1..5";

TEST(Accounting, NothingAddedIsPassedOver) {
    using Kind = Mutation::Kind;
    std::uint64_t first = 0;
    std::uint64_t seeds = 600;
    if (const char* const wanted = std::getenv("DLX_SEEDS")) std::istringstream(wanted) >> first >> seeds;
    const auto is_refused = [](const Results& results) {
        return results.empty() ||
               std::ranges::any_of(results, [](const std::string& one) { return one.starts_with("error"); });
    };
    for (std::uint64_t seed = first, faults = 0; seed < first + seeds && faults < 20; ++seed) {
        const Mutation changed = mutation(seed);
        const Results before = meanings(changed.before);
        const Results after = meanings(changed.after);
        ASSERT_FALSE(is_refused(before)) << changed.before;
        bool is_right = after != before;
        if (changed.kind == Kind::wrap || changed.kind == Kind::indent) is_right = after == before;
        if (changed.kind == Kind::rule) is_right = is_right && after.size() == before.size();
        if (changed.kind == Kind::grid) is_right = is_right && after.size() >= before.size();
        if (is_right || (is_refused(after) && changed.kind != Kind::indent)) continue;
        ++faults;
        ADD_FAILURE() << "seed " << seed << ":\n" << changed.after << ::testing::PrintToString(after);
    }
}

TEST(Accounting, HeadingsAndPrefixesHideNothing) {
    EXPECT_THAT(counts("puzzle,name r4c2=2 / $L,first").front(), is_error("r4c2"));
    EXPECT_THAT(counts("[Puzzle] / $E / [State] / renban r1c1 r1c2 /  / $E").front(), is_error("state"));
    EXPECT_THAT(counts("2x2::k / :" + times(16, "2560:")), ElementsAre(is_error("join the two")));
}

TEST(Accounting, RulesAreReadWhereverTheyStand) {
    for (const auto& [text, count] : std::vector<std::pair<std::string, std::string>>{
             {"$E / anti-knight, anti-king", "0"},
             {"$E / anti-knight anti-king", "0"},
             {"$E / diagonals", "48"},
             {"Sudoku X / $E", "48"},
             {"$E / r1c2=2", "72"},
             {"$L anti-king", "0"},
             {"$L .AntiKing", "0"},
             {"$E /  / diagonal", "48"},
             {"diagonal /  / $E", "48"},
             {"size 4 /  / r1c1 = 1 /  / r1c2 = 2", "24"},
             {".Shape~4x4.Thermo~R1C1~R1C2 / ~R1C3~R1C4", "12"},
             {".Shape~4x4.Ther / mo~R1C1~R1 / C2~R1C3~R1C4", "12"},
             {".Shape~4x4 / .Cage~3~R1C1~R1C2.Cage~4~R1C1~R2C1 / .~R4C1_4~R1C3_3", "3"},
             {"..Shape~4x4.Diagonal~1.Diagonal~-1", "48"},
             {"Killer Sudoku / size 4 / killer 3 r1c1 r1c2", "48"},
             {"$E / nonconsecutive", "0"},
             {"$E / german-whisper 3 r1c1 r1c2", "48"},
             {".Shape~4x4.Cage~~R1C1~R2C3", "144"},
             // 2a + b = 4 leaves only a = 1 and b = 2.
             {".Shape~4x4.Cage~4~R1C1~R1C1~R1C2", "24"},
             {"puzzle,diagonal / $L,1", "48"},
             {"puzzle,diagonal / $L,0", "288"},
             {"id,puzzle,rules / 1,$L,diagonal", "48"},
             {R"({"puzzle": "$L", "diagonal": true})", "48"},
             {R"({"puzzle": "$L", "rules": ["r1c1=1", "r1c2=2"]})", "24"},
             {R"(<game data="$L" variant="diagonal"/>)", "48"},
             {R"(<all><game data="$L"/>.AntiKing</all>)", "0"},
             {R"(<game data="$L"><diagonal/></game>)", "48"},
             {R"({"puzzle": "$L", "type": "diagonal"})", "48"},
             {"https://example.org/?s=$L&diagonal", "48"},
             {"size 4 / white-dot r1c1 and r1c2", "144"},
             {"https://example.org/?s=$L&diagonal=1", "48"},
         }) {
        EXPECT_THAT(counts(text), ElementsAre(count)) << text;
    }
}

TEST(Accounting, WhatIsNotUnderstoodIsRefusedWithItsCause) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"$E / sandwich 5 row 1", "'row'"},
             {"$E / r1c1 > r1c2", "'>'"},
             {"$E / Fortress", "'Fortress' is not supported"},
             {"Thermo Sudoku / $E", "write it as 'thermo'"},
             {"$L 1...............", "a second grid"},
             {"cage 3 r1c1 r1c2 / cage 4 r3c1 r3c2 /  / thermo r2c1 r2c2", "a puzzle of its own or part"},
             {".AntiKing.Thermo~R1C1~R1C2 / .AntiKnight.Thermo~R2C1~R2C2", "a puzzle of its own or part"},
             {".Shape~4x4 / .Or / .~R1C2_1 / .~R1C1_1", "has no End"},
             {".Shape~4x4.GreaterThan~R1C1~R1C2~R2C2~R2C1~R1C1", "r1c1 twice"},
             {".Shape~4x4.Sandwich~5~R1.Sandwich~0~R1", "in the place of another"},
             {R"({"puzzle": "$L", "wibble": [1, 2]})", "'wibble' is not understood"},
             {R"({"puzzle": "$L", "cages": [{"sum": 3}]})", "'cages"},
             {R"({"puzzle": "$L", "title": "Killer"})", "'Killer' names a rule"},
             {R"({"size": 4, "grid": [[{}, {}], [{}, {}]], "solution": [1, 2, 2, 1]})", "as many rows"},
             {"https://example.org/?load=N4IgzglgXgpiBc", "f-puzzles"},
             {R"(<game data="$L" wibble="1"/>)", "'wibble' is not understood"},
             {"https://example.org/sudokux.php?bd=$L", "'diagonal'"},
             {":x:x:+" + classic + ":112", "no colon"},
             {"2x2::k:" + times(15, "0:") + "2 / 563:", "next line"},
             {"117 / " + packed(classic).substr(4), "a given or a title"},
             {"puzzle,name,diagonal / $L,a", "no field for 'diagonal'"},
             {"$E / Wibble", "'Wibble' is not supported"},
             {"wibble-wobble / $E", "'wibble-wobble' is not supported"},
             {"Wibble Lines / $E", "'Wibble Lines' is not supported"},
             {"Diagonale / $E", "write it as 'diagonal'"},
             {"$L antiknigt", "is not supported"},
             {"Chaos Construction / $E", "is not supported"},
             {"Touching cells must differ. / $E", "is not supported"},
             {"Puzzle #1: anti-king / $E", "write it as 'anti-king'"},
             {"Boxes 1x4 / $E", "other boxes"},
             {"$E / anti-king: none", "'none'"},
             {"size 4 / cage 4 r1c1 r1c1 r1c2", "r1c1 twice"},
             {"size 4 / thermo r1c1 r1c2; r2c1 r2c2", "one rule or of several"},
             {"size 4 / whisper r1c1 r1c2, r4c4=3", "one rule or of several"},
             {"$L https://example.org/?diagonal=1", "'diagonal'"},
             {"https://example.org/?s=$L&k=3a4b", "'k' is not understood"},
             {"https://example.org/?s=$L&x=1", "'x'"},
             {"https://example.org/thermosudoku?s=$L", "'thermo'"},
             {"puzzle,wibble / $L,1", "'wibble' is not understood"},
             {"puzzle,wibble / $L,3 0 1", "'wibble' is not understood"},
             {R"({"puzzle": "$L", "type": "wibble"})", "'wibble' is not supported"},
             {R"({"puzzle": "$L", "boxes": false})", "'boxes false'"},
             {R"({"puzzle": "$L", "clues": "1 1 1"})", "'clues' is not understood"},
             {R"({"puzzle": "$L", "solution": {"rules": "diagonal"}})", "'solution' is not understood"},
             {R"({"puzzle": "", "solution": "1234341221434321"})", "is not a puzzle"},
             {R"(<game data="$L"><wibble/></game>)", "'wibble' is not understood"},
             {"2x2:a2_3b1c4e2a", "Solo"},
             {"2x2k:p,_a_ab__a,3_4_5a8", "Solo"},
             {"SumoCueV1=8=16+1=5", "SumoCue"},
             {times(21, "1 2 3 4 5 6 7 8 9 . . . . . . . . . . . .\n"), "samurai"},
         }) {
        EXPECT_THAT(counts(text), ElementsAre(is_error(cause))) << text;
    }
    EXPECT_THAT(counts("$L / https://example.org/a1b2c3 / $L"), ElementsAre("288", is_error("no puzzle"), "288"));
    EXPECT_THAT(counts("$E / wwwx / ywxx / yyzx / yzzy"), ElementsAre("288", is_error("map of regions")));
    EXPECT_THAT(counts("$E / ^ v"), ::testing::Contains(is_error("looks like cells")));
    EXPECT_THAT(counts(".Shape~4x4.~R1C1_1 / .Shape~4x4.~R1C1_2 / r4c2=2"),
                ::testing::Contains(is_error("of its own")));
    EXPECT_THAT(counts("[State] / $E"), ::testing::Contains(is_error("saved game")));
    EXPECT_THAT(counts("$E / 3"), ElementsAre("288", is_error("neither in a grid")));
}

TEST(Accounting, NotesLeaveAPuzzleAsItIs) {
    for (const std::string text : {
             "Classic Sudoku 4x4 / $E / Good luck",
             "Normal Sudoku rules / $E",
             "$L hidden quad",
             "Fill each row, column and 2x2 region. / $E",
             "Puzzle #1: $L col-02-08-071",
             "<b>Monday</b> / $E",
             "id,puzzle / #a,$L",
             "puzzle,symmetry,author,Hidden Pairs,paper,#wibble / $L,diagonal,Jo Knight,1,Times,1",
             R"({"puzzle": "$L", "type": "classic", "width": 4, "win_rate": 1, "updatedAt": "2024-01-31", "#x": [1]})",
             R"(<a href="https://example.org/?s=$L&level=2">play</a>)",
             "board = np.array([[0,0,0,0], [0,0,0,0], [0,0,0,0], [0,0,0,0]]);",
         }) {
        EXPECT_THAT(counts(text), ElementsAre("288")) << text;
    }
    EXPECT_THAT(counts(R"({"easy": "$L", "hard": "1..............."})"), ElementsAre("288", "72"));
    for (const std::string title : {"Sudoku 9 x 9\n", "--- 1 ---\n"})
        EXPECT_THAT(read_all(title + rows(classic)), ElementsAre(classic)) << title;
}

TEST(Accounting, AFormatSettlesOneOrSeveral) {
    const std::string text = "size 4 / r1c1=1 /  / r1c1=2";
    EXPECT_THAT(counts(text), ElementsAre(is_error("of its own or part")));
    EXPECT_THAT(counts(text, {.form = ReadSettings::Form::block}), ElementsAre("0"));
    EXPECT_THAT(counts(text, {.form = ReadSettings::Form::line}), ElementsAre("72", "1000"));
}

TEST(Accounting, RegionsBesideAGridMakeOneJigsaw) {
    const std::string labels = "1112312233423444";
    const Results wanted = meanings(small_jigsaw + "\nno-boxes\njigsaw " + labels);
    const std::string form = times(4, "? ? ? ?\n");
    const std::vector<std::string> texts{
        small_jigsaw + " " + labels,
        small_jigsaw + labels,
        poured(form, small_jigsaw) + poured(form, labels),
        poured(form, labels) + "\n" + poured(form, small_jigsaw),
        small_jigsaw + "\naaab\ncabb\nccdb\ncddd\n",
        "puzzle,regions\n" + small_jigsaw + "," + labels,
        R"({"grid": ")" + small_jigsaw + R"(", "regions": [[0,0,0,1],[2,0,1,1],[2,2,3,1],[2,3,3,3]]})"};
    for (const std::string& text : texts) {
        EXPECT_EQ(meanings(text), wanted) << text;
    }
    const std::string nine = "111122223111222333114422333444555633444555666745556666777888699777888999778889999";
    const Results large = meanings(classic + "\nno-boxes\njigsaw " + nine);
    for (const std::string between : {" ", "", "\n"})
        EXPECT_EQ(meanings(std::string(classic).append(between).append(nine)), large);
    EXPECT_THAT(large, ElementsAre(HasSubstr(".Jigsaw")));
}

TEST(Accounting, OrdinaryFilesAreRead) {
    const std::string line = times(9, "+---") + "+\n";
    const std::string full = replaced(write_grid(*solve(read_grid(proper_grid)).solution), "\n", "");
    const std::vector<std::string> texts{
        poured(line + times(9, times(9, "| ? ") + "|\n" + line), proper_grid, " "),
        "9 9\n" + rows(proper_grid, " ", "-"),
        "<opensudoku version=\"2\"><folder name=\"a\">\n<game state=\"0\" data=\"version: 2&#10;" +
            poured(times(81, "?|0|1|"), proper_grid, "0") + "\"/></folder></opensudoku>",
        "{\n  \"puzzle\": \"" + proper_grid + "\",\n  \"solution\": \"" + full + "\"\n}",
        "#1," + proper_grid,
        "Source: https://example.org/a1b2c3\n" + proper_grid,
    };
    for (const std::string& text : texts) {
        EXPECT_THAT(read_all(text), ElementsAre(proper_grid)) << text;
    }
    const std::string link = "https://example.org/?s=";
    EXPECT_THAT(read_all(link + classic + " " + link + other), ElementsAre(classic, other));
    // Each row is a cage of 45, whose sum is written as `j`.
    EXPECT_EQ(first_of(times(9, "j<<<<<<<<")).rules.at(8), (Rule{"cage", {45}, {72, 73, 74, 75, 76, 77, 78, 79, 80}}));
}

TEST(Accounting, ADocumentMayFillOneLineOfAnyLength) {
    constexpr std::size_t puzzles = max_line_length / 81;
    std::string json = "[";
    std::string xml = "<opensudoku>";
    for (std::size_t count = 0; count < puzzles; ++count) {
        json.append(count == 0 ? "\"" : ",\"").append(classic) += '"';
        xml.append("<game data=\"").append(classic) += "\"/>";
    }
    EXPECT_EQ(std::ranges::count(read_all(json + "]"), classic), puzzles);
    EXPECT_EQ(std::ranges::count(read_all(xml + "</opensudoku>"), classic), puzzles);
}

TEST(Accounting, ReportedFilesAreReadOrRefusedByName) {
    DLX_REQUIRE_SHARED();
    const auto counts_in = [](const std::string& name) {
        return counts(testing::contents(testing::shared_path("cases/" + name)));
    };
    for (const char* name : {"grid-then-regions.txt", "boxed-blanks.txt", "size-header.txt", "opensudoku-export.xml",
                             "iss-two-dots.txt", "fpuzzles-link.txt", "samurai.txt"})
        EXPECT_THAT(counts_in(name), ElementsAre("1")) << name;
    for (const auto& [name, cause] : {std::pair{"solo-killer.txt", "Solo"},
                                      {"solo-plain.txt", "Solo"},
                                      {"sumocue.txt", "SumoCue"},
                                      {"variant-link.txt", "diagonal"}})
        EXPECT_THAT(counts_in(name), ElementsAre(is_error(cause))) << name;
    EXPECT_THAT(counts_in("fpuzzles-solution-field.json"), ElementsAre("1000"));
    EXPECT_THAT(counts_in("short-link.txt"), ElementsAre("1", is_error("no puzzle"), "1"));
}

TEST(Accounting, WhatIsWrittenReadsBack) {
    using Style = Layout::Style;
    const Grid regions = read_regions("1112312233423444");
    for (const auto& [shape, variant] :
         std::vector<std::pair<Shape, Variant>>{{Shape(3, 2), {}},
                                                {Shape(3, 2), {.rules = {{"disjoint-sets"}}}},
                                                {Shape(1, 5), {}},
                                                {Shape(2, 8), {}},
                                                {Shape(2, 11), {}},
                                                {Shape(), {.diagonals = true}},
                                                {Shape(2, 2), {.regions = regions}}}) {
        Grid grid(shape);
        grid.at(1, 2) = 3;
        EXPECT_TRUE(needs_rules(variant, shape));
        const std::string line = write_puzzle(grid, variant);
        EXPECT_EQ(first_of(line).grid, grid) << line;
        EXPECT_THAT(meanings(line + line), ElementsAre(line, line));
        for (const Style style : {Style::line, Style::numbers, Style::pretty, Style::boxed}) {
            const std::string typed = write_rules(variant, shape) + write_grid(grid, {style}, variant.regions);
            EXPECT_THAT(meanings(stacked({typed, typed})), ElementsAre(line, line)) << typed;
        }
    }
    EXPECT_FALSE(needs_rules({}, Shape(2, 3)));
}

}  // namespace
}  // namespace dlx::sudoku::texts
