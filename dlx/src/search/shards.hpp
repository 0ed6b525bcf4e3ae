#pragma once

#include <vector>

#include "dlx/settings.hpp"
#include "search/root.hpp"
#include "search/task.hpp"

namespace dlx::detail {

/// The tasks of one shard. `root` must not be simplified. Throws `Error` for a shard out of range.
///
/// Shards cut on different machines must fit together, so this uses only the links and integers, and any change to
/// its result needs a new `Shard::split_version`.
std::vector<Task> tasks_of_shard(const Root& root, Shard shard);

}  // namespace dlx::detail
