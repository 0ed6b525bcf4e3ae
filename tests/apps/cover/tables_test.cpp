/// Tables, prices, drawings and corpora as people hold them: each is read whole, or refused for its true cause.

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

auto is_refused_for(const std::string& cause) { return FieldsAre(2, "", HasSubstr(cause)); }

TEST(Tables, KeepARowWhoseLabelStartsLikeAComment) {
    EXPECT_EQ(run("dlx best", "team,p,q,cost\n#7,1,1,2\nEd,1,0,4\nFay,0,1,3\n"), answered("| cost 2\np q |2\n"));
    EXPECT_THAT(run("dlx best", "team,p,q,cost\n# 7,1,1,2\nEd,1,0,4\n"), is_refused_for(":2: this could be a comment"));
}

TEST(Tables, TellTruthValuesFromLabels) {
    EXPECT_EQ(run("dlx count", "p,q,r\nno,1,1\nYes,0,0\nno,0,1\n"), answered("1\n"));
    EXPECT_THAT(run("dlx count", "p,q,r\nx,1,0\n,0,1\n"), is_refused_for("'x' in column 1"));
}

TEST(Tables, TakeACostColumnForCosts) {
    EXPECT_EQ(run("dlx best", "p,q,Costs ($)\n1,1,0\n1,0,1\n0,1,1\n"), answered("| cost 0\np q\n"));
    EXPECT_EQ(run("dlx solve --cost-column ''", "p,cost\n1,1\n"), answered("p cost\n"));
    EXPECT_THAT(run("dlx best", "p,q,cost\n1,0,4\n1,1,\n0,1,3\n"), is_refused_for(":3: this row has no cost"));
}

TEST(Tables, ComeAsPythonPrintsThem) {
    for (const std::string text : {"   p  q\n0  1  0\n1  1  1\n", "   0  1\n0  1  0\n1  1  1\n", ",0,1\n0,1,0\n1,1,1\n",
                                   "     p  q\nteam\nEd   1  1\n", "M = [[0,1],[1,0]]", "[[np.int64(1), np.True_]]",
                                   "m = np.array([[1]], dtype=int)"}) {
        EXPECT_EQ(run("dlx count", text), answered("1\n")) << text;
    }
}

TEST(Tables, PassOverAnEmptyColumnOfLabels) {
    EXPECT_EQ(run("dlx count", "name,p,q\n,1,\n,,1\n"), answered("1\n"));
    EXPECT_EQ(run("dlx count", "team,p,q\n,1,0\n,0,1\n").out, "1\n");
    EXPECT_THAT(run("dlx count", "team,p,q\n,1,\n,,1\n"), is_refused_for("could be labels or an item"));
}

TEST(Tables, OfPricesHaveDecimalsAsAMatrixDoes) {
    const auto uncovered = [](const std::string& prices) {
        return run("printf 'p west\\np\\n' >file; dlx partial file --prices -", prices);
    };
    EXPECT_EQ(uncovered("item;price;note\nwest;2,5;x\n"), answered("| uncovered 2.5\np\n"));
    EXPECT_EQ(uncovered("west;3100,5\n"), answered("| uncovered 3100.5\np\n"));
    EXPECT_THAT(uncovered("west;2.300\n"), is_refused_for("could mark thousands"));
    EXPECT_THAT(uncovered("west,2,5\n"), is_refused_for("'5' follows the last column"));
}

TEST(Tables, MayBreakALineInAQuotedCell) {
    EXPECT_EQ(run("dlx solve", "\"early\r\nshift\",q\r\n1,0\r\n0,1\r\n"), answered("early_shift\nq\n"));
    EXPECT_EQ(run("dlx count", "p,q,note\n1,0,\"see\n\n1,1,\"\"x\"\"\"\n0,1,5\" pipe\n"), answered("1\n"));
    EXPECT_THAT(run("dlx count", "p,q,note\n1,0,\"see\n0,1,\"this\n"), is_refused_for(":2: a quote"));
}

TEST(Tables, HaveCostsAsSpreadsheetsShowThem) {
    for (const std::string text : {"p,q,cost $\n1,0,\"$1,200.50\"\n0,1,-$3\n", "p;q;cost\n1;0;1.200,50\n0;1;−3\n",
                                   "p;q;cost\n1;0;1 200,50 €\n0;1;-3,00 €\n", "# p q cost\n1 0 1'200.5\n0 1 -3\n"}) {
        EXPECT_EQ(run("dlx best", text), answered("| cost 1197.5\np |1200.5\nq |-3\n")) << text;
    }
    EXPECT_THAT(run("dlx best", "p\tq\tcost\n1\t0\t1.400\n0\t1\t3,5\n"), is_refused_for("'1.400' could mark"));
    EXPECT_THAT(run("dlx best", "p,q,cost\n1,0,$4\n0,1,£3\n"), is_refused_for("'£3' is not a cost"));
    EXPECT_THAT(run("dlx best", "p,q,cost\n1,0,\"1,40,0\"\n0,1,3\n"), is_refused_for("is not a cost"));
}

