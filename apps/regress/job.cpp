#include "regress/job.hpp"

#include <cctype>

#include "dlx/error.hpp"
#include "support/text.hpp"

namespace dlx::regress {

bool Job::can_expect(std::string_view word) const {
    if (measure == Measure::solvable) return word == solved || word == none;
    if (measure == Measure::optimum) return word == none || is_integer(word);
    return is_integer(word) && !word.starts_with('-');
}

bool Job::meets(const std::string& result, const std::string& expected) const {
    if (measure == Measure::optimum) return result == expected;
    if (measure == Measure::penalty) return Count::parse(result) <= Count::parse(expected);
    // One side may only say whether there is a solution, where the other says how many.
    if (is_integer(result) && is_integer(expected)) return result == expected;
    return (result == none || result == "0") == (expected == none || expected == "0");
}

const Job& job_named(std::string_view name) {
    std::string known;
    for (const std::span<const Job> jobs : {cover_jobs(), sudoku_jobs()}) {
        for (const Job& job : jobs) {
            if (job.name == name) return job;
            known += (known.empty() ? "" : ", ") + std::string(job.name);
        }
    }
    throw Error("there is no job " + excerpt(name) + "; the jobs are " + known);
}

std::string sole_integer(std::string_view answer) {
    const auto words = app::split(answer, " \t\r\n");
    if (words.size() != 1 || !is_integer(words[0])) throw WrongAnswer(excerpt(answer) + " is not a number");
    return std::string(words[0]);
}

std::string judge_count(const std::string& /*input*/, const std::string& answer) { return sole_integer(answer); }

bool is_integer(std::string_view word) {
    if (word.starts_with('-')) word.remove_prefix(1);
    return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 100;
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    std::string shown(text.substr(0, longest));
    for (char& letter : shown) {
        if (std::iscntrl(static_cast<unsigned char>(letter)) != 0) letter = ' ';
    }
    return "'" + shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace dlx::regress
