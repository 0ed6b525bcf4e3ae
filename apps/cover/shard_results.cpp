#include "cover/shard_results.hpp"

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "cover/costs.hpp"
#include "cover/identity.hpp"
#include "support/exit.hpp"

namespace dlx::app {
namespace {

Shard read_shard(const Json& json) {
    if (!json.has("shards")) return {};
    const std::int64_t number = json.at("shard").integer();
    const std::int64_t total = json.at("shards").integer();
    if (number < 1 || number > total || total > Shard::max_count) throw Error("the number of the shard is impossible");
    return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(total),
            static_cast<int>(json.at("split").integer())};
}

unsigned read_decimals(const Json& json) {
    const std::int64_t decimals = json.has("cost_decimals") ? json.at("cost_decimals").integer() : 0;
    if (decimals < 0 || decimals > max_cost_decimals) throw Error("the number of decimals is impossible");
    return static_cast<unsigned>(decimals);
}

CostedSolution read_solution(const Json& json, unsigned decimals, std::map<Option, std::string>& texts) {
    CostedSolution solution{stored_cost(json, "cost", decimals), {}};
    const std::vector<Json> options = json.at("options").elements();
    const std::vector<Json> numbers = json.at("numbers").elements();
    if (options.size() != numbers.size()) throw Error("a solution has not as many numbers as options");
    for (std::size_t place = 0; place < options.size(); ++place) {
        solution.options.push_back(static_cast<Option>(static_cast<std::uint64_t>(numbers[place].integer()) - 1));
        texts[solution.options.back()] = options[place].text();
    }
    return solution;
}

StoredResult read_result(const Json& json, std::string source) {
    check_version(json);
    const std::string question = json.at("question").text();
    if (question != "count" && question != "all" && question != "best") {
        throw Error("only results of count, solve --all and best can be merged");
    }
    StoredResult result;
    result.source = std::move(source);
    result.identity = identity_in(json);
    result.shard = read_shard(json);
    result.cost_decimals = read_decimals(json);
    const std::string ending = json.at("status").text();
    const Status status = ending == "solved" || ending == "no_solution" ? Status::solved : Status::stopped;
    const Json work = json.at("statistics");
    const Statistics statistics{static_cast<std::uint64_t>(work.at("nodes").integer()),
                                static_cast<std::uint64_t>(work.at("remembered").integer()),
                                Seconds(work.at("seconds").real())};
    if (question == "best") {
        result.goal = Goal{json.at("maximize").boolean(), static_cast<std::size_t>(json.at("top").integer())};
        result.best = {status, {}, 0, statistics};
        for (const Json& solution : json.at("solutions").elements()) {
            result.best.solutions.push_back(read_solution(solution, result.cost_decimals, result.texts));
        }
    } else {
        result.counted = {status, Count::parse(json.at("count").text()), statistics};
    }
    return result;
}

/// The search that most of the results are from, so that the odd one out gets the blame.
const StoredResult& commonest(const std::vector<StoredResult>& results) {
    std::map<std::string, std::size_t> votes;
    for (const StoredResult& result : results) ++votes[result.identity.dump()];
    return *std::ranges::max_element(results, {},
                                     [&](const StoredResult& result) { return votes[result.identity.dump()]; });
}

}  // namespace

std::vector<StoredResult> read_results(std::string_view text, const std::string& file) {
    const std::vector<std::string_view> lines = lines_of(text);
    const auto first = std::ranges::find_if(lines, [](std::string_view line) { return !trim(line).empty(); });
    if (first == lines.end()) throw Error("this is empty, so its shard did not finish");
    if (!trim(*first).starts_with('{'))
        throw ParseError(first - lines.begin() + 1, "this is not JSON; run each shard with --json");
    const auto is_whole = [](std::string_view line) {
        return trim(line).starts_with("{\"") && trim(line).ends_with('}');
    };
    if (!is_whole(*first) || std::ranges::count_if(lines, is_whole) == 1) {
        return {read_result(Json::parse(text), file)};
    }
    std::vector<StoredResult> results;
    for (std::size_t number = 1; number <= lines.size(); ++number) {
        if (trim(lines[number - 1]).empty()) continue;
        try {
            results.push_back(read_result(Json::parse(lines[number - 1]), place(file, number)));
        } catch (const Error& error) {
            throw ParseError(number, error.what());
        }
    }
    return results;
}

StoredResult join(const std::vector<StoredResult>& results, std::vector<std::string>& faults) {
    if (results.empty()) return {};
    StoredResult whole = commonest(results);
    const std::string same_split = " with --split " + std::to_string(whole.shard.split);
    bool split_matters = whole.shard.split != Shard{.count = whole.shard.count}.version();
    std::vector<ShardResult<CountResult>> counts;
    std::vector<ShardResult<BestResult>> bests;
    for (const StoredResult& result : results) {
        if (const auto other = difference(result.identity, whole.identity)) {
            faults.push_back(result.source + ": shard " + std::to_string(result.shard.index) + "/" +
                             std::to_string(result.shard.count) + " is from " + *other + ", unlike " + whole.source);
            if (!other->starts_with("a run with --split")) continue;
            faults.back() += "; remove any checkpoint of it, and compute it again" + same_split;
            split_matters = true;
        } else if (whole.goal) {
            bests.push_back({result.shard, result.best, result.source});
            whole.texts.insert(result.texts.begin(), result.texts.end());
        } else {
            counts.push_back({result.shard, result.counted, result.source});
        }
    }
    try {
        if (whole.goal) whole.best = merge(bests, *whole.goal);
        if (!whole.goal) whole.counted = merge(counts);
    } catch (const Error& error) {
        for (const std::string_view line : lines_of(error.what())) faults.emplace_back(line);
        if (std::string& last = faults.back(); last.ends_with(" missing")) {
            if (split_matters) last += (last.starts_with("shards") ? "; compute them" : "; compute it") + same_split;
            last.insert(0, "dlx: ");
        }
    }
    whole.identity = whole_of(whole.identity);
    return whole;
}

}  // namespace dlx::app
