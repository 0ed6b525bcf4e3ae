#include "cover/shard_results.hpp"
#include "support/flags.hpp"
#include "support/input.hpp"
#include "support/output.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

std::string as_text(const ShardResult& whole) {
    if (!whole.goal) return whole.count.to_string() + "\n";
    std::string text;
    for (const StoredSolution& solution : whole.solutions) {
        text += (text.empty() ? "| cost " : "\n| cost ") + std::to_string(solution.cost) + "\n";
        for (const std::string& option : solution.options) text += option + "\n";
    }
    return text;
}

Json as_json(const ShardResult& whole) {
    Json json = whole.identity;
    Json solutions = Json::array();
    for (const auto& [cost, numbers, options] : whole.solutions) {
        solutions.push(Json::object({{"cost", cost}, {"numbers", numbers}, {"options", options}}));
    }
    json.set("solutions", solutions);
    if (!whole.solutions.empty()) {
        json.set("cost", whole.solutions.front().cost);
        json.set("bound", whole.solutions.front().cost);
    }
    json.set("status", whole.solutions.empty() && whole.count == 0 ? Status::no_solution : Status::solved);
    if (!whole.goal) json.set("count", whole.count);
    json.set("statistics", whole.statistics);
    return json;
}

Exit run_merge(const Arguments& arguments) {
    Output output(arguments);
    std::vector<ShardResult> results;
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
    for (std::string& fault : find_faults(results)) faults.push_back(std::move(fault));
    for (const std::string& fault : faults) print_error(fault);
    if (!faults.empty()) return Exit::bad_input;

    const ShardResult whole = join(results);
    output.write(arguments.has("json") ? as_json(whole).line() : as_text(whole));
    if (arguments.has("stats")) print_stats(whole.statistics);
    const bool none = whole.goal && whole.solutions.empty();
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
