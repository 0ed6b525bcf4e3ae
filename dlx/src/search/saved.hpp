#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dlx/checkpoint.hpp"
#include "dlx/search.hpp"
#include "search/task.hpp"
#include "search/worker.hpp"

namespace dlx {
namespace detail {

/// Which search a checkpoint belongs to.
struct Identity {
    std::uint64_t problem = 0;
    /// One word, with whatever else changes the answer, such as `best/min/1`.
    std::string question;
    /// A hash of the forced and forbidden options.
    std::uint64_t restrictions = 0;
    Shard shard;
};

}  // namespace detail

struct Checkpoint::Contents {
    detail::Identity identity;
    detail::Tally tally;
    Seconds elapsed{};
    /// The best solutions so far, for a question that keeps some.
    std::vector<Solution> solutions;
    std::vector<detail::Task> tasks;
    std::string note;
    /// False if the search stopped before it knew its shard's tasks.
    bool has_tasks = true;
    /// The version of the text that it was read from, if any.
    std::optional<int> format = {};
};

namespace detail {

struct CheckpointAccess {
    using Contents = Checkpoint::Contents;

    static Checkpoint wrap(Contents contents) { return Checkpoint(std::make_shared<Contents>(std::move(contents))); }
    static const Contents& contents(const Checkpoint& checkpoint) { return *checkpoint.contents_; }
};

using Saved = CheckpointAccess::Contents;

Identity identify(const Problem& problem, const Settings& settings, const std::string& question);

/// The contents of a checkpoint. Throws `Error` unless it belongs to this search.
const Saved& open_checkpoint(const Checkpoint& checkpoint, const Identity& identity, const Problem& problem);

}  // namespace detail
}  // namespace dlx
