#include "dlx/merge.hpp"

#include <algorithm>
#include <map>

#include "common/identity.hpp"
#include "dlx/stored_results.hpp"

namespace dlx {
namespace {

/// The shards without a result, as in "3,7-9", which is also how Slurm's --array takes them.
std::string gaps(const std::vector<const std::string*>& sources) {
    std::string list;
    for (std::size_t first = 1; first < sources.size(); ++first) {
        if (sources[first] != nullptr) continue;
        std::size_t last = first;
        while (last + 1 < sources.size() && sources[last + 1] == nullptr) ++last;
        list += (list.empty() ? "" : ",") + std::to_string(first) + (last > first ? "-" + std::to_string(last) : "");
        first = last;
    }
    return list;
}

/// Adds to the `faults` that are known, each after a line break. `how` says how to compute a shard that is missing.
template <class Result>
void check_whole(const std::vector<ShardResult<Result>>& shards, std::string faults = "", const std::string& how = "") {
    if (shards.empty()) throw Error("there is no shard to merge");
    const Shard model = shards.front().shard;
    if (model.count > Shard::max_count)
        throw Error("there are at most " + std::to_string(Shard::max_count) + " shards");
    std::vector<const std::string*> sources(model.count + 1);
    for (const auto& [shard, result, source] : shards) {
        const std::string subject = "\n" + source + (source.empty() ? "shard " : ": shard ") +
                                    std::to_string(shard.index) + "/" + std::to_string(shard.count) + " is ";
        if (shard.count != model.count || (shard.count > 1 && shard.version() != model.version())) {
            faults += subject + "from another split";
        } else if (shard.index < 1 || shard.index > shard.count) {
            faults += subject + "impossible";
        } else if (const std::string* earlier = sources[shard.index]) {
            faults += subject + "repeated" + (earlier->empty() ? "" : ": it is also in " + *earlier);
        } else {
            sources[shard.index] = &source;
            if (result.status == Status::stopped) faults += subject + "unfinished";
        }
    }
    if (const std::string missing = gaps(sources); !missing.empty()) {
        const bool several = missing.find_first_of(",-") != std::string::npos;
        faults += (several ? "\nshards " : "\nshard ") + missing + " of " + std::to_string(model.count) +
                  (several ? " are missing" : " is missing");
        if (!how.empty()) faults += (several ? "; compute them" : "; compute it") + how;
    }
    if (!faults.empty()) throw Error(faults.substr(1));
}

/// The search that most of the results are from, so that the odd one out gets the blame.
const StoredResult& commonest(const std::vector<StoredResult>& results) {
    std::map<std::string, std::size_t> votes;
    std::vector<const std::size_t*> tallies;
    for (const StoredResult& result : results) {
        Json search = Json::parse(result.identity);
        search.set("shard", Json());
        tallies.push_back(&++votes[search.dump()]);
    }
    return results[std::ranges::max_element(tallies, {}, [](const std::size_t* tally) { return *tally; }) -
                   tallies.begin()];
}

}  // namespace

CountResult merge(const std::vector<ShardResult<CountResult>>& shards) {
    check_whole(shards);
    CountResult whole;
    for (const auto& [shard, result, source] : shards) {
        whole.count += result.count;
        whole.statistics += result.statistics;
    }
    if (whole.count > 0) whole.status = Status::solved;
    return whole;
}

BestResult merge(const std::vector<ShardResult<BestResult>>& shards, const Goal& goal) {
    check_whole(shards);
    if (goal.top == 0) throw Error("at least one solution must be wanted");
    BestResult whole;
    for (const auto& [shard, result, source] : shards) {
        whole.solutions.insert(whole.solutions.end(), result.solutions.begin(), result.solutions.end());
        whole.statistics += result.statistics;
    }
    if (whole.solutions.empty()) return whole;
    std::ranges::sort(whole.solutions, [&](const CostedSolution& one, const CostedSolution& other) {
        if (one.cost == other.cost) return one.options < other.options;
        return goal.maximize ? one.cost > other.cost : one.cost < other.cost;
    });
    whole.solutions.resize(std::min(whole.solutions.size(), goal.top));
    whole.status = Status::solved;
    whole.bound = whole.solutions.front().cost;
    return whole;
}

StoredResult merge_results(const std::vector<StoredResult>& results) {
    if (results.empty()) throw Error("there is no shard to merge");
    StoredResult whole = commonest(results);
    const Json identity = Json::parse(whole.identity);
    const std::string same_split = " with --split " + std::to_string(whole.shard.version());
    bool split_matters = whole.shard.version() != Shard{.count = whole.shard.count}.version();
    std::string faults;
    std::vector<ShardResult<CountResult>> counts;
    std::vector<ShardResult<BestResult>> bests;
    for (const StoredResult& result : results) {
        const Json own = Json::parse(result.identity);
        if (const auto other = difference(own, identity)) {
            faults += "\n" + result.source + ": shard " + std::to_string(result.shard.index) + "/" +
                      std::to_string(result.shard.count) + " is from " + *other + ", unlike " + whole.source;
            if (result.shard.count != whole.shard.count || difference(whole_of(own), whole_of(identity))) continue;
            faults += "; remove any checkpoint of it, and compute it again" + same_split;
            split_matters = true;
        } else if (whole.goal) {
            bests.push_back({result.shard, result.best, result.source});
            whole.texts.insert(result.texts.begin(), result.texts.end());
            whole.symmetries.insert(result.symmetries.begin(), result.symmetries.end());
        } else {
            counts.push_back({result.shard, result.counted, result.source});
        }
    }
    if (whole.goal) {
        check_whole(bests, faults, split_matters ? same_split : "");
        whole.best = merge(bests, *whole.goal);
    } else {
        check_whole(counts, faults, split_matters ? same_split : "");
        whole.counted = merge(counts);
    }
    whole.identity = whole_of(identity).dump();
    whole.shard = {};
    return whole;
}

}  // namespace dlx
