#include "regress/job.hpp"

#include <algorithm>

#include "common/decimal.hpp"
#include "common/text.hpp"
#include "dlx/error.hpp"

namespace dlx::regress {

bool Job::can_expect(std::string_view word) const {
    if (measure == Measure::solvable) return word == solved || word == none;
    if (measure == Measure::optimum) return word == none || is_integer(word) || to_decimal(word);
    return is_integer(word) && !word.starts_with('-');
}

bool Job::meets(const std::string& result, const std::string& expected) const {
    if (measure == Measure::optimum) {
        const std::optional<Decimal> cost = to_decimal(expected, max_cost_decimals);
        return result == (cost ? cost->text() : expected);
    }
    if (measure == Measure::penalty) return Count::parse(result) <= Count::parse(expected);
    // One side may only say whether there is a solution, where the other says how many.
    if (is_integer(result) && is_integer(expected)) return result == expected;
    return (result == none || result == "0") == (expected == none || expected == "0");
}

std::vector<std::string_view> job_names() {
    std::vector<std::string_view> names;
    for (const std::span<const Job> jobs : {cover_jobs(), sudoku_jobs()}) {
        for (const Job& job : jobs) names.push_back(job.name);
    }
    return names;
}

const Job& job_named(std::string_view name) {
    for (const std::span<const Job> jobs : {sudoku_jobs(), cover_jobs()}) {
        if (const auto job = std::ranges::find(jobs, name, &Job::name); job != jobs.end()) return *job;
    }
    std::string known;
    for (const std::string_view job : job_names()) known.append(known.empty() ? "" : ", ").append(job);
    throw Error("there is no job " + quote(name) + "; the jobs are " + known);
}

std::string sole_integer(std::string_view answer) {
    const auto words = split(answer, " \t\r\n");
    if (words.size() != 1 || !is_integer(words[0])) throw WrongAnswer(quote(answer) + " is not a number");
    return std::string(words[0]);
}

std::string judge_count(const std::string& /*input*/, const std::string& answer) { return sole_integer(answer); }

}  // namespace dlx::regress
