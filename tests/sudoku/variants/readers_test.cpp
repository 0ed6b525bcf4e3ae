#include <gmock/gmock.h>

#include "../texts.hpp"

namespace dlx::sudoku::texts {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::vector<Rule> cage_and_thermo{{"cage", {15}, {2, 3}}, {"thermo", {}, {9, 10, 20}}, {"anti-knight"}};

TEST(RuleText, IsReadInEveryForm) {
    const std::string iss = ".Cage~15~R1C3~R1C4.Thermo~R2C1~R2C2~R3C3.AntiKnight.~R9C9_5";
    const std::string typed = "cage 15 r1c3 r1c4\nthermo r2c1 r2c2 r3c3\nanti-knight\n";
    const std::string loosely_typed =
        "\xEF\xBB\xBF# Mine\r\nCage 15: R1C3, R1C4\r\nThermo r2c1-r2c2-r3c3  # bulb first\r\nAnti Knight\r\nr9c9 "
        "= 5";
    const std::string givens = std::string(80, '.') + "5";
    const std::vector<std::string> forms{
        iss,
        "\"" + iss + "\",a remark\n",
        replaced(iss, ".", "\r\n."),
        replaced(iss, ".", " ."),
        "https://example.org/solver/?lang=en&q=" + replaced(iss, "~", "%7E") + "#top",
        typed + "given r9c9 5\n",
        loosely_typed,
        ",cage,15,r1c3,r1c4\n,thermo,r2c1,r2c2,r3c3\n,anti-knight,,,\n,given,r9c9,5,\n",
        "- cage 15 - r1c3 - r1c4\n- thermo r2c1 → r2c2->r3c3\n- anti–knight\n- r9c9 = 5\n",
        "size 9 x 9\n1. cage 15 r1c3–r1c4\n2. thermo r2c1 r2c2 r3c3\n3) anti-knight\n" + givens,
        typed + givens,
        givens + "\n" + typed,
        rows(givens, " ") + typed,
    };
    for (const std::string& text : forms) {
        EXPECT_THAT(read_all(text), ElementsAre(givens)) << text;
        EXPECT_EQ(first_of(text).rules, cage_and_thermo) << text;
    }
}

TEST(RuleText, TellsPuzzlesApart) {
    const std::string one = "1" + std::string(15, '.'), two = "2" + std::string(15, '.');
    EXPECT_THAT(read_all(".Shape~4x4.~R1C1_1\n.~R1C1_2.Shape~4x4\n"), ElementsAre(one, two));
    EXPECT_THAT(read_all(".Shape~4x4\n.~R1C1_1\n\n.~R1C1_2\n.Shape~4x4\n"), ElementsAre(one, two));
    EXPECT_THAT(read_all("size 4\ngiven r1c1 1\n\nsize 4\ngiven r1c1 2\n"), ElementsAre(one, two));
    EXPECT_THAT(read_all(".Shape~4x4.~R1C1_1\n" + texts::other + "\n"), ElementsAre(one, texts::other));
}

TEST(RuleText, NeverLosesASize) {
    for (const std::string rest : {"\ngiven r1c1 1", ",,,\ngiven r1c1 1", "r1c1 = 1"}) {
        EXPECT_THAT(read_all("size 4\n" + rest), ElementsAre("1" + std::string(15, '.'))) << rest;
    }
    EXPECT_THAT(read_all("size 4\n"), ElementsAre(std::string(16, '.')));
    EXPECT_THAT(read_all("size 4\nMy killer\ngiven r1c1 1"), ElementsAre("2: the rule 'My killer' is not supported"));
}

TEST(RuleText, HasCandidatesLargeGridsAndBothEndsOfALine) {
    EXPECT_THAT(first_of(".Shape~4x4.~R1C2_1_3").eliminated, ElementsAre(Placement{1, 2}, Placement{1, 4}));
    EXPECT_EQ(first_of(".Shape~12x12.~RcCa_11").grid.at(11, 9), 11);
    EXPECT_EQ(first_of("size 12\ngiven r12c10 11").grid.at(11, 9), 11);
    EXPECT_THAT(first_of(".Shape~4x4.XSum~C2~~7").rules, ElementsAre(Rule{"x-sum", {7}, {13, 9, 5, 1}}));
    EXPECT_THAT(first_of(".Whisper~R1C1~R1C2").rules, ElementsAre(Rule{"whisper", {5}, {0, 1}}));
    EXPECT_EQ(first_of(".Shape~4x4.NoBoxes").grid.shape(), Shape(1, 4));
    EXPECT_TRUE(first_of(".Shape~4x4.NoBoxes.Jigsaw~aaababbbcccdcddd").regions);
    EXPECT_TRUE(first_of(".Shape~4x4.NoBoxes.Jigsaw~4x4~aaababbbcccdcddd").regions);
}

TEST(RuleText, HasJSudokusKillers) {
    const std::string cells = "3840:3840:" + times(78, "0:") + "1025:";
    EXPECT_THAT(first_of("3x3::k:" + cells).rules, ElementsAre(Rule{"cage", {15}, {0, 1}}, Rule{"cage", {4}, {80}}));
    EXPECT_EQ(first_of("3x3:d:k:" + cells).rules.size(), 4U);
    EXPECT_THAT(read_all("3x3::k:3840:"), ElementsAre("1: the killer has 1 cells, not 81"));
}

TEST(RuleText, NamesTheLineAndCauseOfAFault) {
    const std::string around = "thermo r5c5 r5c6\n@\n" + other + "\n\n" + classic;
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {"slingshot r1c1 r1c2", "'slingshot' is not supported"},
             {"cage 15 r1c3 r1c10", "'r1c10' lies outside"},
             {"cage 99 r1c3 r1c4", "not 99"},
             {"cage r1c3 r1c4", "takes one number"},
             {"cage 1.5 r1c3", "'1.5' is neither"},
             {"white-dot r1c1 r5c5", "share a side"},
             {"little-killer 12 r5c5", "on the edge"},
             {"given r1c1 10", "digit 10"},
             {"cage 15 r1c1-r1c3", "'r1c1-r1c3' could be two cells or a range"},
             {"thermo r1c1 - r4c1", "'r1c1-r4c1' could be two cells or a range"},
             {"15 r1c3 r1c4", "'15' is not a cell"},
         }) {
        const std::vector<std::string> read = read_all(replaced(around, "@", line));
        EXPECT_THAT(read, ElementsAre(::testing::AllOf(StartsWith("2: "), HasSubstr(cause)), classic)) << line;
    }
    EXPECT_THAT(read_all(".AntiKing\n.FullRank~R1~3~"), ElementsAre("2: the rule 'FullRank' is not supported"));
    EXPECT_THAT(read_all(".Cage~3~R1C1, R1C2"), ElementsAre(StartsWith("1: 'R1C1, R1C2' is neither")));
    EXPECT_THAT(read_all(".Thermo~R1C1~R1C2;.AntiKing"), ElementsAre(StartsWith("1: 'R1C2;' is neither")));
}

