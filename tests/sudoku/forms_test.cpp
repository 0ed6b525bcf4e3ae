/// What is particular to each form, and how the reader chooses where two could apply.

#include <gmock/gmock.h>

#include <random>

#include "texts.hpp"

namespace dlx::sudoku {
namespace {

using namespace texts;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using Form = ReadSettings::Form;

const std::string framed_rows = banded("| ? ? ? | ? ? ? | ? ? ? |", "|-------+-------+-------|");

/// The puzzle in `text`, with all that it says about candidates.
std::string marks_in(const std::string& text) {
    const Puzzle puzzle = first_of(text);
    return write_pencil_marks(puzzle.grid, puzzle.eliminated);
}

TEST(PencilMarks, MeanTheSameInEveryForm) {
    const std::string wanted = pencil_marks(classic).replace(9, 9, "..3.56...") + "\n";
    const auto narrowed = [](std::string text, const std::string& group) {
        return text.replace(text.find("123456789"), 9, group);
    };
    const std::string grid = narrowed(candidates(classic, framed_rows), "356");
    std::string spaced;
    for (std::size_t cell = 0; cell < 81; ++cell) spaced += wanted.substr(9 * cell, 9) + (cell % 9 == 8 ? "\n" : " ");
    for (const std::string& text :
         {wanted, replaced(wanted, ".", "0"), replaced(wanted, "\n", "\t1\tcredit\n"), grid, spaced,
          replaced(spaced, "\n", " "), replaced(grid, " 7 ", " u7 "),
          "puzzle,rating\n" + replaced(wanted, "\n", ",3\n"), ":0000:x:" + classic + ":112 212 412 712 812 912::\n",
          rows(replaced(classic, "7", ".")) + "\n" + rows(classic) + "\n" + grid}) {
        EXPECT_EQ(marks_in(text), wanted) << text;
        EXPECT_THAT(read_all(text), ElementsAre(classic)) << text;
    }
    EXPECT_THROW((void)read_grid(wanted), ReadError);
}

TEST(PencilMarks, YieldToAGridOfSide27) {
    const std::string marks = pencil_marks(classic);
    EXPECT_EQ(first_of("A" + marks.substr(1)).grid.side(), 27);
    EXPECT_EQ(first_of(marks, {.shape = Shape(3, 9)}).grid.side(), 27);
    const std::string sparse = "1" + std::string(728, '.');
    EXPECT_EQ(first_of(sparse).grid.side(), 27);
    EXPECT_EQ(first_of(sparse, {.form = Form::pencil_marks}).eliminated.size(), 80 * 9);
}

TEST(Candidates, YieldToTheNumbersOfALargeSheet) {
    EXPECT_EQ(read_grid(times(16, "1,,12,,13,,14,,15,,16,,2,,3,4\n")).side(), 16);
}

TEST(Packed, YieldsToAFullGrid) {
    const std::string full =
        "123 456 789 456 789 123 789 123 456 231 564 897 564 897 231 897 231 564 312 645 978 645 978 312 978 312 645";
    EXPECT_THAT(read_all(full), ElementsAre(replaced(full, " ", "")));
    const std::string cells = times(3, "123456789") + std::string(54, '.');
    EXPECT_THAT(read_all(packed(cells)), ElementsAre(cells));
    const std::string repeating = "111 " + packed(cells).substr(0, 26 * 4);
    EXPECT_THAT(read_all(repeating), ElementsAre(replaced(repeating, " ", "")));
    EXPECT_THAT(read_all("158 174", {.form = Form::packed}), ElementsAre("....8.4" + std::string(74, '.')));
}

TEST(Packed, MayBeWrappedOrShuffled) {
    const auto turned = [](const std::string& cells) { return packed(cells).substr(40) + packed(cells).substr(0, 40); };
    EXPECT_THAT(read_all(packed(classic).insert(80, "\n").insert(40, "\n")), ElementsAre(classic));
    EXPECT_THAT(read_all(turned(classic).insert(80, "\n").insert(40, "\n")), ElementsAre(classic));
    EXPECT_THAT(read_all(turned(classic) + "\n" + turned(other) + "\n" + turned(classic)),
                ElementsAre(classic, other, classic));
}

TEST(Reader, FindsSeveralPuzzlesOnALine) {
    for (const std::string form :
         {R"(["P", "Q", "P", "Q"])", R"(puzzles = ['P','Q','P','Q'])", "[\"P\", \"Q\",\n \"P\", \"Q\"]",
          "[\n\"P\", \"Q\",\n\"P\", \"Q\"\n]", R"({"easy": ["P", "Q", "P", "Q"]})",
          R"([{"p": "P", "n": 1}, {"p": "Q"}, {"p": "P"}, {"p": "Q"}])", R"([["P", 3], ["Q", 4], ["P", 5], ["Q", 6]])",
          "<a><created>2009-09-16</created><game data=\"P\"/><game data='Q'/>\n<game data='P'/><game data='Q'/></a>"}) {
        EXPECT_THAT(read_all(replaced(replaced(form, "P", classic), "Q", other)),
                    ElementsAre(classic, other, classic, other))
            << form;
    }
}

TEST(Reader, LeavesALineWithRemarksAsOnePuzzle) {
    for (const std::string form : {":P:1:F", ":7:easy:P:1:F", R"("P","F",)", R"(7,P,{"solution": "F"})",
                                   R"(["P", 7, "hard"])", "P https://example.org/?s=F"}) {
        EXPECT_THAT(read_all(replaced(replaced(form, "P", classic), "F", replaced(classic, ".", "1"))),
                    ElementsAre(classic))
            << form;
    }
}

TEST(Reader, TakesNoPuzzleFromACommentOrFromAGamesNotes) {
    const std::string game = "<game data=\"P\"/>";
    for (const std::string form : {"<!-- G -->\nG", "<a><!--G-->G<!-- P --></a>", "<!-- not today:\nG\n-->G"}) {
        EXPECT_THAT(read_all(replaced(replaced(form, "G", game), "P", classic)), ElementsAre(classic)) << form;
    }
    EXPECT_THAT(read_all("<!--\n" + classic), ElementsAre(HasSubstr("not valid XML")));
    EXPECT_THAT(read_all("[Puzzle]\n" + rows(classic) + "[PencilMarks]\n" + rows(classic, ",", "123456789")),
                ElementsAre(classic));
}

TEST(Reader, TellsDecimalsFromGroupsOfCells) {
    const std::string row = times(8, "?.0, ") + "?.0";
    const std::string lists = "[" + times(8, "[" + row + "], ") + "[" + row + "]]";
    for (const std::string& form : {lists, times(9, replaced(row, ",", "") + "\n")}) {
        EXPECT_THAT(read_all(poured(form, classic, "0")), ElementsAre(classic)) << form;
    }
}

TEST(Reader, FindsASmallPuzzleInGroupsBeforeARemark) {
    EXPECT_THAT(read_all("3..2 .... .... 2...\t26\n3..2/..../..../2... 7.1\n"),
                ElementsAre("3..2........2...", "3..2........2..."));
}

TEST(Markdown, YieldsToAGridWithARuleUnderEachRow) {
    const std::string cells = "25.431431.56564312312564643125125643";
    const std::string form = times(5, "|?|?|?|?|?|?|\n|-|-|-|-|-|-|\n") + "|?|?|?|?|?|?|\n";
    EXPECT_THAT(read_all(poured(form, cells)), ElementsAre(cells));
}

TEST(Reader, MakesOneErrorOfADamagedPuzzleInAnyForm) {
    const std::string grid = candidates(classic, framed_rows);
    const std::vector<std::pair<std::string, std::string>> cases{
        {pencil_marks(classic).substr(1), "1: the puzzle has 728 cells"},
        {replaced(grid, " 6 4 8", " 6 4* 8"), "6: '4*' is not a group"},
        {replaced(grid, " 6 4 8", " 6 8"), "6: the row has 8 cells"},
        {grid.substr(grid.find('\n') + 1), "1: the grid has 8 rows"},
        {":0000:x:+" + classic.substr(1) + ":::", "1: the puzzle has 80 cells"},
        {":0000:x:+" + classic + ":12::", "1: '12' is not a deleted candidate"},
        {"[\"" + classic.substr(1) + "\"]", "1: the puzzle has 80 cells"},
        {"<game data=\"12\"/>", "1: '12' is not a puzzle"},
        {"https://example.org/?s=" + classic.substr(1) + "&d=3", "1: the puzzle has 80 cells"},
        {"[Puzzle]\n" + rows(classic) + "[State]\n" + rows(other), "12: the state of the game does not keep"},
        {replaced(rows(classic, ",", ""), "4,1,3", "4,#N/A,3"), "6: row 6, column 2 holds a word"},
        {"one two" + rows(classic, ",", "").substr(1), "1: row 1, column 1 holds a word"},
        {packed(classic) + "111", "1: row 1, column 1 is given twice"},
        {replaced(rows(classic), ".", "□"), "1: "},
        {"Puzzle is not possible.", "1: 'Puzzle is not possible.' stands in place of a grid"},
    };
    for (const auto& [bad, cause] : cases) {
        EXPECT_THAT(read_all(stacked({bad, other})), ElementsAre(StartsWith(cause), other)) << bad;
    }
}

TEST(Reader, GivesErrorsAKindAndNamesNoFlag) {
    using Kind = ReadError::Kind;
    const std::vector<std::pair<std::string, Kind>> cases{
        {classic.substr(1), Kind::malformed},
        {"none", Kind::no_grid},
        {"0123456789ABCDEF" + std::string(240, '0'), Kind::ambiguous_zero},
        {times(16, "1.....2.........\n"), Kind::ambiguous_form},
        {times(7, "1234567\n"), Kind::unknown_boxes},
    };
    for (const auto& bad : cases) {
        EXPECT_THAT([&] { (void)read_grid(bad.first); },
                    ::testing::Throws<ReadError>(
                        ::testing::AllOf(::testing::Property(&ReadError::kind, bad.second),
                                         ::testing::Property(&ReadError::what, Not(HasSubstr("--"))))));
    }
}

TEST(Triples, IgnoreLineBreaks) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        const int box = 2 + round % 3;
        Grid grid(Shape(box, box));
        for (std::size_t left = random() % grid.cells().size(); left > 0; --left) {
            grid.cells()[random() % grid.cells().size()] = 1 + random() % grid.side();
        }
        std::string text;
        const unsigned rarity = 1 + random() % 12;
        const auto add = [&](std::size_t value) {
            text += std::to_string(value) + (random() % rarity != 0 ? " " : random() % 8 != 0 ? "\n" : " \r\n\n");
        };
        add(box);
        add(grid.filled_count());
        for (std::size_t cell = 0; cell < grid.cells().size(); ++cell) {
            if (grid.cells()[cell] == 0) continue;
            for (const std::size_t value :
                 {cell / grid.side() + 1, cell % grid.side() + 1, std::size_t{grid.cells()[cell]}})
                add(value);
        }
        ASSERT_THAT(read_all(text), ElementsAre(replaced(write_grid(grid), "\n", ""))) << text;
    }
}