TEST(Tables, AreRefusedWhereAPartCouldBeSomethingElse) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"name,p,q\nEd,1,0\nFay,0,1\nGrand Total,1,1\n", ":4: the row 'Grand Total'"},
             {"name,p,q,total\nEd,1,0,1\nFay,0,1,1\n", "the rows' totals"},
             {"p,q,cost_usd\n1,0,1\n0,1,0\n", "an item or the costs"},
             {"p,q,r\n1,0,VERDADERO\n0,1,FALSO\n", "'VERDADERO' in column 3"},
             {"p,q,|,r\n1,0,,1\n0,1,,1\n", "no secondary items"},
             {"p q | r\n1 0 1\n0 1 1\n", ":1: a matrix cannot hold a rule"},
             {"x,\n0,1\n1,0\n", ":2: "},
             {"101\n001\n", "between their cells"},
             {"name,p,q\nEd,x,\nFay,,x\n", "write its cells as 0 and 1"},
             {"np.transpose([[1,0],[1,1],[0,1]])", "may change the matrix"},
         }) {
        EXPECT_THAT(run("dlx count", text), is_refused_for(cause)) << text;
    }
    EXPECT_EQ(run("dlx count --cost-column ''", "p,price\n1,1\n"), answered("1\n"));
}

TEST(Tables, KeepNoIndexOrFooterOfPandas) {
    for (const std::string text : {"Unnamed: 0,p,q\n0,1,0\n1,0,1\n", "id,p,q\n1,1,0\n0,0,1\n",
                                   "   p  q\n0  1  0\n1  0  1\n\n[2 rows x 2 columns]\n"}) {
        EXPECT_EQ(run("dlx solve", text), answered("p\nq\n")) << text;
    }
    EXPECT_EQ(run("dlx count", "[(1, 0), (0, 1)]"), answered("1\n"));
}

TEST(Tables, OfPricesComeFromSpreadsheetsAndPandas) {
    const std::string command = "printf 'p west\\np\\n' >file; dlx partial file --prices -";
    for (const std::string prices : {",item,price\n0,west,3\n", ",0\nwest,3\n", "west    3\ndtype: int64\n",
                                     "Name,Qty,Cost ($)\nwest,2,$3.00\n", "item,note,price\nwest,\"a\nb\",3\n"}) {
        EXPECT_EQ(run(command, prices), answered("| uncovered 3\np\n")) << prices;
    }
    EXPECT_THAT(run(command, "West,three\np,2\n"), is_refused_for(":1: unknown item"));
}

TEST(Tables, LikeDimacsHaveCosts) {
    EXPECT_THAT(run("dlx best", "p xc 2 0\n2 $5 0\n1 $6 0\n").out, StartsWith("| cost 11\n"));
}

TEST(Tables, NamedRailMustBeSaidToCover) {
    const Sandbox box;
    box.write("rail12", "2 2\n4 2 1 2\n3 1 1\n");
    EXPECT_THAT(box.run("dlx count ./rail12"), is_refused_for("--cover or --format orlib"));
    EXPECT_EQ(box.run("dlx count rail12 --cover"), answered("2\n"));
    EXPECT_EQ(box.run("dlx count rail12 --format orlib"), answered("1\n"));
}

TEST(Tables, OfOtherProgramsAreRefusedByName) {
    EXPECT_THAT(run("dlx count", "3 2\n5 1 3\n9 2\n"), is_refused_for("a cost and then items"));
    EXPECT_THAT(run("dlx count", "max: 3x + 2y;\nc1: x + y <= 1;\nbin x, y;\n"), is_refused_for("lp_solve"));
    EXPECT_THAT(run("dlx export --to cnf | dlx count", "p q\np q\np\n"), is_refused_for("CNF"));
    for (const std::string command : {"dlx count", "dlx tile", "gzip | dlx count", "gzip | dlx tile"}) {
        EXPECT_THAT(run(command, "<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n</puzzle>\n"),
                    is_refused_for("BurrTools"));
    }
}

TEST(Tables, WithoutCostsAreCoveredByTheFewestOptions) {
    const Sandbox box;
    box.write("file", "p q\np\nq\np q\n");
    EXPECT_EQ(box.run("dlx best file --cover"), answered("| cost 1\np q |1\n"));
    EXPECT_EQ(box.run("dlx best file --cover | dlx check file - --cover"), answered("valid, cost 1\n"));
    EXPECT_THAT(run("dlx best --cover", "p\np |0\n").out, StartsWith("| cost 0\n"));
}

TEST(Drawings, MayUseThePiecesOwnLetter) {
    EXPECT_EQ(run("dlx tile --count", "board 3x2\npiece V 2\nVV\nV\n"), answered("2\n"));
}

