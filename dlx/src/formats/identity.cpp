#include "common/identity.hpp"

#include <array>
#include <cstdlib>
#include <utility>

namespace dlx {
namespace {

struct IdentityTrait {
    std::string_view key;
    const char* when_different;
};

constexpr std::array traits{
    IdentityTrait{"problem", "another problem"},
    IdentityTrait{"cost_decimals", "another problem"},
    IdentityTrait{"question", "another question"},
    IdentityTrait{"forced", "a search with other --force flags"},
    IdentityTrait{"forbidden", "a search with other --forbid flags"},
    IdentityTrait{"distinct", "a search that differs in --distinct"},
    IdentityTrait{"generators", "a search with other --symmetries"},
    IdentityTrait{"invariant", "a search with another --invariant"},
    IdentityTrait{"maximize", "a search that differs in --maximize"},
    IdentityTrait{"top", "a search with another --top"},
    IdentityTrait{"better_than", "a search with another --better-than"},
    IdentityTrait{"gap", "a search with another --gap"},
    IdentityTrait{"shards", "a split into another number of shards"},
    IdentityTrait{"split", "another version of the split"},
};
constexpr std::size_t traits_of_split = 2;

Json new_identity() { return Json::object({{"format", "dlx-result"}, {"version", result_version}}); }

Json pick(const Json& stored, std::span<const IdentityTrait> wanted) {
    Json identity = new_identity();
    for (const IdentityTrait& trait : wanted) {
        if (stored.has(trait.key)) identity.set(trait.key, stored.at(trait.key));
    }
    return identity;
}

}  // namespace

Json identify(std::string_view question, const Problem& problem, const Settings& settings,
              const std::optional<Goal>& goal) {
    Json identity = new_identity();
    identity.set("problem", std::to_string(problem.fingerprint()));
    if (problem.cost_decimals() > 0) identity.set("cost_decimals", problem.cost_decimals());
    identity.set("question", question);
    if (!settings.forced.empty()) identity.set("forced", option_numbers(settings.forced));
    if (!settings.forbidden.empty()) identity.set("forbidden", option_numbers(settings.forbidden));
    if (goal) {
        identity.set("maximize", goal->maximize);
        identity.set("top", goal->top);
        if (goal->better_than) set_cost(identity, "better_than", {*goal->better_than, problem.cost_decimals()});
        if (goal->gap > 0) identity.set("gap", goal->gap);
    }
    if (settings.shard.count > 1) {
        identity.set("shard", settings.shard.index);
        identity.set("shards", settings.shard.count);
        identity.set("split", settings.shard.version());
    }
    return identity;
}

void check_version(const Json& stored) {
    if (!stored.has("format") || stored.at("format").text() != "dlx-result") {
        throw Error("this is not the --json result of an exact-cover search");
    }
    if (const std::int64_t version = stored.at("version").integer(); version < 1 || version > result_version) {
        throw Error("this is in version " + std::to_string(version) + " of the format, which needs a newer dlx");
    }
}

std::optional<std::string> difference(const Json& one, const Json& other) {
    for (const auto& [key, when_different] : traits) {
        if (one.has(key) != other.has(key)) return when_different;
        if (!one.has(key) || one.at(key).dump() == other.at(key).dump()) continue;
        return key == "split" ? "a run with --split " + one.at(key).dump() : when_different;
    }
    return std::nullopt;
}

Json identity_in(const Json& stored) {
    Json identity = pick(stored, traits);
    if (stored.has("shard")) identity.set("shard", stored.at("shard"));
    return identity;
}

Json whole_of(const Json& shard) { return pick(shard, std::span(traits).first(traits.size() - traits_of_split)); }

void set_cost(Json& object, std::string_view key, Decimal cost) {
    cost = cost.shortest();
    if (cost.decimals == 0) return object.set(key, cost.units);
    object.set(key, *to_number<double>(cost.text()));
    if (std::abs(cost.units) >= power_of_ten(15)) object.set(std::string(key) + "_text", cost.text());
}

Cost stored_cost(const Json& object, std::string_view key, unsigned decimals) {
    if (decimals == 0) return object.at(key).integer();
    const std::string exact = std::string(key) + "_text";
    const auto number = to_decimal(object.has(exact) ? object.at(exact).text() : object.at(key).dump(), decimals);
    const std::optional<Cost> cost = number ? number->with_decimals(decimals) : std::nullopt;
    if (!cost) throw Error("a cost in the JSON does not fit its decimals");
    return *cost;
}

Json option_numbers(std::span<const Option> options) {
    Json numbers = Json::array();
    for (const Option option : options) numbers.push(index(option) + 1);
    return numbers;
}

Json optimum_members(const BestResult& result, unsigned decimals) {
    Json members = Json::object();
    if (!result.solutions.empty()) set_cost(members, "cost", {result.solutions.front().cost, decimals});
    if (result.status != Status::no_solution) set_cost(members, "bound", {result.bound, decimals});
    if (result.status == Status::solved && !result.solutions.empty() && result.bound != result.solutions.front().cost)
        members.set("status", "within_gap");
    return members;
}

ResultWriter::ResultWriter(const Json& identity, bool goes_on) {
    if (goes_on) return;
    opening_ = identity.dump();
    opening_.replace(opening_.size() - 1, 1, R"(,"solutions":[)");
}

std::string ResultWriter::solution(std::span<const Option> options, Decimal cost,
                                   const std::function<const std::string&(Option)>& text_of, const Count& symmetries) {
    Json texts = Json::array();
    for (const Option option : options) texts.push(text_of(option));
    Json solution = Json::object();
    set_cost(solution, "cost", cost);
    solution.set("numbers", option_numbers(options));
    solution.set("options", std::move(texts));
    if (symmetries > 0) solution.set("symmetries", symmetries);
    return (opening_.empty() ? "," : std::exchange(opening_, {})) + solution.dump();
}

std::string ResultWriter::end(Json members, Status status, const std::optional<Count>& count,
                              const Statistics& statistics) const {
    if (!members.has("status")) members.set("status", status);
    if (count) members.set("count", *count);
    members.set("statistics", statistics);
    return opening_ + "]," + members.line().substr(1);
}

}  // namespace dlx
