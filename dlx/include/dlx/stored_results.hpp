#pragma once

/// The results of shards as text: the JSON that the command prints, and `dlx merge` reads. Any thread may call these
/// functions.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {

/// The result of a count or of `best`, with all that is needed to merge and print it without the problem.
struct StoredResult {
    /// Where it was read, for messages.
    std::string source;
    /// Says which search it is from. It is not meant to be taken apart.
    std::string identity;
    Shard shard;
    /// With a goal `best` holds the result, and otherwise `counted` does.
    std::optional<Goal> goal;
    CountResult counted;
    BestResult best;
    unsigned cost_decimals = 0;
    /// The options of the solutions, as `write_option` writes them.
    std::map<Option, std::string> texts;
    /// For solutions that stand for classes: how many symmetries keep each.
    std::map<Solution, Count> symmetries;
};

/// What a question gave under these settings.
[[nodiscard]] StoredResult store_result(const Problem& problem, const Settings& settings, const CountResult& result);
[[nodiscard]] StoredResult store_result(const Problem& problem, const Goal& goal, const Settings& settings,
                                        const BestResult& result);

/// As one line.
[[nodiscard]] std::string write_result(const StoredResult& result);

/// Reads one result, or one a line, from a text that messages call `source`. Throws `Error`.
[[nodiscard]] std::vector<StoredResult> read_results(std::string_view text, const std::string& source = "");

/// The result of the whole search. Throws `Error`, with a line for each fault, if a shard is repeated, unfinished, from
/// another search than most, or missing.
[[nodiscard]] StoredResult merge_results(const std::vector<StoredResult>& results);

}  // namespace dlx