TEST(RuleText, IsNotSkippedAsATitleBesideAGrid) {
    for (const std::string line : {"yin-yang", "Anti-Queen", "Prime r1c3", "shaded r1c3", "Slingshot 4: r1c3 r1c4"}) {
        const std::string name = "the rule '" + line.substr(0, 4);
        EXPECT_THAT(read_all(stacked({line, classic})), ElementsAre(StartsWith("1: " + name))) << line;
        EXPECT_THAT(read_all(stacked({classic, line})), ElementsAre(StartsWith("2: " + name))) << line;
    }
    EXPECT_THAT(read_all("Magic Square r1c1 r1c2\nanti-king"), ElementsAre(StartsWith("1: the rule 'Magic Square'")));
    EXPECT_THAT(read_all(classic + "\ncage 15 a1 a2"), ElementsAre(StartsWith("2: 'a1' is neither")));
}

TEST(RuleText, LeavesTitlesAndNotesAlone) {
    for (const std::string line : {"Antique", "Boat Race", "top 12 records", "Stephen King, no. 3", "X-Wing",
                                   "Even harder", "- easy", "Easy or hard", "minimum 17 clues", "Naked pair"}) {
        EXPECT_THAT(read_all(stacked({line, classic, line, other})), ElementsAre(classic, other)) << line;
    }
    EXPECT_THAT(read_all("x 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n"), ElementsAre(".234341221434321"));
}

