#include "common/decimal.hpp"
#include "dlx/stored_results.hpp"
#include "support/flags.hpp"
#include "support/input.hpp"
#include "support/output.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

std::string as_text(const StoredResult& whole) {
    if (!whole.goal) return whole.counted.count.to_string() + "\n";
    std::string text;
    for (const auto& [cost, options] : whole.best.solutions) {
        text += (text.empty() ? "| cost " : "\n| cost ") + Decimal{cost, whole.cost_decimals}.text() + "\n";
        for (const Option option : options) text += whole.texts.at(option) + "\n";
    }
    return text;
}

Exit run_merge(const Arguments& arguments) {
    Output output(arguments);
    std::vector<StoredResult> results;
    std::vector<std::string> faults;
    for (const std::string& path : arguments.files()) {
        try {
            Input input(path);
            const auto found = input.parse([&](std::string_view text) { return read_results(text, input.name()); });
            results.insert(results.end(), found.begin(), found.end());
        } catch (const Failure& failure) {
            if (failure.status() == Exit::stopped) throw;
            faults.emplace_back(failure.what());
        }
    }
    StoredResult whole;
    try {
        if (!results.empty()) whole = merge_results(results);
    } catch (const Error& error) {
        faults.emplace_back(error.what());
    }
    for (const std::string& fault : faults) print_error(fault);
    if (!faults.empty()) return Exit::bad_input;

    output.write(arguments.has("json") ? write_result(whole) : as_text(whole));
    if (arguments.has("stats")) print_stats(whole.goal ? whole.best.statistics : whole.counted.statistics);
    const bool none = whole.goal && whole.best.solutions.empty();
    if (none) note("dlx: no shard has a solution");
    return output.finish(none ? Exit::no_solution : Exit::answered);
}

}  // namespace

Command merge_command() {
    return {
        .name = "merge",
        .operands = "[FILE...]",
        .summary = "Join the results of shards into a count or an optimum",
        .description =
            "Each FILE holds what 'dlx count', 'dlx solve --all' or 'dlx best' printed under --shard and --json: one "
            "result, or one a line. If a shard is missing, repeated, unfinished or from another search, it is named, "
            "nothing is printed, and the exit status is 2.",
        .flags = {flag::time_limit, flag::output, flag::json, flag::stats, flag::quiet},
        .examples = {"dlx merge results/*.json",
                     "seq 8 | parallel dlx count queens.dlx --shard {}/8 --json | dlx merge"},
        .run = run_merge,
    };
}

}  // namespace dlx::app