TEST(Triples, MayFillOneLineOfAnyLength) {
    std::string text = "30 135000";
    for (int cell = 0; cell < 135000; ++cell)
        text += ' ' + std::to_string(cell / 900 + 1) + ' ' + std::to_string(cell % 900 + 1) + " 777";
    ASSERT_GT(text.size(), max_line_length);
    EXPECT_EQ(std::ranges::count(read_grid(text).cells(), 777), 135000);
}

TEST(Triples, NameTheirFaultHoweverTheyAreBroken) {
    for (const std::string gap : {" ", "\n"}) {
        for (const auto& [bad, cause] : {std::pair{"2 2 1 1 3", "2 givens promised, 1 found"},
                                         {"2 1 5 1 1", "the row is 5"},
                                         {"2 1 1 1 0", "the digit is 0"},
                                         {"2 2 1 1 3 1 1 4", "given twice"},
                                         {"100000 0", "must be from 2 to 64"},
                                         {"30 4000000000", "must be from 0 to 810000"}}) {
            EXPECT_THAT(read_all(replaced(bad, " ", gap)), ElementsAre(HasSubstr(cause))) << bad;
        }
    }
}

TEST(Triples, YieldToTitlesAndSheets) {
    for (const std::string& text : {"1\n5\n" + classic, "12\n" + triples(classic), "4\n0\n" + rows(classic, ",", "")}) {
        EXPECT_THAT(read_all(text), ElementsAre(classic)) << text;
    }
    EXPECT_THAT(read_all(";;3;\n2;3;;1\n;;1;3\n;;2;4\n"), ElementsAre("..3.23.1..13..24"));
}

