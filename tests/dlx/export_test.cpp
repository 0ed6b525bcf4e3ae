#include "dlx/export.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "support/problems.hpp"

namespace dlx::testing {
namespace {

// Linear constraints on 0-1 variables, read back from either language.
struct Program {
    struct Row {
        std::map<std::size_t, Cost> terms;
        Cost low = -max_total_cost;
        Cost high = max_total_cost;
    };

    std::size_t variables = 0;
    std::vector<Row> rows;
    Row objective;

    // The options of each model, found by trying both values of each variable in turn.
    [[nodiscard]] std::vector<Solution> models(const Problem& problem) const {
        std::vector<std::vector<const Row*>> rows_ending_at(variables + 1);
        for (const Row& row : rows) {
            rows_ending_at[row.terms.empty() ? 0 : row.terms.rbegin()->first + 1].push_back(&row);
        }
        std::vector<Cost> values(variables);
        std::vector<Solution> found;
        const std::function<void(std::size_t)> extend = [&](std::size_t next) {
            for (const Row* row : rows_ending_at[next]) {
                Cost sum = 0;
                for (const auto& [variable, factor] : row->terms) sum += values[variable] * factor;
                if (sum < row->low || sum > row->high) return;
            }
            if (next < variables) {
                for (values[next] = 0; values[next] <= 1; ++values[next]) extend(next + 1);
                return;
            }
            Solution& model = found.emplace_back();
            for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
                if (values[option] == 1) model.push_back(Option{option});
            }
        };
        extend(0);
        std::ranges::sort(found);
        return found;
    }
};

Program read_cnf(const std::string& text) {
    std::istringstream in(text.substr(text.find("\np cnf ") + 7));
    Program program;
    std::size_t clauses = 0;
    in >> program.variables >> clauses;
    Program::Row row{.terms = {}, .low = 1};
    for (int literal = 0; in >> literal;) {
        if (literal == 0) {
            program.rows.push_back(std::exchange(row, {.terms = {}, .low = 1}));
            continue;
        }
        EXPECT_LE(std::abs(literal), program.variables);
        row.terms[std::abs(literal) - 1] += literal > 0 ? 1 : -1;
        row.low -= literal > 0 ? 0 : 1;
    }
    EXPECT_EQ(program.rows.size(), clauses);
    return program;
}

Program read_lp(const std::string& text) {
    std::istringstream in(text.substr(text.find("cost:") + 5));
    Program program;
    std::map<std::string, std::size_t> numbers;
    Program::Row* row = &program.objective;
    Cost factor = 1;
    std::string word;
    while (in >> word && word != "Binary") {
        if (word.ends_with(':')) {
            row = &program.rows.emplace_back();
        } else if (word.ends_with('=')) {
            Cost bound = 0;
            in >> bound;
            if (word != "<=") row->low = bound;
            if (word != ">=") row->high = bound;
        } else if (word == "-" || std::isdigit(word.front()) != 0) {
            factor *= word == "-" ? -1 : std::stoll(word);
        } else if (std::islower(word.front()) != 0) {
            row->terms[numbers.emplace(word, numbers.size()).first->second] += std::exchange(factor, 1);
        }
    }
    for (; in >> word && word != "End"; ++program.variables) EXPECT_TRUE(numbers.contains(word)) << word;
    EXPECT_EQ(program.variables, numbers.size());
    return program;
}

TEST(Export, WritesOneModelForEachSolution) {
    unsigned solvable = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        const Problem problem = random_problem(seed, 10);
        const std::vector<Solution> solutions = BruteForce::solve(problem);
        solvable += solutions.empty() ? 0 : 1;
        ASSERT_EQ(read_cnf(write_cnf(problem)).models(problem), solutions) << seed;
    }
    EXPECT_GT(solvable, 40U);
}

TEST(Export, WritesEveryMultiplicityAsClauses) {
    constexpr std::uint32_t options = 8;
    for (std::uint32_t low = 0; low <= options + 1; ++low) {
        for (const std::uint32_t high : {low, low + 2}) {
            Problem problem;
            const Item item = problem.add_primary({low, high});
            for (std::uint32_t copy = 0; copy < options; ++copy) problem.add_option({item});
            ASSERT_EQ(read_cnf(write_cnf(problem)).models(problem), BruteForce::solve(problem)) << low << ":" << high;
        }
    }
}

Problem choice_of(std::uint32_t options, Multiplicity times) {
    Problem problem;
    const Item item = problem.add_primary(times);
    for (std::uint32_t copy = 0; copy < options; ++copy) problem.add_option({item});
    return problem;
}

TEST(Export, WritesALargeMultiplicityWithOneModelForEachChoice) {
    constexpr std::uint32_t options = 1100;
    constexpr Multiplicity times{301, 555};
    const Problem problem = choice_of(options, times);
    const Program clauses = read_cnf(write_cnf(problem));
    for (const std::uint32_t chosen : {0U, 256U, 300U, 301U, 512U, 555U, 556U, 1024U}) {
        // The other variables follow from the options, so each clause in turn either settles one or is a check.
        std::vector<Cost> values(clauses.variables, -1);
        for (std::uint32_t place = 0; place < options; ++place) values[place * 7 % options] = place < chosen ? 1 : 0;
        bool holds = true;
        for (const Program::Row& row : clauses.rows) {
            Cost sum = 0;
            for (const auto& [variable, factor] : row.terms) {
                sum += values[variable] < 0 ? std::min<Cost>(factor, 0) : values[variable] * factor;
            }
            if (sum >= row.low) continue;
            const auto [last, sign] = *row.terms.rbegin();
            holds = holds && values[last] < 0;
            if (values[last] < 0) values[last] = sign > 0 ? 1 : 0;
        }
        EXPECT_EQ(std::ranges::count(values, -1), 0);
        EXPECT_EQ(holds, chosen >= times.low && chosen <= times.high) << chosen;
    }
}

TEST(Export, WritesHalfOfManyOptionsInLinearlyManyClauses) {
    for (const std::uint32_t options : {2000U, 8000U}) {
        EXPECT_LT(std::ranges::count(write_cnf(choice_of(options, {options / 2, options / 2})), '\n'), 33 * options);
    }
}

TEST(Export, WritesAConstraintEvenIfNoneIsNeeded) {
    EXPECT_EQ(read_lp(write_lp(choice_of(1, {0, 1}))).rows.size(), 1U);
}

TEST(Export, WritesAProgramWithTheSameSolutionsAndCosts) {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        const Problem problem = random_problem(seed, 10);
        const Program program = read_lp(write_lp(problem));
        ASSERT_EQ(program.models(problem), BruteForce::solve(problem)) << seed;
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
            ASSERT_EQ(program.objective.terms.at(option), problem.cost(Option{option}));
        }
    }
}

TEST(Export, WritesAProblemWithoutOptions) {
    for (const std::uint32_t low : {0, 1}) {
        Problem problem;
        problem.add_primary({low, 1});
        EXPECT_EQ(read_cnf(write_cnf(problem)).models(problem).empty(), low == 1);
        EXPECT_EQ(read_lp(write_lp(problem)).models(problem).empty(), low == 1);
    }
}

}  // namespace
}  // namespace dlx::testing
