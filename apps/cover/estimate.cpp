#include "cover/estimate.hpp"

#include <array>
#include <cstdio>

#include "support/figures.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

constexpr double trial_share = 0.4;

std::string figure(double number, int decimals) {
    if (number < 1e15) return fixed(number, decimals);
    std::array<char, 16> text{};
    std::snprintf(text.data(), text.size(), "%.2e", number);
    return text.data();
}

/// The figures of an estimate, as text and as JSON.
struct Report {
    explicit Report(bool is_exact) : exact(is_exact), json(Json::object({{"exact", is_exact}})) {}

    void add(const std::string& name, const Forecast& forecast, int decimals, const std::string& digits = {}) {
        const std::string range = figure(forecast.low, decimals) + " to " + figure(forecast.high, decimals);
        text += name + ": " + (digits.empty() ? figure(forecast.expected, decimals) : digits);
        text += " (" + (exact ? "measured" : range) + ")\n";
        json.set(name, Json::object({{"expected", forecast.expected}, {"low", forecast.low}, {"high", forecast.high}}));
    }

    bool exact;
    std::string text;
    Json json;
};

Forecast exactly(double number) { return {number, number, number}; }

Report measured(const Ending& ending) {
    Report report(true);
    report.add("nodes", exactly(static_cast<double>(ending.statistics.nodes)), 0);
    if (ending.count) report.add("solutions", exactly(ending.count->to_double()), 0, ending.count->to_string());
    report.add("seconds", exactly(ending.statistics.elapsed.count()), 3);
    return report;
}

Report predicted(const Estimate& estimate) {
    Report report(false);
    report.add("nodes", estimate.nodes, 0);
    report.add("solutions", estimate.solutions, 0);
    report.add("seconds", estimate.seconds, 1);
    report.json.set("probes", estimate.probes);
    return report;
}

}  // namespace

Exit print_estimate(const Arguments& arguments, const Question& question, const ProblemFile& file, Settings settings) {
    const Problem& problem = file.problem;
    Answer discarded(file);
    const char* saving = question.goal              ? "; bounds may make best far quicker"
                         : question.name == "count" ? "; remembered subproblems may make count far quicker"
                                                    : "";
    return print_estimate(
        arguments, std::move(settings),
        [&](const Settings& given) { return question.search(problem, given, discarded); },
        [&](const Settings& given) { return estimate(problem, given); }, saving);
}

Exit print_estimate(const Arguments& arguments, Settings settings,
                    const std::function<Ending(const Settings&)>& attempt,
                    const std::function<Estimate(const Settings&)>& predict, const std::string& saving) {
    Output output(arguments);
    std::optional<Seconds> budget = settings.limits.time;
    if (!budget && !settings.limits.work) budget = Seconds(1);
    settings.threads = 1;

    // Probes see only the plain tree, so a search that memory or bounds cut short is better just run.
    if (budget) settings.limits.time = *budget * trial_share;
    const Ending trial = attempt(settings);
    if (budget) settings.limits.time = *budget * (1 - trial_share);
    const Report report = trial.status == Status::stopped ? predicted(predict(settings)) : measured(trial);

    output.write(arguments.has("json") ? report.json.line() : report.text);
    output.flush();
    if (!report.exact) note("dlx: this is for visiting every solution on one thread" + saving);
    if (interrupted()) print_error("dlx: " + incomplete(arguments));
    return output.finish(interrupted() ? Exit::stopped : Exit::answered);
}

}  // namespace dlx::app
