/// Tables, prices, drawings and corpora as people hold them: each is read whole, or refused for its true cause.

#include <gmock/gmock.h>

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
    EXPECT_THAT(run("dlx count", "NAME two\nROWS\n N obj\n E r\nCOLUMNS\n x r 1\nENDATA\n"), is_refused_for("MPS"));
    EXPECT_THAT(run("dlx export --to lp | dlx count", "p q\np q |2\n"), is_refused_for("LP file"));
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

TEST(Tables, InThePublicCasesAreReadOrNamed) {
    if (!std::filesystem::exists(shared_path("cases"))) GTEST_SKIP() << "../shared/cases is missing";
    const auto file = [](const std::string& name) { return shell_word(shared_path("cases/" + name)); };
    EXPECT_THAT(run("dlx count " + file("cost-then-items.txt")), is_refused_for("a cost and then items"));
    EXPECT_THAT(run("dlx tile " + file("burrtools.xmpuzzle")), is_refused_for("BurrTools"));
    EXPECT_EQ(run("dlx tile --count " + file("letter-pieces.txt")), answered("2\n"));
}

}  // namespace
}  // namespace dlx::testing
