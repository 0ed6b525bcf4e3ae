// Prints the penalties that `fill` reaches on random cases, as a Markdown table.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/text.hpp"
#include "fill/cases.hpp"

namespace dlx::bench {
namespace {

constexpr const char* usage =
    "usage: dlx_fill_bench [--seconds S] [--threads N] [--seeds N] [planted|legal|noisy N PERCENT]...\n"
    "       dlx_fill_bench --print SEED planted|legal|noisy N PERCENT\n"
    "With no rows named, it runs the table of docs/relaxed.md, which takes about three minutes.\n"
    "With --print it writes the case instead.\n";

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

const std::map<std::string, Family> families{
    {"planted", Family::planted}, {"legal", Family::legal}, {"noisy", Family::noisy}};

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
        } else if (families.contains(word)) {
            plan.rows.push_back({word, std::stoi(value), std::clamp(std::stoi(words.at(++at + 1)), 0, 100)});
        } else {
            throw std::invalid_argument(word);
        }
    }
    if (plan.rows.empty()) plan.rows = whole_table;
    return plan;
}

sudoku::Grid case_of(const Row& row, int seed) {
    return make_case(families.at(row.family), {row.order, row.order}, row.percent, seed);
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
        if (judge(givens, result.grid) != result.penalty.total()) throw Error("the judge rejects an answer");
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
    const dlx::bench::Plan plan = dlx::bench::parse({argv + 1, argv + argc});
    if (const auto seed = plan.seed_to_print) {
        const dlx::sudoku::Grid givens = dlx::bench::case_of(plan.rows.front(), *seed);
        std::fputs(dlx::sudoku::write_grid(givens, {.style = dlx::sudoku::Layout::Style::numbers}).c_str(), stdout);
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
