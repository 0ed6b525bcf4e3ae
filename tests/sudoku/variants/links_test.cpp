#include "dlx/sudoku/links.hpp"

#include <gmock/gmock.h>

#include "../texts.hpp"
#include "random_puzzles.hpp"
#include "text/base64.hpp"

namespace dlx::sudoku::texts {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A 4×4 puzzle of f-puzzles, with further members.
std::string fpuzzle(const std::string& members, const std::string& first_cell = "{}") {
    return R"({"size":4,"grid":[[)" + first_cell + ",{},{},{}]" + times(3, ",[{},{},{},{}]") + "]," + members + "}";
}

TEST(Links, MembersAreTheirRules) {
    for (const auto& [members, typed] : std::vector<std::pair<std::string, std::string>>{
             {R"("antiknight":true,"antiking":false,"diagonal+":true)", "anti-knight\ndiagonal rising"},
             {R"("killercage":[{"cells":["R1C1","R1C2"],"value":"5"},{"cells":["R2C1"]}])",
              "cage 5 r1c1 r1c2\ncage 0 r2c1"},
             {R"("maximum":[{"cell":"R1C1"},{"cell":"R1C2"}])", "maximum r1c1 r1c2"},
             {R"("arrow":[{"cells":["R1C1"],"lines":[["R1C1","R2C1"],["R1C1","R1C2"]]}])",
              "arrow r1c1 r2c1\narrow r1c1 r1c2"},
             {R"("arrow":[{"cells":["R1C1","R1C2"],"lines":[["R1C1","R2C1"]]}])", "pill-arrow 2 r1c2 r1c1 r2c1"},
             {R"("littlekillersum":[{"cell":"R0C1","direction":"DR","value":"6"}])", "little-killer 6 r3c4"},
             {R"("littlekillersum":[{"cell":"R4C0","direction":"UR","value":"6"}])", "little-killer 6 r1c3"},
             {R"("xsum":[{"cell":"R5C2","value":"7"}],"sandwichsum":[{"cell":"R2C0","value":"0"}])",
              "x-sum c2 - 7\nsandwich 0 r2"},
             {R"("nonconsecutive":true)", "anti-consecutive"},
             {R"("lockout":[{"lines":[["R1C1","R1C2"]]}],"rectangle":[{"cells":["R1C1"],"isLLConstraint":true}])",
              "lockout 2 r1c1 r1c2"},
             {R"("fogofwar":["R1C1"],"negative":["foglight"],"cage":[{"cells":["R2C2"],"value":"FOW"}])", ""},
             {R"("difference":[{"cells":["R1C1","R1C2"]}],"ruleset":"Dots join consecutive digits.")",
              "white-dot r1c1 r1c2"},
             {R"("nonconsecutive":true,"ratio":[{"cells":["R1C1","R1C2"],"value":"3"}])",
              "ratio 3 r1c1 r1c2\nstrict-white"},
             {R"("nonconsecutive":true,"negative":["ratio","xv"])", "strict-xv\nstrict-kropki"},
             {R"("renban":[{"lines":[["R1C1","R1C2"]]}],"line":[{"lines":[["R1C1","R1C2"]]}])", "renban r1c1 r1c2"},
         }) {
        EXPECT_EQ(first_of(fpuzzle(members)).rules, first_of("size 4\n" + typed).rules) << members;
    }
}

TEST(Links, OnlyWhatIsGivenCounts) {
    const std::string solution = R"("solution":[1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1])";
    EXPECT_THAT(read_all(fpuzzle(solution, R"({"value":3,"given":true})")), ElementsAre("3" + times(15, ".")));
    EXPECT_THAT(read_all(fpuzzle(solution, R"({"value":3,"centerPencilMarks":[1]})")), ElementsAre(times(16, ".")));
    EXPECT_EQ(first_of(fpuzzle(solution, R"({"givenPencilMarks":[1,4]})")).eliminated.size(), 2U);
}

TEST(Links, WhatIsUnknownIsRefusedByNameOrSkipped) {
    for (const auto& [members, name] : std::vector<std::pair<std::string, std::string>>{
             {R"("line":[{"lines":[["R1C1","R1C2"]]}])", "a drawn line"},
             {R"("line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Renban"}])", "a drawn line"},
             {R"("circle":[{"cells":["R1C1"]}])", "a drawn circle"},
             {R"("negative":["quadruple"])", "the negative constraint 'quadruple'"},
             {R"("boxindexer":[{"cells":["R1C1"]}])", "the rule 'boxindexer'"},
             {R"("killercage":[{"cells":["R1C1"],"value":"<3"}])", "'killercage' with the value '<3'"},
             {R"("ruleset":"Anti-knight applies.")", "only in the prose"},
             {R"("ruleset":"Neighbours are never consecutive.")", "only in the prose"},
             {R"("cage":[{"value":"rules: Disjoint groups apply."}])", "only in the prose"},
         }) {
        EXPECT_THAT(read_all(fpuzzle(members)), ElementsAre(HasSubstr(name)));
        EXPECT_THAT(read_all(fpuzzle(members), {.skip_unknown = true}), ElementsAre(times(16, ".")));
    }
    for (const char* link : {"https://sudokupad.app/abc123xyz0", "https://f-puzzles.com/?id=abc123xy"})
        EXPECT_THAT(read_all(link), ElementsAre(HasSubstr("short link")));
}

TEST(Links, AShadedCellNeedsARule) {
    const std::string shaded = R"({"c":"#A8A8A8"})";
    EXPECT_THAT(read_all(fpuzzle(R"("odd":[{"cell":"R2C2"}])", shaded)), ElementsAre(HasSubstr("a shaded cell")));
    EXPECT_EQ(first_of(fpuzzle(R"("odd":[{"cell":"R1C1"}])", shaded)).rules.size(), 1U);
}

TEST(Links, AreReadAsMailAndSitesPassThemOn) {
    const Variant variant{.rules = {{"renban", {}, {0, 1}}, {"cage", {9}, {9, 10}}, {"thermo", {}, {40, 41, 42}}}};
    const std::string link = write_link(Grid(), variant, Site::fpuzzles);
    const std::string pad = write_link(Grid(), variant, Site::sudokupad);
    ASSERT_THAT(link, HasSubstr("+"));
    std::string wrapped = pad;
    for (std::size_t at = 60; at < wrapped.size(); at += 61) wrapped.insert(at, "\n");
    for (const std::string& text : {replaced(link, "+", " "), link + '.', wrapped, replaced(pad, "%", "%25"),
                                    replaced(pad, "fpuzzles", "fpuz"), pad + "?setting-nogrid=1"}) {
        EXPECT_EQ(first_of(text).rules, variant.rules) << text;
    }
    EXPECT_EQ(read_all(wrapped + '\n' + wrapped), read_all(pad + '\n' + pad));
}

/// Every link to a 9×9 puzzle of f-puzzles starts with these figures.
TEST(Links, CompressionIsThatOfLzString) {
    EXPECT_EQ(text::lz_compressed(R"({"size":9)").substr(0, 12), "N4IgzglgXgpi");
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        std::string plain;
        for (std::size_t length = random.below(200); length > 0; --length)
            plain += static_cast<char>('a' + random.below(1 + round % 9));
        ASSERT_EQ(text::lz_expanded(text::lz_compressed(plain)), plain);
    }
}

