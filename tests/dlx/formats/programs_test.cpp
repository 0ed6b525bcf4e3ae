#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <span>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "common/decimal.hpp"
#include "dlx/export.hpp"
#include "dlx/formats.hpp"
#include "dlx/search.hpp"
#include "support/problems.hpp"
#include "techniques/relaxation/formulation.hpp"

namespace dlx::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Each solution as the names of its variables and its cost, as in "x y =3", in sorted order.
std::vector<std::string> program_solutions(const std::string& text) {
    const ReadResult file = read_problem(text);
    std::vector<std::string> found;
    for_each(file.problem, [&](std::span<const Option> options) {
        std::string names;
        Cost cost = 0;
        for (const Option option : options) {
            if (!file.program.is_helper(option)) names.append(file.program.variables[index(option)]).append(" ");
            cost += file.problem.cost(option);
        }
        found.push_back(names + "=" + cost_text(file.problem, cost));
    });
    std::ranges::sort(found);
    return found;
}

/// The sense and the solutions, or "LINE: cause".
std::string program_summary(const std::string& text) {
    try {
        std::string summary = read_problem(text).program.maximize ? "max" : "min";
        for (const std::string& solution : program_solutions(text)) summary.append(", ").append(solution);
        return summary;
    } catch (const ParseError& error) {
        return std::to_string(error.line()) + ": " + error.what();
    }
}

/// Rows from `low` to `high`, with weights of either sign up to `largest`.
struct RandomProgram {
    struct Row {
        std::vector<Cost> weights;
        Cost low = 0;
        Cost high = 0;
    };

    RandomProgram(std::uint64_t seed, std::size_t variables, Cost largest) : rows(1 + seed % 3) {
        std::mt19937_64 random(seed);
        const auto up_to = [&](Cost most) {
            return static_cast<Cost>(random() % static_cast<std::uint64_t>(most + 1));
        };
        while (costs.size() < variables) costs.push_back(up_to(20) - 10);
        const std::uint64_t planted = random();
        for (Row& row : rows) {
            while (row.weights.size() < variables) row.weights.push_back(up_to(largest) * (up_to(3) == 0 ? -1 : 1));
            row.low = sum(row.weights, planted) - up_to(largest) + up_to(1);
            row.high = row.low + up_to(2 * largest);
        }
    }

    static Cost sum(const std::vector<Cost>& weights, std::uint64_t chosen) {
        Cost total = 0;
        for (std::size_t at = 0; at < weights.size(); ++at) total += (chosen >> at & 1) != 0 ? weights[at] : 0;
        return total;
    }

    [[nodiscard]] std::vector<std::string> solutions() const {
        std::vector<std::string> found;
        for (std::uint64_t chosen = 0; chosen >> costs.size() == 0; ++chosen) {
            const auto holds = [&](const Row& row) {
                return row.low <= sum(row.weights, chosen) && sum(row.weights, chosen) <= row.high;
            };
            if (!std::ranges::all_of(rows, holds)) continue;
            std::string names;
            for (std::size_t at = 0; at < costs.size(); ++at) names += (chosen >> at & 1) != 0 ? name(at) + " " : "";
            found.push_back(names + "=" + std::to_string(sum(costs, chosen)));
        }
        std::ranges::sort(found);
        return found;
    }

    static std::string name(std::size_t at) { return "x" + std::to_string(at); }

    [[nodiscard]] std::string as_lp() const {
        std::ostringstream text;
        const auto write = [&](const std::vector<Cost>& weights) {
            for (std::size_t at = 0; at < weights.size(); ++at) text << " + " << weights[at] << ' ' << name(at) << '\n';
        };
        text << "Minimize\n";
        write(costs);
        text << "Subject To\n";
        for (const Row& row : rows) {
            text << row.low << " <=";
            write(row.weights);
            text << "<= " << row.high << '\n';
        }
        text << "Binary\n";
        for (std::size_t at = 0; at < costs.size(); ++at) text << name(at) << '\n';
        return text.str();
    }

