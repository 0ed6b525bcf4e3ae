#include <gmock/gmock.h>

#include "common/decimal.hpp"
#include "dlx/answers.hpp"
#include "dlx/export.hpp"
#include "dlx/formats.hpp"

namespace dlx {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The problem in its plainest spelling, or "LINE: cause".
std::string respelled(const std::string& text, const char* cost_column = nullptr) {
    try {
        return write_problem(
            (cost_column != nullptr ? read_costed_matrix(text, cost_column) : read_problem(text)).problem);
    } catch (const ParseError& error) {
        return std::to_string(error.line()) + ": " + error.what();
    }
}

TEST(Decimals, AreReadAsPeopleAndProgramsWriteThem) {
    const std::vector<std::pair<std::string, std::string>> cases{{"2.50", "2.5"},
                                                                 {"-.05", "-0.05"},
                                                                 {"+7.", "7"},
                                                                 {"1.5E+03", "1500"},
                                                                 {"25e-4", "0.0025"},
                                                                 {"-0.0", "0"},
                                                                 {"0.30000000000000004", "0.3"},
                                                                 {"1.100000000000000089e+00", "1.1"},
                                                                 {"0.7999999999999999", "0.8"},
                                                                 {"1234567890123456.78", "1234567890123456.78"},
                                                                 {"1e-18", "0.000000000000000001"}};
    for (const auto& [text, plain] : cases) EXPECT_EQ(to_decimal(text).value().text(), plain);
    for (const char* text :
         {"", ".", "-", "e5", "1e", "1.2.3", "1,5", "nan", "inf", "1e19", "1e-19", "--1", "1e99999999999"}) {
        EXPECT_FALSE(to_decimal(text)) << text;
    }
}

TEST(Decimals, ScaleAllCostsInEveryFormat) {
    const Problem problem = read_problem("a\na |3\na |0.5\na |1.25 |-2\n").problem;
    EXPECT_EQ(problem.cost_decimals(), 2);
    EXPECT_THAT((std::vector{problem.cost(Option{0}), problem.cost(Option{1}), problem.cost(Option{2})}),
                ElementsAre(300, 50, -75));
    EXPECT_THAT(write_lp(problem), HasSubstr("+ 3 x1 + 0.5 x2 - 0.75 x3"));
    EXPECT_EQ(read_problem("a\na |2.0\na |0.5 |0.5\n").problem.fingerprint(),
              read_problem("a\na |2\na |1\n").problem.fingerprint());
    EXPECT_NE(read_problem("a\na |0.1\n").problem.fingerprint(), read_problem("a\na |1\n").problem.fingerprint());

    EXPECT_EQ(respelled("< a b >\na $2;\nb $0.5;\n"), "a b\na |2\nb |0.5\n");
    EXPECT_EQ(respelled("2 2\n2 1 1\n0.5 1 2\n"), "1 2\n1 |2\n2 |0.5\n");
    EXPECT_EQ(respelled("2 2\n2.5 7\n1 1\n1 2\n"), "1:any|1 1:any|2\n1 |2.5\n2 |7\n");
}

TEST(Decimals, ThatCannotBeHeldExactlyAreRefused) {
    EXPECT_THAT(respelled("a\na |5000000\na |0.333333333333333\n"), HasSubstr("3: the costs could overflow"));
    EXPECT_THAT(respelled("a\na |0.333333333333333\na |5000000\n"), HasSubstr("15 decimals; round them"));
    EXPECT_THAT(respelled("a\na |1e-30\n"), HasSubstr("more than 18 decimals"));
    Problem problem = read_problem("a\na |0.5\n").problem;
    EXPECT_THROW(problem.set_cost_decimals(0), Error);
    EXPECT_THROW(problem.set_cost_decimals(19), Error);
    EXPECT_EQ(problem.cost(Option{0}), 5);
}

TEST(Decimals, AreCheckedInAnswers) {
    const Problem problem = read_problem("a b\na |0.5\nb |1.25\nb |2\n").problem;
    EXPECT_EQ(check_answer(problem, "| cost 2.50\nb |2.0\na\n").front().cost, 250);
    EXPECT_EQ(check_answer(problem, "| cost 2.501\nb |2\na\n").front().fault, "the cost is 2.5, not 2.501");
    EXPECT_THAT(read_solutions(problem, "b |2\na\n\na\nb |1.25\n"),
                ElementsAre(ElementsAre(Option{0}, Option{2}), ElementsAre(Option{0}, Option{1})));
    EXPECT_THROW((void)read_solutions(problem, "a\nb |125\n"), ParseError);
}

TEST(CostColumn, IsFoundWhereverItStands) {
    for (const char* text :
         {"a,b,cost\n1,0,2.5\n0,1,0\n1,1,2\n", "Cost,a,b\n2.5,1,\n0,,1\n2,1,1\n", "a;COST;b\n1;2,5;0\n0;0;1\n1;2;1\n",
          "crew\ta\tb\tcost\nx\t1\t0\t2.50\ny\t0\t1\t0\nz\t1\t1\t2\n",
          "Crews\n\n,a,b,\"cost\"\n0,1,0,2.5\n1,0,1,0\n,,,\n2,1,1,2\n", "a b cost\n1 0 2.5\n0 1 0\n1 1 2\n",
          "a,b,cost,note\n1,0,2.5,early\n0,1,0,late\n1,1,2,both\n"}) {
        EXPECT_EQ(respelled(text), "a b\na |2.5\nb\na b |2\n") << text;
    }
    EXPECT_EQ(respelled("a,b,fee\n1,0,4\n0,1,1\n", "fee"), "a b\na |4\nb |1\n");
}

TEST(CostColumn, IsAnItemOnlyOnRequest) {
    const std::string text = "a,b,cost\n1,0,1\n0,1,0\n";
    EXPECT_EQ(respelled(text), "a b\na |1\nb\n");
    EXPECT_EQ(respelled(text, ""), "a b cost\na cost\nb\n");
}

TEST(CostColumn, NamesWhatIsWrong) {
    EXPECT_THAT(respelled("a,b,cost\n1,0,2\n0,1,3%\n"), HasSubstr("3: '3%' is not a cost"));
    EXPECT_THAT(respelled("cost,a,b\n2,1,0\n3,1,7\n"), HasSubstr("3: '7' in column 3 is not 0 or 1"));
    EXPECT_THAT(respelled("a,b,cost\n1,0,2\n0,1,2,5\n"), HasSubstr("3: this row has 4 cells, but the header has 3"));
    EXPECT_THAT(respelled("a,b,cost\n1,0,2\n0,1\n"), HasSubstr("3: this row has 2 cells, but the header has 3"));
    EXPECT_THAT(respelled("a;b;cost\n1;0;2\n0;1;1.400\n"), HasSubstr("3: the point in '1.400' could mark thousands"));
    EXPECT_THAT(respelled("a,b,c,cost\n1,0,0,2%\n0,1,1,3%\n"), HasSubstr("2: '2%' is not a cost"));
    EXPECT_THAT(respelled("a,b,cost\n1,0,2\n0,1,\n"), HasSubstr("3: this row has no cost"));
    EXPECT_THAT(respelled("a,b\n1,0\n", "fee"), HasSubstr("no header with a column 'fee'"));
}

TEST(KnuthFormat, LetsAnItemBeHeldAnyNumberOfTimes) {
    const std::string text = "1:any|a 0:any|b any\na b any\n";
    EXPECT_EQ(read_problem(text).problem.multiplicity(Item{0}), (Multiplicity{1, Multiplicity::any}));
    EXPECT_EQ(respelled(text), text);
}

}  // namespace
}  // namespace dlx
