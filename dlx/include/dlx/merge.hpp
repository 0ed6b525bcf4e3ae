#pragma once

/// Joining the results of shards. Any thread may call these functions.

#include <string>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {

/// The `result` of a question that was asked with this `shard`.
template <class Result>
struct ShardResult {
    Shard shard;
    Result result;
    /// Where it came from, such as a file's name, for messages. It may be empty.
    std::string source = {};
};

/// The result of the whole search, from those of all its shards, in any order. The caller must see that they answer one
/// question about one problem. Throws `Error`, with a line for each fault, if any is repeated, stopped, from another
/// split than the first, or missing.
[[nodiscard]] CountResult merge(const std::vector<ShardResult<CountResult>>& shards);
[[nodiscard]] BestResult merge(const std::vector<ShardResult<BestResult>>& shards, const Goal& goal = {});

}  // namespace dlx