    /// It states the ranges in each of the four ways.
    [[nodiscard]] std::string as_mps(std::uint64_t way) const {
        std::ostringstream kinds;
        std::ostringstream columns;
        std::ostringstream sides;
        std::ostringstream ranges;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            kinds << ' ' << "GLEE"[way % 4] << " r" << row << '\n';
            sides << " rhs r" << row << ' ' << (way % 2 == 0 ? rows[row].low : rows[row].high) << '\n';
            ranges << " range r" << row << ' ' << (way % 4 == 3 ? "-" : "") << rows[row].high - rows[row].low << '\n';
        }
        for (std::size_t at = 0; at < costs.size(); ++at) {
            columns << ' ' << name(at) << " cost " << costs[at] << '\n';
            for (std::size_t row = 0; row < rows.size(); ++row) {
                columns << ' ' << name(at) << " r" << row << ' ' << rows[row].weights[at] << '\n';
            }
        }
        return "ROWS\n N cost\n" + kinds.str() + "COLUMNS\n m 'MARKER' 'INTORG'\n" + columns.str() + "RHS\n" +
               sides.str() + "RANGES\n" + ranges.str() + "ENDATA\n";
    }

    std::vector<Cost> costs;
    std::vector<Row> rows;
};

TEST(Programs, HaveEachOfTheirSolutionsOnce) {
    unsigned solvable = 0;
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
        const RandomProgram program(seed, 1 + seed % 7, seed % 5 < 2 ? 1 : 9);
        const std::vector<std::string> solutions = program.solutions();
        solvable += solutions.empty() ? 0 : 1;
        ASSERT_EQ(program_solutions(program.as_lp()), solutions) << program.as_lp();
        ASSERT_EQ(program_solutions(program.as_mps(seed)), solutions) << program.as_mps(seed);
    }
    EXPECT_GT(solvable, 40U);
}

TEST(Programs, WithLargeWeightsHaveEachOfTheirSolutionsOnce) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        RandomProgram program(seed, 5, seed < 20 ? 3000 : Cost{1} << 56);
        RandomProgram::Row& row = program.rows[0];
        // One row is a range, an equation or has one limit.
        const Cost reached = RandomProgram::sum(row.weights, seed);
        if (seed % 4 == 1) row.low = row.high = reached;
        if (seed % 4 == 2) row = {row.weights, reached + static_cast<Cost>(seed / 4 % 2), max_total_cost / 2};
        if (seed % 4 == 3) row = {row.weights, -max_total_cost / 2, reached - static_cast<Cost>(seed / 4 % 2)};
        program.rows.resize(1);
        EXPECT_EQ(program_solutions(program.as_lp()), program.solutions()) << program.as_lp();
    }
}

TEST(Programs, GrowWithTheDigitsOfTheirWeights) {
    constexpr std::size_t variables = 20;
    constexpr std::size_t bits = 40;
    const Problem problem = read_problem(RandomProgram(0, variables, Cost{1} << bits).as_lp()).problem;
    EXPECT_LT(problem.option_count(), 20 * variables * bits);
}

TEST(Programs, OfOnesAreJustTheirRowsAndColumns) {
    const std::string text =
        "min\n x + 2 y + 3 z\nst\n a: x + y = 1\n b: 2 y + 2 z >= 1\n c: - x - z >= -1\nbin\n x y z";
    EXPECT_EQ(write_problem(read_problem(text).problem), "a 1:any|b | c\na c |1\na b |2\nb c |3\n");
}

TEST(Programs, HaveTheirWeightsBackAfterPresolve) {
    const Problem problem = read_problem("min\n x + y + z\nst\n 5 <= 3 x + 4 y + 6 z <= 9\nbin\n x y z").problem;
    detail::lp::Formulation formulation = detail::lp::formulate(problem, {problem, false}, detail::whole(problem));
    detail::lp::presolve(formulation);
    const std::vector<detail::lp::Term> row{{0, -3}, {1, -4}, {2, -6}};
    ASSERT_THAT(formulation.program.rows, ::testing::ElementsAre(row));
    EXPECT_EQ(formulation.program.bounds.back(), (detail::lp::Interval{-9, -5}));
}

