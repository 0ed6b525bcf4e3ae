#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/merge.hpp"
#include "support/json.hpp"

namespace dlx::app {

/// What `count`, `solve --all` or `best` printed under `--json`.
struct StoredResult {
    /// Where it was read, for messages.
    std::string source;
    /// See identity.hpp.
    Json identity;
    Shard shard;
    /// With a goal `best` holds the result, and otherwise `counted` does.
    std::optional<Goal> goal;
    CountResult counted;
    BestResult best;
    unsigned cost_decimals = 0;
    std::map<Option, std::string> texts;
};

/// Reads one result, or one a line. Throws `Error`.
std::vector<StoredResult> read_results(std::string_view text, const std::string& file);

/// The result of the whole search. It means nothing if a line is added to `faults`.
StoredResult join(const std::vector<StoredResult>& results, std::vector<std::string>& faults);

}  // namespace dlx::app