TEST(Drawings, LoseNoRuleOrRowAsATitle) {
    const std::string rest = "\n####\n####\npiece D 1x2 any # as many as fit\n";
    EXPECT_EQ(run("dlx tile --count", "A strip of dominoes" + rest).out, "5\n");
    for (const std::string line :
         {"No two may touch", "one-sided", "hexagonal grid", "hole 1 1", "pieces=soma", "XOIO"}) {
        EXPECT_THAT(run("dlx tile --count", line + rest), is_refused_for(":1: ")) << line;
    }
    for (const std::string line :
         {"pieces pentominoes:", "piece D 1x2 turn off turn on", "piece D\n##\n\n# another\n#"}) {
        EXPECT_EQ(run("dlx tile --count", "board 2x2\n" + line).status, 2) << line;
    }
}

TEST(Drawings, ReadBackAsTheyAreExportedAndPrinted) {
    for (const std::string name : {"hook", "hex-ring", "sphinx", "steps"}) {
        const std::string tile = "dlx tile \"$SOURCE\"/puzzles/tile/" + name + ".txt ";
        EXPECT_EQ(run(tile + "--export | dlx count").out, run(tile + "--count").out) << name;
    }
    EXPECT_EQ(run("dlx tile --board 1x1 --pieces dominoes --export | dlx count").out, "0\n");
    EXPECT_EQ(run("dlx tile --board 3x3x3 --pieces soma | dlx tile --pieces soma --count"), answered("1\n"));
    EXPECT_EQ(run("dlx tile --board 3x5 --pieces pentominoes:LNV | dlx tile --pieces pentominoes:LNV --count"),
              answered("1\n"));
}

TEST(Corpora, LoseNoAnswer) {
    const Sandbox box;
    box.write("cases/a.in", "2 0\n");
    box.write("cases/a.out", "0\n");
    box.write("cases/b.out", "0\n");
    EXPECT_THAT(box.run("dlx regress cases 2>&1"), FieldsAre(2, HasSubstr("b.out: it belongs to no case"), ""));
    EXPECT_NE(run("dlx regress -", "1234341221434...:1:12343412\n").status, 0);
}

TEST(Corpora, LoseNoCaseOfAnotherName) {
    for (const auto& [input, answer] : {std::pair("sub/b.IN", "sub/b.OUT"),
                                        {"b.in.txt", "b.out.txt"},
                                        {"in2", "out2"},
                                        {"input/input1.txt", "output/output2.txt"}}) {
        const Sandbox box;
        for (const char* name : {"a.in", input}) box.write(std::string("cases/") + name, "2 0\n");
        for (const char* name : {"a.out", answer}) box.write(std::string("cases/") + name, "0\n");
        if (input == std::string("input/input1.txt")) box.write("cases/output/output1.txt", "0\n");
        EXPECT_THAT(box.run("dlx regress cases").err, HasSubstr(answer + std::string(": it belongs to no case")));
    }
    EXPECT_THAT(run("dlx regress -", "Count p.dlx 3\ndlx-regress 1\n").err, HasSubstr(":1: a manifest begins"));
}

TEST(Corpora, LoseNoCountBesideASolution) {
    const auto row = [](const std::string& between) { return "1234341221434..." + between + "1234341221434321\n"; };
    EXPECT_EQ(run("dlx regress -", "puzzle,count,solution\n" + row(",1,")).status, 0);
    EXPECT_EQ(run("dlx regress -", "puzzle,count,solution\n" + row(",2,")).status, 1);
    EXPECT_EQ(run("dlx regress -", "puzzle,rating,solution\n" + row(",2,")).status, 0);
    EXPECT_EQ(run("dlx regress -", row(" :2:")).status, 1);
    EXPECT_THAT(run("dlx regress -", row("\t2\t")).err, HasSubstr("could be a rating, a count"));
    EXPECT_EQ(run("dlx regress -", "Easy, and small\n" + row(",2,")).status, 2);
    EXPECT_THAT(run("dlx regress -", row(":1,000:")).err, HasSubstr("is no count"));
}

TEST(Checkpoints, FindTheirOutputAfterAnotherRunSetItAside) {
    const Sandbox box;
    const std::string all = "dlx solve --all \"$SOURCE\"/puzzles/cover/queens-8.dlx ";
    const std::string solutions = box.run(all).out;
    for (const char* stop :
         {"zero --work-limit 0", "one --work-limit 200", "two --work-limit 400", "zero --work-limit 0"})
        ASSERT_EQ(box.run(all + "--output F --checkpoint " + stop).status, 3);
    for (const char* name : {"one", "two", "zero"})
        EXPECT_EQ(box.run(all + "--output F --checkpoint " + name + " && cat F").out, solutions) << name;
}

TEST(Tables, InThePublicCasesAreReadOrNamed) {
    if (!std::filesystem::exists(shared_path("cases"))) GTEST_SKIP() << "../shared/cases is missing";
    const auto file = [](const std::string& name) { return shell_word(shared_path("cases/" + name)); };
    EXPECT_THAT(run("dlx count " + file("cost-then-items.txt")), is_refused_for("a cost and then items"));
    EXPECT_THAT(run("dlx tile " + file("burrtools.xmpuzzle")), is_refused_for("BurrTools"));
    EXPECT_EQ(run("dlx tile --count " + file("letter-pieces.txt")), answered("2\n"));
}

}  // namespace
}  // namespace dlx::testing