TEST(Programs, ThatWeWriteReadBack) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const Problem problem = random_problem(seed, 10);
        const ReadResult back = read_problem(write_lp(problem, seed % 2 == 0));
        ASSERT_EQ(back.program.maximize, seed % 2 == 0);
        std::vector<Solution> found;
        for_each(back.problem, [&](std::span<const Option> options) {
            found.emplace_back(options.begin(), options.end());
            std::erase_if(found.back(), [&](Option option) { return index(option) >= problem.option_count(); });
        });
        std::ranges::sort(found);
        ASSERT_EQ(found, BruteForce::solve(problem)) << seed;
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
            ASSERT_EQ(back.problem.cost(Option{option}), problem.cost(Option{option}));
        }
    }
}

TEST(Programs, AreReadAsToolsAndPeopleWriteThem) {
    for (const char* text : {
             "\\* pair *\\\nMaximize\nOBJ: 2.5 x - y + 4\nSubject To\n_C1: x + y = 1\nBinaries\nx\ny\nEnd\n",
             "max\n obj: +2.5 x -1 y +4\nst\n r: +1 x +1 y = +1\nbounds\n x <= 1\nbin\n x\n y\ngen\nsemi\nend\n",
             "max \nobj:\n+25e-1 x\n-1 y\n+4\n\ns.t.\n\nc_e_r_:\n+1 x\n+1 y\n= 1\n\nbounds\n 0 <= x <= 1\nbinary\n x\n "
             "y\nend",
             "MAXIMISE 2x+.5x-y+4\r\nSUCH THAT: \r\nx+y>=1 max: x+y<1\r\nBOUNDS\r\n1>=x\r\ny<=1.5\r\nINTEGERS x y\r\n",
             "Maximize\n 2.5 x - y + 4\nSubject To\n 0.333333333333 x + 0.333333333333 y = 0.3333333333333333\n"
             " none: <= 0\n 0 >= -1\nBounds\n -inf <= x <= +Infinity\n y free\nBinary\n x y\nEnd",
             "*SENSE:Maximize\nNAME pair\nROWS\n N OBJ\n E r\nCOLUMNS\n x OBJ 2.5e+00\n x r 1\n y OBJ -1 r 1\nRHS\n"
             " RHS r 1 OBJ -4\nBOUNDS\n BV BND x\n BV BND y\nENDATA\n",
             "NAME\nOBJSENSE MAX\nOBJNAME\n c\nROWS\nN other\nN c\nE r\nL wide\nCOLUMNS\nx c 2.5 r 1\nx other 7 $ why\n"
             "y c -1 r 1\ny wide 3\nRHS\nc -4\nr 1 wide 1e30\nBOUNDS\nUI x 1\nBV y 1.\nENDATA\n",
         }) {
        EXPECT_EQ(program_summary(text), "max, x =6.5, y =3") << text;
    }
}

TEST(Programs, ForgiveRoundingButNoMore) {
    const auto summary = [](const std::string& row) {
        return program_summary("min\n x + y\nst\n" + row + "\nbin\n x y");
    };
    EXPECT_EQ(summary("0.6666666667 x - 2 y = -1.33333333"), "min, x y =2");
    EXPECT_EQ(summary("0.500001 x + 0.5 y <= 1"), "min, =0, x =1, y =1");
    EXPECT_EQ(summary("1e-12 x + 2e-12 y = 1e-12"), "min, x =1");
}

TEST(Programs, KeepTheirNames) {
    EXPECT_EQ(program_summary("min\n x[1,-2] + 2 end\nst\n a|b: x[1,-2] +\nend = 1\nbin\nend\nx[1,-2]\nEnd"),
              "min, end =2, x[1,-2] =1");
    EXPECT_EQ(program_summary("ROWS\n N  THE COST\nCOLUMNS\n    MY X      THE COST             3\nBOUNDS\n"
                              " FX BND       MY X                 1\nENDATA\n"),
              "min, MY X =3");
}

