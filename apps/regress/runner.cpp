#include "regress/runner.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <new>
#include <sstream>
#include <vector>

#include "common/text.hpp"
#include "common/threads.hpp"
#include "regress/subprocess.hpp"
#include "support/input.hpp"
#include "support/process.hpp"

namespace dlx::regress {
namespace {

using Clock = std::chrono::steady_clock;
using Kind = Verdict::Kind;

/// Thrown when the program under test ends badly.
class SolverFailed : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

std::string ask_solver(const std::string& command, const Job& job, const std::string& input, const Limits& limits) {
    Finished finished = run_command(command, input, limits);
    const auto errors = split(finished.errors, "\r\n");
    const std::string last_words = errors.empty() ? "" : ": " + quote(errors.back());
    const std::string code = std::to_string(finished.code);
    switch (finished.end) {
        case Finished::End::stopped:
            throw Unfinished();
        case Finished::End::flooded:
            throw SolverFailed("the solver printed more than " + std::to_string(max_output >> 20) + " MB");
        case Finished::End::signalled:
            throw SolverFailed("the solver was killed by signal " + code + last_words);
        case Finished::End::exited:
            break;
    }
    // Status 1 is how a solver may say that there is no solution, and then it may print nothing.
    if (finished.code == 0) return std::move(finished.output);
    const auto words = split(finished.output, " \t\r\n");
    const bool says_none = words.size() == 1 && (words[0] == none || words[0] == "0" || words[0] == "-1");
    if (finished.code == 1 && says_none) return std::move(finished.output);
    const bool explains = finished.errors.find("no solution") != std::string::npos;
    if (finished.code == 1 && words.empty() && job.can_expect(none) && (errors.empty() || explains)) return none;
    throw SolverFailed("the solver exited with status " + code + last_words);
}

/// Why the result does not pass, or nothing if it does.
std::optional<std::string> compare(const Case& entry, const std::string& input, const std::string& result) {
    std::optional<std::string> expected = entry.expected;
    try {
        if (entry.model) expected = expected.value_or(entry.job->judge(input, *entry.model));
    } catch (const WrongAnswer& wrong) {
        return std::string("the expected answer is wrong: ") + wrong.what();
    }
    if (!expected) return "no expected result, got " + result;
    if (entry.job->meets(result, *expected)) return std::nullopt;
    return (entry.job->measure == Measure::penalty ? "expected at most " : "expected ") + *expected + ", got " + result;
}

Verdict record(const Case& entry, const std::string& complaint, const std::string& answer, const std::string& result) {
    if (entry.job->measure == Measure::penalty && (entry.expected || entry.model)) {
        return {Kind::failed, complaint + "; a ceiling may be the best known, so --record leaves it"};
    }
    if (!entry.slot) return {Kind::failed, complaint + "; not recorded, as that would spoil what the file holds"};
    // A contest's Target answer is the score alone, though ours shows the grid so that it can be verified.
    std::string text = entry.job->name == "target" ? result + "\n" : answer;
    if (entry.slot->holds == Slot::Holds::result) text = result;
    if (entry.slot->holds == Slot::Holds::answer_line) text.erase(text.find_last_not_of('\n') + 1);
    return {Kind::recorded, "recorded: " + complaint, entry.slot->prefix + text};
}

Verdict weigh(const Case& entry, const Plan& plan, const std::string& input, const std::string& answer,
              const std::string& result) {
    const auto complaint = compare(entry, input, result);
    if (!complaint) return {Kind::passed};
    return plan.record ? record(entry, *complaint, answer, result) : Verdict{Kind::failed, *complaint};
}

Verdict score_case(const Case& entry, const Plan& plan, const std::string& input, const Settings& settings) {
    const Clock::time_point start = Clock::now();
    const Filling filling = plan.solver ? Filling{ask_solver(*plan.solver, *entry.job, input, settings.limits)}
                                        : fill_case(input, settings);
    const Seconds time = Clock::now() - start;
    const std::string result = entry.job->judge(input, filling.answer);
    Verdict verdict = weigh(entry, plan, input, filling.answer, result);
    verdict.score = Score{std::stoul(result), plan.solver ? fill_bound(input) : filling.bound, time};
    return verdict;
}

Verdict try_case(const Case& entry, const Plan& plan, const Settings& settings) {
    const std::string input = entry.input_file.empty() ? entry.input : app::Input(entry.input_file).read_all();
    if (entry.job->measure == Measure::penalty) return score_case(entry, plan, input, settings);
    const std::string answer =
        plan.solver ? ask_solver(*plan.solver, *entry.job, input, settings.limits) : entry.job->answer(input, settings);
    return weigh(entry, plan, input, answer, entry.job->judge(input, answer));
}

Verdict run_case(const Case& entry, const Plan& plan, Seconds time) {
    if (!entry.fault.empty()) return {Kind::bad_input, entry.fault};
    Settings settings = plan.settings;
    settings.threads = 1;
    settings.limits.time = time;
    const auto about_input = [&](Verdict verdict, std::size_t line = 0) {
        if (!entry.input_file.empty() && !verdict.message.empty())
            verdict.message = app::place(entry.input_file, line) + ": " + verdict.message;
        return verdict;
    };
    try {
        return about_input(try_case(entry, plan, settings));
    } catch (const Unfinished&) {
        std::ostringstream message;
        message << "no answer within " << time.count() << " s";
        return about_input({Kind::failed, message.str()});
    } catch (const WrongAnswer& wrong) {
        return about_input({Kind::failed, std::string("wrong answer: ") + wrong.what()});
    } catch (const SolverFailed& failure) {
        return about_input({Kind::failed, failure.what()});
    } catch (const std::bad_alloc&) {
        return about_input({Kind::failed, "out of memory"});
    } catch (const ParseError& error) {
        return about_input({Kind::bad_input, error.what()}, error.line());
    } catch (const app::Failure& failure) {
        return {Kind::bad_input, failure.what()};  // It names its file.
    } catch (const std::exception& error) {
        return about_input({Kind::bad_input, error.what()});
    }
}

}  // namespace

void run_cases(std::span<const Case> cases, const Plan& plan,
               const std::function<void(const Case&, const Verdict&)>& on_verdict) {
    const auto run_is_over = [] { return app::time_is_up() || app::interrupted(); };
    std::atomic<std::size_t> next = 0;
    std::mutex reporting;
    std::vector<Verdict> verdicts(cases.size());
    std::size_t told = 0;
    const auto tell_next = [&] {
        const std::size_t number = told++;
        on_verdict(cases[number], verdicts[number]);
    };
    const auto work = [&](unsigned /*lane*/) {
        for (std::size_t number = next++; number < cases.size(); number = next++) {
            const Clock::time_point now = Clock::now();
            if (run_is_over()) return;
            Verdict verdict =
                run_case(cases[number], plan, std::min(app::time_left().value_or(Seconds::max()), plan.case_limit));
            verdict.elapsed = Clock::now() - now;
            // A case that was cut short is not to blame.
            if (verdict.kind != Kind::passed && run_is_over()) return;
            const std::scoped_lock lock(reporting);
            verdicts[number] = std::move(verdict);
            while (told < cases.size() && verdicts[told].kind != Kind::unfinished) tell_next();
        }
    };
    run_on_threads(std::min<std::size_t>(plan.settings.threads, cases.size()), work, [&] { next = cases.size(); });
    while (told < cases.size()) tell_next();
}

}  // namespace dlx::regress
