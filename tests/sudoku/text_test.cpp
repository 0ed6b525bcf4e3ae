#include "dlx/sudoku/text.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <sstream>

#include "support/files.hpp"
#include "texts.hpp"

namespace dlx::sudoku {
namespace {

using namespace texts;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::vector<std::string> forms_of(const std::string& cells) {
    const std::string border = "+-------+-------+-------+";
    const std::string tall = "  [\n" + times(8, "    ?,\n") + "    ?\n  ]";
    std::vector<std::string> forms{
        cells + ":1:" + std::string(81, '1') + "\n",
        cells + "#hard\n",
        cells + " ED=11.9/1.2/1.2\n",
        "Puzzle 7: " + cells + "\n",
        poured(times(9, "????????? ") + "-> 2829\n", cells, "0"),
        poured(times(80, "?,") + "?\n", cells, "0"),
        "#A author\n#D a description\n" + rows(cells),
        "[Puzzle]\n" + rows(cells),
        "Grid 01\n" + rows(cells, "", "0"),
        rows(cells, " ", "0"),
        poured(banded("???|???|???", "-----------"), cells),
        poured(banded("??? ??? ???", ""), cells, "x"),
        poured(banded(" ? ? ? | ? ? ? | ? ? ?", "-------|-------|-------"), cells),
        poured(banded("? ? ? | ? ? ? | ? ? ?", "- - - + - - - + - - -"), cells, "-"),
        poured("*-----------*\n" + banded("|???|???|???|", "|---+---+---|") + "*-----------*\n", cells),
        poured(border + "\n" + banded("| ? ? ? | ? ? ? | ? ? ? |", border) + border + "\n", cells, "_"),
        write_grid(read_grid(cells), {Layout::Style::boxed}),
        "quizzes,solutions\n" + replaced(cells, ".", "0") + "," + std::string(81, '1') + "\n",
        "id,solution,puzzle\n17," + std::string(81, '1') + ",\"" + cells + "\"\n",
        rows(cells, ",", ""),
        rows(cells, ";", ""),
        rows(cells, "\t", ""),
        rows(cells, ",", "0"),
        replaced(rows(cells, ",", ""), "\n", ",\n"),
        "3\n1\n" + replaced(rows(cells, "\t", "-1"), "\n", "\t\n"),
        replaced(poured(times(9, times(8, "?.0,") + "?.0\n"), cells, "!"), "!.0", ""),
        poured(times(9, times(8, "?.0,") + "?.0\n"), cells, "0"),
        replaced(poured(times(9, times(8, "?E+00,") + "?E+00\n"), cells, "!"), "!E+00", ""),
        poured(times(9, times(8, "?.000000e+00 ") + "?.000000e+00\n"), cells, "0"),
        triples(cells),
        packed(cells) + "\n",
        pencil_marks(cells) + "\n",
        candidates(cells, banded("| ? ? ? | ? ? ? | ? ? ? |", border)),
        candidates(cells, times(9, times(8, "? ") + "?\n")),
        ":0000:x:" + replaced(cells, "7", "+7") + ":::\n",
        "[Puzzle]\n" + rows(replaced(cells, "7", ".")) + "[State]\n" + rows(cells),
        "[\"" + cells + "\"]\n",
        R"({"id": 7, "solution": ")" + std::string(81, '1') + R"(", "puzzle": ")" + cells + "\"}\n",
        poured("[" + times(8, "[" + times(8, "?, ") + "?], ") + "[" + times(8, "?, ") + "?]]\n", cells, "null"),
        poured("[\n" + times(8, tall + ",\n") + tall + "\n]\n", cells, "0"),
        "<opensudoku>\n<created>2009-09-16</created>\n<game data=\"" + cells + "\"/>\n</opensudoku>\n",
        "https://example.org/?d=3&s=" + replaced(cells, ".", "0") + "&key=" + std::string(120, 'k') + "\n",
        poured(
            " *-----------*\n" + banded(" |???|???|???|  ED=7.1/1.2/1.2", " |---+---+---| SE 7.1") + " *-----------*\n",
            cells),
        poured(times(9, "????????? Rating: 7\n"), cells),
        poured("|1|2|3|4|5|6|7|8|9|\n" + times(9, "|---") + "|\n" + times(9, times(9, "| ? ") + "|\n"), cells, " "),
        poured(times(9, "| ? ") + "|\n" + times(9, "|:-:") + "|\n" + times(8, times(9, "| ? ") + "|\n"), cells, " "),
        poured("| row |A|B|C|D|E|F|G|H|I|\n" + times(10, "|---") + "|\n" + times(9, "| r1 " + times(9, "| ? ") + "|\n"),
               cells),
    };
    for (const std::string blank : {".", "0", "_", "-", "*", "x"}) {
        forms.push_back(replaced(cells, ".", blank) + "\n");
        forms.push_back(rows(cells, "", blank));
    }
    return forms;
}

TEST(Reader, GivesOnePuzzleInEveryFormHoweverItIsSaved) {
    for (const std::string& form : forms_of(classic)) {
        for (const std::string& text :
             {form, replaced(form, "\n", "\r\n"), replaced(form, "\n", "\r"), "\xEF\xBB\xBF" + form,
              replaced(form, "\n", "  \n"), "\n\n" + replaced(form, "\n", "\n\n"), "My Sudoku, no. 12\n" + form,
              "2024-01-31\n\n" + form, "3/10\n" + form, "16x16\n\n" + form, "Sudoku\n---------\n" + form,
              form.substr(0, form.size() - 1)}) {
            const bool underline_could_be_row = text.starts_with("Sudoku\n") && form == rows(classic, "", "-");
            if (!underline_could_be_row) {
                EXPECT_THAT(read_all(text), ElementsAre(classic)) << text;
            }
        }
    }
}

TEST(Reader, ReadsSeveralPuzzlesInEveryForm) {
    const std::vector<std::string> firsts = forms_of(classic);
    const std::vector<std::string> seconds = forms_of(other);
    for (std::size_t form = 0; form < firsts.size(); ++form) {
        for (const std::string gap : {"", "\n"}) {
            const std::string text = times(2, std::string(firsts[form]).append(gap).append(seconds[form]).append(gap));
            EXPECT_THAT(read_all(text), ElementsAre(classic, other, classic, other)) << text;
        }
    }
}

TEST(Reader, KeepsEmptyRowsAndEmptyGrids) {
    const std::string hollow = std::string(9, '.') + classic.substr(9, 63) + std::string(9, '.');
    for (const std::string& cells : {hollow, std::string(81, '.')}) {
        for (const std::string& text : {rows(cells), rows(cells, "", "-"), rows(cells, " ", "*"), rows(cells, ",", ""),
                                        rows(cells, "\t", ""), rows(cells, " ", "0"), triples(cells), cells}) {
            EXPECT_THAT(read_all(text), ElementsAre(cells)) << text;
        }
    }
}

TEST(Reader, RemembersTheLayout) {
    const std::string border = "+-------+-------+-------+\n";
    const std::string framed = border + times(3, times(3, "| ? ? ? | ? ? ? | ? ? ? |\n") + border);
    for (const std::string& form : {times(81, "?") + "\n", times(9, "?????????\n"), times(9, times(8, "?;") + "?\n"),
                                    banded(" ???|???|???", " ---+---+---"), framed}) {
        EXPECT_EQ(write_grid(read_grid(other), first_of("Title\n" + poured(form, classic)).layout),
                  poured(form, other));
    }
    EXPECT_EQ(write_grid(read_grid(other), first_of(rows(classic, "\t", "")).layout), rows(other, "\t"));
    EXPECT_EQ(write_grid(read_grid(other), first_of(triples(classic)).layout), rows(other, " ", "0"));
}

TEST(Reader, KeepsWhatStoodBesideAPuzzle) {
    const Puzzle listed = first_of("# list\n\n" + classic + ":2:abc\r\n");
    EXPECT_EQ(listed.line, 3);
    EXPECT_EQ(listed.remark, ":2:abc");
    EXPECT_EQ(first_of("12..34........21 5").remark, " 5");
    EXPECT_EQ(first_of("Name;Puzzle;Solution\n\"a;b\";" + classic + ";" + other).solution, other);
}

TEST(Reader, GoesOnAfterABadPuzzle) {
    const std::string block = rows(classic);
    const std::vector<std::pair<std::string, std::string>> cases{
        {classic.substr(1) + "\n", "1: the puzzle has 80 cells"},
        {classic + "1\n", "1: the puzzle has 82 cells"},
        {classic.substr(1) + "," + other + "\n", "1: the puzzle has 80 cells"},
        {classic.substr(0, 20) + "\n", "1: a lone line of 20 cells"},
        {replaced(classic, "648", "6@8") + "\n", "1: row 5, column 8 holds '@'"},
        {replaced(classic, ".", "@") + "\n", "1: row 1, column 2 holds '@'"},
        {replaced(block, ".", "o"), "1: row 1, column 2 holds 'o'"},
        {"none\n", "1: 'none' stands in place of a grid"},
        {"-1\n", "1: '-1' stands in place of a grid"},
        {replaced(block, "648", "6a8"), "5: row 5, column 8 holds 'a'"},
        {replaced(block, "648", "68"), "5: the row has 8 cells, not 9"},
        {block.substr(1), "1: the row has 8 cells, not 9"},
        {block.substr(10), "1: the grid has 8 rows of 9 cells"},
        {block + "123456789\n", "1: the grid has 10 rows of 9 cells"},
        {replaced(rows(classic, " "), "6 4", "6 14"), "5: row 5, column 8 holds 14"},
        {replaced(rows(classic, " "), "6 4", "6 -4"), "5: row 5, column 8 holds a word"},
        {replaced(rows(classic, ",", ""), "6,4", "6,,4"), "5: the row has 10 fields"},
        {times(7, "1234567\n"), "1: the grid is 7 cells wide"},
        {"puzzle,solution\n," + other + "\n", "2: field 1 holds no puzzle"},
        {"puzzle,solution\n" + classic.substr(2) + "," + other + "\n", "2: the puzzle has 79 cells"},
        {"2 2\n1 1 3\n", "1: 2 givens promised, 1 found"},
        {"2 1\n1 1 3\n2 2 3\n", "1: 1 given promised, 2 found"},
        {"2 1\n5 1 1\n", "2: the row is 5, but must be from 1 to 4"},
        {"2 1\n1 1 0\n", "2: the digit is 0"},
        {"2 2\n1 1 3\n1 1 4\n", "3: row 1, column 1 is given twice"},
        {"2 3\n1 1 3\n1 b 4\n2 2 2\n", "3: expected three integers"},
        {"100000 0\n", "1: N, the side of a box, is 100000, but must be from 2 to 64"},
        {"30 4000000000\n1 1 1\n", "1: K, the number of givens, is 4000000000, but must be from 0 to 810000"},
        {std::string(3 * max_line_length, '1') + "\n", "1: the line is longer than"},
        {times(max_side + 1, "0 ") + "\n", "1: the grid is 4097 cells wide, and the limit is 4096"},
    };
    for (const auto& [bad, cause] : cases) {
        EXPECT_THAT(read_all(bad + "\n" + rows(other)), ElementsAre(StartsWith(cause), other)) << cause;
        EXPECT_THAT(read_all(bad + other), ElementsAre(StartsWith(cause), other)) << cause;
    }
}

TEST(Reader, TakesWhatIsPastedFromAWebPage) {
    for (const std::string& text : {replaced(classic, ".", "?"), replaced(rows(classic), ".", "·"),
                                    "\u200B" + rows(classic), replaced(triples(classic), " ", "\u00A0"),
                                    " " + replaced(classic, ".", "0") + " 3\n", "3\n-1\n" + rows(classic, " ", "-1")}) {
        EXPECT_THAT(read_all(text), ElementsAre(classic)) << text;
    }
}

TEST(Reader, RefusesAStreamThatHasFailed) {
    std::ifstream missing("no such file");
    EXPECT_THROW(Reader{missing}, Error);
}

TEST(Reader, RefusesOtherEncodings) {
    EXPECT_THAT(read_all(std::string("\xFF\xFE.\0\n\0.\0", 8)), ElementsAre(HasSubstr("not UTF-8")));
}

TEST(Reader, FindsGridsWithinASpreadsheet) {
    const std::string vacant = ",,,,,,,,\n";
    const std::string sheet = rows(classic, ",", "");
    EXPECT_THAT(read_all("Sudoku,,,,,,,,\n" + vacant + sheet + vacant + rows(other, ",", "") + vacant),
                ElementsAre(classic, other));
    EXPECT_THAT(read_all(",,,,,,,,,\n" + poured(times(9, times(9, ",?") + "\n"), classic, "")), ElementsAre(classic));
    EXPECT_THAT(read_all(vacant + sheet.substr(sheet.find('\n') + 1) + vacant),
                ElementsAre(StartsWith("1: the grid could start here or at line 2")));
    EXPECT_THAT(read_all(sheet.substr(sheet.find('\n') + 1)), ElementsAre("1: the grid has 8 rows of 9 cells"));
}

/// Half of the cells of a valid grid.
Grid half_filled(Shape shape) {
    std::mt19937 random(shape.side());
    Grid grid(shape);
    for (int row = 0; row < shape.side(); ++row) {
        for (int column = 0; column < shape.side(); ++column) {
            const int shift = row % shape.box_height() * shape.box_width() + row / shape.box_height();
            if (random() % 2 == 0) grid.at(row, column) = (column + shift) % shape.side() + 1;
        }
    }
    return grid;
}

TEST(Reader, ReadsWhatIsWrittenAtEverySize) {
    using Style = Layout::Style;
    for (const int side : {4, 6, 8, 9, 10, 12, 16, 25, 36, 81}) {
        const Grid grid = half_filled(Shape::of_side(side));
        std::vector<Layout> layouts{{Style::line}, {Style::pretty}, {Style::boxed}};
        for (const char separator : {' ', ',', '\t'})
            layouts.push_back({.style = Style::numbers, .separator = separator});
        for (const Alphabet alphabet : {Alphabet::from_one, Alphabet::from_zero, Alphabet::letters}) {
            if (side <= 9 || side > 25) break;
            layouts.push_back({Style::line, alphabet, true});
            layouts.push_back({Style::pattern, alphabet, false, ' ', times(side, std::string(side, '\0') + "\n")});
            layouts.push_back({Style::pretty, alphabet, true});
        }
        if (side == 81) layouts.erase(layouts.begin());
        for (const Layout& layout : layouts) {
            const std::string text = write_grid(grid, layout);
            const Puzzle puzzle = first_of(text);
            EXPECT_EQ(puzzle.grid, grid) << text;
            EXPECT_EQ(puzzle.layout.alphabet, layout.alphabet) << text;
        }
    }
}

TEST(Reader, TakesOblongBoxesAsTheyAreDrawnOrNamed) {
    const Grid tall = half_filled(Shape(3, 2));
    EXPECT_EQ(read_grid(write_grid(tall, {Layout::Style::pretty})), tall);
    EXPECT_EQ(read_grid(write_grid(tall)).shape(), Shape(2, 3));
    EXPECT_EQ(read_grid(write_grid(tall), {.shape = Shape(3, 2)}), tall);
    EXPECT_EQ(read_grid("12 34\n34 12\n\n21 43\n43 21\n"), read_grid("1234341221434321"));
    EXPECT_THAT(read_all(classic, {.shape = Shape(2, 3)}), ElementsAre("1: the puzzle has 81 cells, not 36"));
}

TEST(Reader, AsksWhatZeroIs) {
    const std::string cells = "0123456789ABCDEF" + std::string(240, '0');
    EXPECT_THAT(read_all(cells), ElementsAre(HasSubstr("0 could be a blank")));
    EXPECT_EQ(read_grid(cells, {.zero = ReadSettings::Zero::blank}).at(0, 15), 15);
    EXPECT_EQ(read_grid(cells, {.zero = ReadSettings::Zero::digit}).at(0, 15), 16);
    EXPECT_EQ(read_grid(replaced(cells, "F", "G")).filled_count(), 15);
}

TEST(Reader, TellsSmallPuzzlesFromRows) {
    EXPECT_EQ(read_all(times(40, ".2.4.4.221434321\n")).size(), 40);
    const std::string doubtful = times(16, "1.....2.........\n");
    EXPECT_THAT(read_all(doubtful), ElementsAre(HasSubstr("could be in the form 'line' or 'block'")));
    EXPECT_EQ(read_all(doubtful, {.form = ReadSettings::Form::line}).size(), 16);
    EXPECT_EQ(read_grid(doubtful, {.form = ReadSettings::Form::block}).side(), 16);
}

TEST(Reader, TakesALowGridForRows) { EXPECT_EQ(read_grid(times(16, times(16, "1 ") + "\n")).side(), 16); }

TEST(Reader, ReadsAcrossItsBuffer) { EXPECT_EQ(read_all(times(2000, classic + "\r\n")), std::vector(2000, classic)); }

TEST(Reader, SurvivesRandomDamage) {
    std::mt19937 random(1);
    const std::vector<std::string> forms = forms_of(classic);
    for (int round = 0; round < 3000; ++round) {
        std::string text = forms[random() % forms.size()];
        for (int edit = 0; edit < 4; ++edit) {
            const std::string_view characters = "0123456789.,;\t \n\n-|xA\"#";
            text.replace(random() % text.size(), random() % 3, random() % 3, characters[random() % characters.size()]);
        }
        const std::vector<std::string> results = read_all(text.append("\n\nNext\n\n").append(other));
        ASSERT_FALSE(results.empty()) << text;
        EXPECT_EQ(results.back(), other) << text;
    }
}

TEST(Reader, ReadsEveryCorpus) {
    DLX_REQUIRE_SHARED();
    for (const auto& file : std::filesystem::directory_iterator(testing::shared_path("corpora/large"))) {
        const std::string side = std::to_string(read_grid(testing::contents(file)).side());
        EXPECT_THAT(file.path().filename(), StartsWith("inst" + side + "x"));
    }
    EXPECT_EQ(read_all(testing::contents(testing::shared_path("corpora/classic/top1465.txt"))).size(), 1465);
}

TEST(ReadGrid, WantsExactlyOnePuzzle) {
    EXPECT_THROW((void)read_grid("just words"), ParseError);
    EXPECT_THROW((void)read_grid(classic + "\n" + other), ParseError);
}

TEST(Maps, RegionsMayHaveAnyLabels) {
    const Grid regions(Shape(2, 2), {1, 1, 1, 2, 1, 3, 2, 2, 3, 3, 4, 2, 3, 4, 4, 4});
    EXPECT_EQ(read_regions("Jigsaw\naaab\nacbb\nccdb\ncddd\n"), regions);
    EXPECT_EQ(read_regions("0,0,0,1\r\n0,2,1,1\r\n2,2,3,1\r\n2,3,3,3"), regions);
    EXPECT_EQ(read_regions("1112132233423444"), regions);
    EXPECT_THROW((void)read_regions("aaaa\nacbb\nccdb\ncddd\n"), ParseError);
    EXPECT_THROW((void)read_regions("1112\n1322\n3342\n3445\n"), ParseError);
    EXPECT_THROW((void)read_regions("1112\n1322\n3342\n"), ParseError);
}

TEST(Maps, WeightsAreIntegers) {
    EXPECT_THAT(read_weights("Weights 2024\n1 -20\n300\t+4 # last\n"), ElementsAre(1, -20, 300, 4));
    for (const std::string bad :
         {"", "1 2\n3\n", "1 2\n3 4\n5 6\n", "1 2\n3 4.5\n", "1 2\n3 (4)\n", "1 2\n3 10000001\n"}) {
        EXPECT_THROW((void)read_weights(bad), ParseError) << bad;
    }
}

TEST(Write, OutlinesBoxesAndRegions) {
    const Grid grid = read_grid("12.4............");
    EXPECT_EQ(write_grid(grid, {Layout::Style::pretty}),
              "+-----+-----+\n"
              "| 1 2 | . 4 |\n"
              "| . . | . . |\n"
              "+-----+-----+\n"
              "| . . | . . |\n"
              "| . . | . . |\n"
              "+-----+-----+\n");
    EXPECT_EQ(write_grid(grid, {Layout::Style::boxed}, read_regions("1112132233423444")),
              "┌───────────┬───┐\n"
              "│ 1   2   . │ 4 │\n"
              "│   ┌───┬───┘   │\n"
              "│ . │ . │ .   . │\n"
              "├───┘   ├───┐   │\n"
              "│ .   . │ . │ . │\n"
              "│   ┌───┘   └───┤\n"
              "│ . │ .   .   . │\n"
              "└───┴───────────┘\n");
    EXPECT_THROW((void)write_grid(grid, {Layout::Style::pattern}), Error);
    EXPECT_THROW((void)write_grid(grid, {Layout::Style::pretty}, Grid()), Error);
}

}  // namespace
}  // namespace dlx::sudoku