TEST(Programs, NeedNoRows) { EXPECT_EQ(program_summary("max\n 2 x\nbinary\n x\nend"), "max, =0, x =2"); }

TEST(Programs, MayFixAContinuousVariable) {
    EXPECT_EQ(program_summary("min\n 5 one + 7 zero + 2 unit\nst\n unit = 1\nbounds\n one = 1\n zero <= 0\nend"),
              "min, one unit =7");
}

TEST(Programs, RoundCostsThatWouldOverflowAndSaySo) {
    const ReadResult file = read_problem("min\n 5000 x + 1.2345678901234567e-05 y\nst\nbin\n x y\nend");
    EXPECT_EQ(cost_text(file.problem, file.problem.cost(Option{1})), "0.0000123456789");
    EXPECT_THAT(file.warnings.at(0).cause, HasSubstr("rounded"));
}

TEST(Programs, AreRefusedWithTheLineAndTheCause) {
    const std::string lp = "min\n x + y\nst\n x + y >= 1\n";
    const std::string mps = "NAME\nROWS\n N c\n G r\nCOLUMNS\n m 'MARKER' 'INTORG'\n x c 1 r 1\n";
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {lp + "bin\n x\nend", 2, "'y' is continuous"},
        {lp + "bounds\n y <= 1\nbin\n x\nend", 6, "'y' is continuous"},
        {lp + "bin\n x\ngeneral\n y\nend", 8, "'y' is a general integer"},
        {lp + "bounds\n y = 2\nbin\n x\nend", 6, "'y' is fixed"},
        {lp + "bin\n x y\nbounds\n y >= 2\nend", 8, "no value"},
        {lp + "bin\n x\nsemi-continuous\n y\nend", 8, "'y' is semi-continuous"},
        {lp + "bin\n x y\nSOS\n s: S1:: x:1 y:2\nend", 8, "'SOS'"},
        {lp + "bin\n x y\nend\n x <= 0", 8, "after 'End'"},
        {lp + " x <= 1 - y\n + x >= 0\nbin\n x y", 5, "stands alone"},
        {lp + " x <= y\nbin\n x y", 5, "stands alone"},
        {lp + " x y <= 1\nbin\n x y", 5, "'y <= 1'"},
        {lp + " 0 <= x + y >= 1\nbin\n x y", 5, "both"},
        {lp + " x = 1 -> y = 0\nbin\n x y", 5, "indicator"},
        {lp + " x + [ x * y ] <= 1\nbin\n x y", 5, "quadratic"},
        {lp + " 3e18 x + 2e18 y <= 1\nbin\n x y", 5, "overflow"},
        {lp + "max\n x\nbin\n x y", 5, "second objective"},
        {mps + " m 'MARKER' 'INTEND'\n y r 1\nENDATA", 9, "'y' is continuous"},
        {mps + "BOUNDS\n LO b x 0\nENDATA", 9, "'x' is a general integer"},
        {mps + "BOUNDS\n UP b z 1\nENDATA", 9, "no column 'z'"},
        {mps + " x r 1\nENDATA", 8, "second entry"},
        {mps + " y r 1\n x c 1\nENDATA", 9, "not together"},
        {mps + " y s 1\nENDATA", 8, "no row 's'"},
        {mps + " y r 1,5\nENDATA", 8, "'1,5'"},
        {mps + "RHS\n a r 1\n b r 2\nENDATA", 10, "second set"},
        {mps + "QUADOBJ\n x x 1\nENDATA", 8, "'QUADOBJ'"},
        {mps + "RHS\n a r 1\n", 9, "without ENDATA"},
        {mps + "ENDATA\nROWS", 9, "after ENDATA"},
    };
    for (const auto& [text, line, cause] : cases) {
        EXPECT_THAT(program_summary(text), AllOf(StartsWith(std::to_string(line) + ": "), HasSubstr(cause))) << text;
    }
}

}  // namespace
}  // namespace dlx::testing
