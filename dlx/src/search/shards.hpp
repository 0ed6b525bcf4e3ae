#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "dlx/settings.hpp"
#include "search/root.hpp"
#include "search/task.hpp"

namespace dlx::detail {

/// The tasks of one shard, or nothing if `expired` said so first. `root` must not be simplified. Throws `Error` for a
/// shard out of range.
///
/// Shards cut on different machines must fit together, so this uses only the links and integers, and any change to
/// its result needs a new version of the split.
std::optional<std::vector<Task>> tasks_of_shard(const Root& root, Shard shard, const std::function<bool()>& expired);

}  // namespace dlx::detail
