#include "cover/shard_results.hpp"

#include <algorithm>
#include <map>

#include "common/text.hpp"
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

StoredSolution read_solution(const Json& json) {
    StoredSolution solution;
    solution.cost = json.at("cost").integer();
    for (const Json& number : json.at("numbers").elements()) solution.numbers.push_back(number.integer());
    for (const Json& option : json.at("options").elements()) solution.options.push_back(option.text());
    return solution;
}

ShardResult read_result(const Json& json, std::string source) {
    check_version(json);
    const std::string question = json.at("question").text();
    if (question != "count" && question != "all" && question != "best") {
        throw Error("only results of count, solve --all and best can be merged");
    }
    ShardResult result;
    result.source = std::move(source);
    result.identity = identity_in(json);
    result.shard = read_shard(json);
    const std::string status = json.at("status").text();
    result.finished = status == "solved" || status == "no_solution";
    const Json statistics = json.at("statistics");
    result.statistics.nodes = statistics.at("nodes").integer();
    result.statistics.remembered = statistics.at("remembered").integer();
    result.statistics.elapsed = Seconds(statistics.at("seconds").real());
    if (question == "best") {
        result.goal = Goal{json.at("maximize").boolean(), static_cast<std::size_t>(json.at("top").integer())};
        for (const Json& solution : json.at("solutions").elements())
            result.solutions.push_back(read_solution(solution));
    } else {
        result.count = Count::parse(json.at("count").text());
    }
    return result;
}

/// The search that most of the results are from, so that the odd one out gets the blame.
const ShardResult& commonest(const std::vector<ShardResult>& results) {
    std::map<std::string, std::size_t> votes;
    for (const ShardResult& result : results) ++votes[result.identity.dump()];
    return *std::ranges::max_element(results, {},
                                     [&](const ShardResult& result) { return votes[result.identity.dump()]; });
}

/// The shards without a result, as in "3,7-9", which is also how Slurm's --array takes them.
std::string gaps(const std::vector<const ShardResult*>& by_number) {
    std::string list;
    for (std::size_t first = 1; first < by_number.size(); ++first) {
        if (by_number[first] != nullptr) continue;
        std::size_t last = first;
        while (last + 1 < by_number.size() && by_number[last + 1] == nullptr) ++last;
        list += (list.empty() ? "" : ",") + std::to_string(first) + (last > first ? "-" + std::to_string(last) : "");
        first = last;
    }
    return list;
}

}  // namespace

std::vector<ShardResult> read_results(std::string_view text, const std::string& file) {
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
    std::vector<ShardResult> results;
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

std::vector<std::string> find_faults(const std::vector<ShardResult>& results) {
    if (results.empty()) return {};
    const ShardResult& model = commonest(results);
    std::vector<const ShardResult*> by_number(model.shard.count + 1);
    std::vector<std::string> faults;
    const std::string same_split = " with --split " + std::to_string(model.shard.split);
    bool split_matters = model.shard.split != Shard::best_split(model.shard.count);
    for (const ShardResult& result : results) {
        const std::string subject = result.source + ": shard " + std::to_string(result.shard.index) + "/" +
                                    std::to_string(result.shard.count) + " is ";
        if (const auto other = difference(result.identity, model.identity)) {
            faults.push_back(subject + "from " + *other + ", unlike " + model.source);
            if (other->starts_with("a run with --split")) {
                faults.back() += "; remove any checkpoint of it, and compute it again" + same_split;
                split_matters = true;
            }
        } else if (const ShardResult* earlier = by_number[result.shard.index]) {
            faults.push_back(subject + "repeated: it is also in " + earlier->source);
        } else {
            by_number[result.shard.index] = &result;
            if (!result.finished) faults.push_back(subject + "unfinished");
        }
    }
    if (const std::string missing = gaps(by_number); !missing.empty()) {
        const bool several = missing.find_first_of(",-") != std::string::npos;
        faults.push_back((several ? "dlx: shards " : "dlx: shard ") + missing + " of " +
                         std::to_string(model.shard.count) + (several ? " are missing" : " is missing"));
        if (split_matters) faults.back() += (several ? "; compute them" : "; compute it") + same_split;
    }
    return faults;
}

ShardResult join(const std::vector<ShardResult>& results) {
    ShardResult whole;
    whole.identity = whole_of(results.front().identity);
    whole.goal = results.front().goal;
    whole.finished = true;
    for (const ShardResult& result : results) {
        whole.count += result.count;
        whole.statistics += result.statistics;
        whole.solutions.insert(whole.solutions.end(), result.solutions.begin(), result.solutions.end());
    }
    if (whole.goal) {
        std::ranges::sort(whole.solutions, [&](const StoredSolution& one, const StoredSolution& other) {
            if (one.cost == other.cost) return one.numbers < other.numbers;
            return whole.goal->maximize ? one.cost > other.cost : one.cost < other.cost;
        });
        whole.solutions.resize(std::min(whole.solutions.size(), whole.goal->top));
    }
    return whole;
}

}  // namespace dlx::app
