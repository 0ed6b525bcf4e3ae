#include "dlx/stored_results.hpp"

#include <cstdint>
#include <utility>

#include "common/identity.hpp"
#include "common/ignorable.hpp"
#include "common/lines.hpp"
#include "dlx/formats.hpp"

namespace dlx {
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

CostedSolution read_stored_solution(const Json& json, unsigned decimals, std::map<Option, std::string>& texts) {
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
    result.identity = identity_in(json).dump();
    result.shard = read_shard(json);
    result.cost_decimals = read_decimals(json);
    const std::string ending = json.at("status").text();
    const Status status = ending == "solved"        ? Status::solved
                          : ending == "no_solution" ? Status::no_solution
                                                    : Status::stopped;
    const Json work = json.at("statistics");
    const Statistics statistics{static_cast<std::uint64_t>(work.at("nodes").integer()),
                                static_cast<std::uint64_t>(work.at("remembered").integer()),
                                Seconds(work.at("seconds").real())};
    if (question == "best") {
        result.goal = Goal{json.at("maximize").boolean(), static_cast<std::size_t>(json.at("top").integer())};
        result.best = {status, {}, 0, statistics};
        for (const Json& solution : json.at("solutions").elements()) {
            result.best.solutions.push_back(read_stored_solution(solution, result.cost_decimals, result.texts));
            if (!solution.has("symmetries")) continue;
            result.symmetries[result.best.solutions.back().options] = Count::parse(solution.at("symmetries").text());
        }
        if (json.has("bound")) result.best.bound = stored_cost(json, "bound", result.cost_decimals);
    } else {
        result.counted = {status, Count::parse(json.at("count").text()), statistics};
    }
    return result;
}

}  // namespace

StoredResult store_result(const Problem& problem, const Settings& settings, const CountResult& result) {
    StoredResult stored;
    stored.identity = identify("count", problem, settings, std::nullopt).dump();
    stored.shard = settings.shard;
    stored.counted = result;
    return stored;
}

StoredResult store_result(const Problem& problem, const Goal& goal, const Settings& settings,
                          const BestResult& result) {
    StoredResult stored;
    stored.identity = identify("best", problem, settings, goal).dump();
    stored.shard = settings.shard;
    stored.goal = Goal{goal.maximize, goal.top};
    stored.best = result;
    stored.cost_decimals = problem.cost_decimals();
    for (const CostedSolution& solution : result.solutions) {
        for (const Option option : solution.options) stored.texts[option] = write_option(problem, option);
    }
    return stored;
}

std::string write_result(const StoredResult& result) {
    ResultWriter writer(Json::parse(result.identity));
    const CountResult& counted = result.counted;
    const BestResult& best = result.best;
    if (!result.goal) return writer.end(Json::object(), counted.status, counted.count, counted.statistics);
    std::string text;
    const auto text_of = [&](Option option) -> const std::string& { return result.texts.at(option); };
    for (const auto& [cost, options] : best.solutions) {
        const auto symmetries = result.symmetries.find(options);
        text += writer.solution(options, {cost, result.cost_decimals}, text_of,
                                symmetries == result.symmetries.end() ? Count() : symmetries->second);
    }
    return text + writer.end(optimum_members(best, result.cost_decimals), best.status, std::nullopt, best.statistics);
}

std::vector<StoredResult> read_results(std::string_view text, const std::string& source) {
    TextLines lines(text);
    if (!lines.next_but(ignorable::is_blank)) throw Error("this is empty, so its shard did not finish");
    const std::string_view first = trim(lines.text());
    if (!first.starts_with('{')) throw ParseError(lines.number(), "this is not JSON; run each shard with --json");
    TextLines ahead = lines;
    if (!first.ends_with('}') || !ahead.next_but(ignorable::is_blank)) return {read_result(Json::parse(text), source)};
    std::vector<StoredResult> results;
    do {
        try {
            results.push_back(read_result(Json::parse(lines.text()), source + ":" + std::to_string(lines.number())));
        } catch (const Error& error) {
            throw ParseError(lines.number(), error.what());
        }
    } while (lines.next_but(ignorable::is_blank));
    return results;
}

}  // namespace dlx
