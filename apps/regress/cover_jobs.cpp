/// The jobs whose input is an exact-cover problem or a tiling puzzle.

#include <algorithm>
#include <array>
#include <vector>

#include "common/text.hpp"
#include "cover/costs.hpp"
#include "dlx/answers.hpp"
#include "dlx/formats.hpp"
#include "dlx/tiling/solve.hpp"
#include "regress/job.hpp"

namespace dlx::regress {
namespace {

std::string lines_for(const ReadResult& file, const Solution& solution) {
    std::string text;
    for (const Option option : solution) {
        if (!file.program.is_helper(option)) text += write_option(file.problem, option, file.program) + "\n";
    }
    return text;
}

std::string answer_solve(const std::string& input, const Settings& settings) {
    const ReadResult file = read_problem(input);
    const FirstResult result = finished(first(file.problem, settings));
    return result.status == Status::solved ? lines_for(file, result.solution) : none + "\n";
}

std::string answer_count(const std::string& input, const Settings& settings) {
    return finished(count(read_problem(input).problem, settings)).count.to_string() + "\n";
}

template <bool maximize>
std::string answer_best(const std::string& input, const Settings& settings) {
    const ReadResult file = read_problem(input);
    const BestResult result = finished(best(file.problem, {.maximize = maximize || file.program.maximize}, settings));
    if (result.solutions.empty()) return none + "\n";
    return "| cost " + cost_text(file.problem, result.solutions[0].cost) + "\n" +
           lines_for(file, result.solutions[0].options);
}

/// The judge of a partial cover counts the items on its lines, and a variable's name shows none.
ReadResult read_for_partial(const std::string& input) {
    ReadResult file = read_problem(input);
    if (!file.program.variables.empty()) throw Error("the job 'partial' takes no MPS or LP file");
    return file;
}

std::string answer_partial(const std::string& input, const Settings& settings) {
    const ReadResult file = read_for_partial(input);
    const Problem& problem = file.problem;
    PartialGoal goal;
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        if (problem.is_primary(Item{item})) goal.waivers.push_back({Item{item}});
    }
    const CostedSolution choice = finished(partial(app::without_costs(problem), goal, settings)).choice.value();
    return "| uncovered " + std::to_string(choice.cost) + "\n" + lines_for(file, choice.options);
}

template <bool distinct>
std::string answer_tile(const std::string& input, const Settings& settings) {
    return finished(tiling::count(tiling::Puzzle(input), {distinct}, settings)).count.to_string() + "\n";
}

/// The cost of the first solution in the answer, all of which must be valid.
Cost verified_cost(const ReadResult& file, const std::string& answer) {
    const std::vector<Judgement> verdicts = check_answer(file.problem, answer, file.program);
    for (const Judgement& verdict : verdicts) {
        if (verdict.fault) throw WrongAnswer(*verdict.fault);
    }
    return verdicts.front().cost;
}

/// An item may be called "none" too.
bool says_none(const ReadResult& file, const std::string& answer) {
    return split(answer, " \t\r\n") == split(none) && check_answer(file.problem, answer, file.program).front().fault;
}

std::string judge_solve(const std::string& input, const std::string& answer) {
    const ReadResult file = read_problem(input);
    if (says_none(file, answer)) return none;
    verified_cost(file, answer);
    return solved;
}

std::string judge_best(const std::string& input, const std::string& answer) {
    const ReadResult file = read_problem(input);
    return says_none(file, answer) ? none : cost_text(file.problem, verified_cost(file, answer));
}

/// A partial cover is valid if plugging each gap with an option of one item makes it a solution.
std::string judge_partial(const std::string& input, const std::string& answer) {
    ReadResult file = read_for_partial(input);
    Problem& problem = file.problem;
    std::vector<std::uint32_t> held(problem.item_count());
    std::string plugged;
    std::optional<std::string_view> claimed;
    for (const std::string_view line : lines_of(answer)) {
        const std::vector<std::string_view> words = split(line);
        if (words.size() == 3 && words[0] == "|" && words[1] == "uncovered") claimed = words[2];
        if (words.empty() || words[0].starts_with('|')) continue;
        plugged.append(line).append("\n");
        for (const std::string_view word : words) {
            if (const auto item = problem.find_item(word)) ++held[index(*item)];
        }
    }
    std::size_t gaps = 0;
    for (std::uint32_t item = 0; item < held.size(); ++item) {
        for (; held[item] < problem.multiplicity(Item{item}).low; ++held[item], ++gaps) {
            plugged += write_option(problem, problem.add_option({Item{item}})) + "\n";
        }
    }
    verified_cost(file, plugged);
    std::string result = std::to_string(gaps);
    if (claimed.value_or(result) != result)
        throw WrongAnswer("it leaves " + result + " uncovered, not " + quote(*claimed));
    return result;
}

constexpr std::array jobs{
    Job{"solve", Measure::solvable, answer_solve, judge_solve},
    Job{"count", Measure::count, answer_count, judge_count},
    Job{"best", Measure::optimum, answer_best<false>, judge_best},
    Job{"best-max", Measure::optimum, answer_best<true>, judge_best},
    Job{"partial", Measure::optimum, answer_partial, judge_partial},
    Job{"tile-count", Measure::count, answer_tile<false>, judge_count},
    Job{"tile-distinct", Measure::count, answer_tile<true>, judge_count},
};

}  // namespace

std::span<const Job> cover_jobs() { return jobs; }

}  // namespace dlx::regress