TEST(RuleText, HasISSsWaysToSayTheFurtherRules) {
    for (const auto& [iss, typed] : std::vector<std::pair<std::string, std::string>>{
             {".Sum~3_=_2_-1~R1C1~R1C2", "sum 3 2 r1c1 -1 r1c2"},
             {".SumLine~5~R1C1~R1C2~LOOP", "sum-loop 5 r1c1 r1c2"},
             {".EqualSum~R1C1~-~R2C1~R2C2", "equal-sum r1c1|r2c1 r2c2"},
             {".SameValues~2~R1C1~R1C2~R3C3~R3C4", "same-values r1c1 r1c2 | r3c3 r3c4"},
             {".Indexing~R~R1C1", "row-indexing r1c1"},
             {".ContainExact~1_2~R1C1~R1C2", "contain-exact 1 2 r1c1 r1c2"},
             {".Pair~GE~_A%20name~R1C1~R1C2~~R2C1~R2C2", "pair /1[23]|31/ r1c1 r1c2\npair /1[23]|31/ r2c1 r2c2"},
             {".Binary~-~~R1C1~R1C2", "pair /1[1234]|2[12]/ r1c1 r1c2"},
             {".Regex~MS4q~R1C1~R1C2", "regex /1.*/ r1c1 r1c2"},
             {"\n.Or\n.~R1C1_1\n.And\n.~R1C1_2\n.Thermo~R2C1~R2C2\n.End\n.End",
              "either r1c1 = 1 or r1c1 = 2 and thermo r2c1 r2c2"},
         }) {
        EXPECT_EQ(first_of(".Shape~4x4" + iss).rules, first_of("size 4\n" + typed).rules) << iss;
    }
}

TEST(RuleText, RefusesABadPatternOrChoice) {
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {"regex /(12/ r1c1", "lacks a ')'"},
             {"regex /0/ r1c1", "'0' where a digit"},
             {"regex /.{999}{999}/ r1c1", "too large"},
             {"automaton /a 1 b/ r1c1", "needs a 'start'"},
             {"clone r1c1 r2c2", "groups of cells"},
             {"anti-king or thermo r1c1 r1c2", "whole grid"},
             {"given r1c1 1 or 2", "'2' is not a cell"},
             {".Or.Thermo~R1C1~R1C2", "has no End"},
             {".Thermo~R1C1~R1C2.End", "closes no"},
             {".Shape~9x9~0-9", "0-8"},
         }) {
        EXPECT_THAT(read_all(line), ElementsAre(HasSubstr(cause))) << line;
    }
}

TEST(RuleText, HasDigitsFromZero) {
    const std::string grid = "0..3\n....\n....\n...1\n", cells = "0..3...........1";
    EXPECT_THAT(read_all("size 4 0-3\n" + grid), ElementsAre(cells));
    EXPECT_THAT(read_all(".Shape~4x4~0-3.~R1C1_0~R1C4_3~R4C4_1"), ElementsAre(cells));
    EXPECT_THAT(read_all(grid + "size 4 0-3\n"), ElementsAre(HasSubstr("right under its size")));
}

}  // namespace
}  // namespace dlx::sudoku::texts
