#include "cover/identity.hpp"

#include <array>

#include "cover/costs.hpp"

namespace dlx::app {
namespace {

struct Trait {
    std::string_view key;
    const char* when_different;
};

constexpr std::array traits{
    Trait{"problem", "another problem"},
    Trait{"cost_decimals", "another problem"},
    Trait{"question", "another question"},
    Trait{"forced", "a search with other --force flags"},
    Trait{"forbidden", "a search with other --forbid flags"},
    Trait{"maximize", "a search that differs in --maximize"},
    Trait{"top", "a search with another --top"},
    Trait{"better_than", "a search with another --better-than"},
    Trait{"gap", "a search with another --gap"},
    Trait{"shards", "a split into another number of shards"},
    Trait{"split", "another version of the split"},
};
constexpr std::size_t traits_of_split = 2;

Json new_identity() { return Json::object({{"format", "dlx-result"}, {"version", result_version}}); }

Json pick(const Json& stored, std::span<const Trait> wanted) {
    Json identity = new_identity();
    for (const Trait& trait : wanted) {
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
        identity.set("split", settings.shard.split);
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

Json identity_in(const Json& stored) { return pick(stored, traits); }

Json whole_of(const Json& shard) { return pick(shard, std::span(traits).first(traits.size() - traits_of_split)); }

Json option_numbers(std::span<const Option> options) {
    Json numbers = Json::array();
    for (const Option option : options) numbers.push(index(option) + 1);
    return numbers;
}

}  // namespace dlx::app