TEST(Links, AreReadBareAndRefusedIfCut) {
    const std::string packed = text::lz_compressed(fpuzzle(R"("antiking":true)"));
    for (const std::string before : {"", "https://f-puzzles.com/?load=", "https://sudokupad.app/fpuzzles",
                                     "https://sudokupad.app/?puzzleid=fpuzzles"}) {
        EXPECT_THAT(first_of(before + packed).rules, ElementsAre(Rule{"anti-king"})) << before;
        EXPECT_THAT(read_all(before + packed.substr(0, packed.size() - 9)), ElementsAre(HasSubstr("cut short")))
            << before;
    }
}

TEST(Links, HoldTheCreditsAndTheRulesInWords) {
    const std::string link =
        write_link(Grid(), {.rules = {{"renban", {}, {0, 1}}}}, Site::fpuzzles, {"\"Café\"", "Me"});
    const std::string json = text::lz_expanded(link.substr(link.find('=') + 1));
    EXPECT_THAT(json, HasSubstr(R"("title":"\"Caf\u00e9\"","author":"Me")"));
    EXPECT_THAT(json, HasSubstr("renban: a pink line holds consecutive digits"));
}

TEST(Links, ReadBackWithTheSameSolutions) {
    Random random(2);
    for (int round = 0; round < 36; ++round) {
        random_puzzles::Posed puzzle = random_puzzles::mixed_puzzle(random);
        const Site site = puzzle.grid.shape().lowest() == 0
                              ? Site::iss
                              : std::array{Site::fpuzzles, Site::sudokupad, Site::iss}[round % 3];
        const Puzzle read = first_of(write_link(puzzle.grid, puzzle.variant, site));
        EXPECT_EQ(random_puzzles::solutions_of({read.grid, variant_of(read)}), solutions_of(puzzle)) << puzzle;
    }
    for (const char* boxes : {"no-boxes", "no-boxes\njigsaw aaababbbcccdcddd"}) {
        const Puzzle puzzle = first_of(std::string("size 4\n") + boxes);
        const Puzzle read = first_of(write_link(puzzle.grid, variant_of(puzzle), Site::fpuzzles));
        EXPECT_EQ(read.grid, puzzle.grid);
        EXPECT_EQ(read.regions, puzzle.regions);
    }
}

}  // namespace
}  // namespace dlx::sudoku::texts
