#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/search.hpp"

namespace dlx::regress {

/// Thrown for an answer that does not hold up. A fault in the input is a `dlx::Error` instead.
class WrongAnswer : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Thrown when a limit stops our own solver.
class Unfinished : public std::exception {};

/// Passes on the result of a search that was not stopped.
template <class Result>
Result finished(Result result) {
    if (result.status == Status::stopped) throw Unfinished();
    return result;
}

/// What kind of result a job has. Any solution is as good as another, so a result is a number or one of two words.
enum class Measure {
    solvable,  ///< `solved` or `none`.
    count,
    optimum,  ///< A number or `none`.
    penalty,  ///< A number, of which the expectation is a ceiling.
};

inline const std::string solved = "solved";
inline const std::string none = "none";

/// A question that a corpus can ask.
struct Job {
    std::string_view name;
    Measure measure;
    /// Our own answer, as the subcommand for this job would print it.
    std::string (*answer)(const std::string& input, const Settings& settings);
    /// Verifies anyone's answer as far as it can be verified without a search, and returns its result.
    std::string (*judge)(const std::string& input, const std::string& answer);

    /// Whether `word` could be the result of this job.
    [[nodiscard]] bool can_expect(std::string_view word) const;
    [[nodiscard]] bool meets(const std::string& result, const std::string& expected) const;
};

std::span<const Job> cover_jobs();
std::span<const Job> sudoku_jobs();

struct Filling {
    std::string answer;
    /// No answer has a lower penalty.
    std::size_t bound = 0;
};
/// Our answer to a case of `fill`, or the quick bound alone for another solver's.
Filling fill_case(const std::string& input, const Settings& settings);
std::size_t fill_bound(const std::string& input);

std::vector<std::string_view> job_names();
/// Throws `Error`, naming those there are.
const Job& job_named(std::string_view name);

/// The integer, of any size, that is all there is to an answer. Throws `WrongAnswer`.
std::string sole_integer(std::string_view answer);

/// The judge of every count, which has nothing to verify but the form.
std::string judge_count(const std::string& input, const std::string& answer);

/// A Sudoku solution on one line is a number too, but no count of solutions is half as long.
inline bool could_be_count(std::string_view number, std::size_t cells) { return number.size() <= cells / 2; }

}  // namespace dlx::regress
