// Prints the penalties that `fill` reaches on random cases, as a Markdown table.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/text.hpp"
#include "fill/cases.hpp"

namespace dlx::bench {
namespace {

constexpr const char* usage =
    "usage: dlx_fill_bench [--seconds S] [--threads N] [--seeds N] [FAMILY[:PATTERN] N PERCENT]...\n"
    "       dlx_fill_bench --print SEED FAMILY[:PATTERN] N PERCENT\n"
    "       dlx_fill_bench --judge CASE ANSWER\n"
    "The families are planted, legal, noisy, formula and shuffled. bench/fill/cases.hpp lists the patterns.\n"
    "With no rows named, it runs a table of docs/relaxed.md, which takes about two minutes.\n"
    "With --print it writes the case instead, and with --judge the penalty of an answer.\n";

struct Row {
    std::string family;
    int order;
    int percent;
};

const std::vector<Row> whole_table{{"planted", 8, 50},  {"planted", 10, 50}, {"planted", 12, 50}, {"planted", 15, 50},
                                   {"planted", 20, 50}, {"planted", 30, 50}, {"planted", 30, 40}, {"planted", 30, 30},
                                   {"legal", 10, 50},   {"legal", 30, 50},   {"noisy", 5, 25},    {"noisy", 10, 10},
                                   {"noisy", 30, 3},    {"noisy", 30, 10},   {"planted", 15, 75}, {"planted", 30, 75},
                                   {"planted", 30, 85}};

const std::map<std::string, Family> families{{"planted", Family::planted},
                                             {"legal", Family::legal},
                                             {"noisy", Family::noisy},
                                             {"formula", Family::formula},
                                             {"shuffled", Family::shuffled}};

struct Plan {
    /// About what the command leaves for the search, of its three seconds.
    Seconds time{2.7};
    unsigned threads = 2;
    int seeds = 3;
    std::optional<int> seed_to_print;
    std::vector<Row> rows;
};

/// Throws `std::logic_error` for words that make no sense.
Plan parse(const std::vector<std::string>& words) {
    Plan plan;
    for (std::size_t at = 0; at < words.size(); at += 2) {
        const std::string& word = words[at];
        const std::string& value = words.at(at + 1);
        if (word == "--seconds") {
            plan.time = Seconds(std::stod(value));
        } else if (word == "--threads") {
            plan.threads = std::stoi(value);
        } else if (word == "--seeds") {
            plan.seeds = std::max(1, std::stoi(value));
        } else if (word == "--print") {
            plan.seed_to_print = std::stoi(value);
        } else if (families.contains(word.substr(0, word.find(':')))) {
            plan.rows.push_back({word, std::stoi(value), std::clamp(std::stoi(words.at(++at + 1)), 0, 100)});
        } else {
            throw std::invalid_argument(word);
        }
    }
    if (plan.rows.empty()) plan.rows = whole_table;
    return plan;
}

sudoku::Grid case_of(const Row& row, int seed) {
    const std::size_t colon = row.family.find(':');
    const sudoku::Grid givens =
        make_case(families.at(row.family.substr(0, colon)), {row.order, row.order}, row.percent, seed);
    return colon == std::string::npos ? givens : cut_to_pattern(givens, row.family.substr(colon + 1), seed);
}

/// As `N K` and then K times `row column digit`.
void print_case(const sudoku::Grid& givens) {
    std::printf("%d %zu\n", givens.shape().box_width(), givens.filled_count());
    for (int row = 0; row < givens.side(); ++row) {
        for (int column = 0; column < givens.side(); ++column) {
            if (givens.at(row, column) != 0) std::printf("%d %d %d\n", row + 1, column + 1, givens.at(row, column));
        }
    }
}

sudoku::Grid grid_in(const char* path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return sudoku::read_grid(text.str());
}

std::size_t judged(const sudoku::Grid& givens, const sudoku::Grid& answer) {
    if (const std::optional penalty = judge(givens, answer)) return *penalty;
    throw Error("the judge rejects an answer");
}

void run(const Row& row, const Plan& plan) {
    std::string penalties;
    double sum = 0;
    Seconds longest{};
    for (int seed = 1; seed <= plan.seeds; ++seed) {
        const sudoku::Grid givens = case_of(row, seed);
        const auto start = std::chrono::steady_clock::now();
        const sudoku::FillResult result =
            sudoku::fill(givens, {.threads = plan.threads, .limits = {.time = plan.time}});
        longest = std::max<Seconds>(longest, std::chrono::steady_clock::now() - start);
        if (judged(givens, result.grid) != result.penalty.total()) throw Error("the judge finds another penalty");
        const std::size_t gap = result.penalty.total() - result.bound;
        penalties += (seed == 1 ? "" : ", ") + std::to_string(gap);
        sum += gap;
    }
    std::printf("| %s | %d | %d%% | %s | %.1f | %.2f |\n", row.family.c_str(), row.order, row.percent,
                penalties.c_str(), sum / plan.seeds, longest.count());
    std::fflush(stdout);
}

}  // namespace
}  // namespace dlx::bench

int main(int argc, char** argv) try {
    if (argc == 4 && std::string(argv[1]) == "--judge") {
        std::printf("%zu\n", dlx::bench::judged(dlx::bench::grid_in(argv[2]), dlx::bench::grid_in(argv[3])));
        return 0;
    }
    const dlx::bench::Plan plan = dlx::bench::parse({argv + 1, argv + argc});
    if (const auto seed = plan.seed_to_print) {
        dlx::bench::print_case(dlx::bench::case_of(plan.rows.front(), *seed));
        return 0;
    }
    std::puts("| family | N | given | penalty above the bound | mean | longest, s |");
    std::puts("| --- | ---: | ---: | --- | ---: | ---: |");
    for (const dlx::bench::Row& row : plan.rows) dlx::bench::run(row, plan);
    return 0;
} catch (const std::logic_error&) {
    std::fputs(dlx::bench::usage, stderr);
    return 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "dlx_fill_bench: %s\n", error.what());
    return 1;
}