/// Holds a text, and fails the test if it is asked for more, as a pipe that stays open would block.
class OpenPipe : public std::stringbuf {
public:
    explicit OpenPipe(const std::string& text) : std::stringbuf(text, std::ios::in) {}

private:
    std::streamsize showmanyc() override { return 0; }
    int_type underflow() override { throw std::logic_error("the reader waits"); }
};

TEST(Reader, DoesNotWaitAfterAWholeGrid) {
    const std::string full = times(9, "321456789");
    for (const std::string& cells : {classic, other, full, std::string(81, '.')}) {
        for (const std::string& text :
             {rows(cells, " ", "0"), rows(cells, "\t", "0"), replaced(rows(cells, " ", "0"), "\n", " \r\n"),
              poured(banded("? ? ?  ? ? ?  ? ? ?", ""), cells, "0"), replaced(rows(cells, " ", "0"), "\n", "\n\n"),
              cells + "\n"}) {
            OpenPipe pipe(text);
            std::istream in(&pipe);
            Reader reader(in);
            Puzzle puzzle;
            EXPECT_TRUE(reader.next(puzzle) && reader.would_wait()) << text;
            EXPECT_EQ(write_grid(puzzle.grid), cells + "\n");
        }
    }
}

}  // namespace
}  // namespace dlx::sudoku
