#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/search.hpp"
#include "support/json.hpp"

namespace dlx::app {

struct StoredSolution {
    Cost cost = 0;
    std::vector<std::int64_t> numbers;
    std::vector<std::string> options;
};

/// What `count`, `solve --all` or `best` printed under `--json`.
struct ShardResult {
    /// Where it was read, for messages.
    std::string source;
    /// See identity.hpp.
    Json identity;
    Shard shard;
    bool finished = false;
    Statistics statistics;
    Count count;
    /// These two are for `best` alone.
    std::optional<Goal> goal;
    std::vector<StoredSolution> solutions;
};

/// Reads one result, or one a line. Throws `Error`.
std::vector<ShardResult> read_results(std::string_view text, const std::string& file);

/// One sentence for each reason why these are not all the shards of one finished search.
std::vector<std::string> find_faults(const std::vector<ShardResult>& results);

/// The result of the whole search, from results without faults.
ShardResult join(const std::vector<ShardResult>& results);

}  // namespace dlx::app
