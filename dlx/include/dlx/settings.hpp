#pragma once

/// How a search is limited, steered, split and watched. These are plain values that throw nothing themselves: it is the
/// question that refuses them. Any number of searches may share one `Settings` if its callbacks allow that.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "dlx/checkpoint.hpp"
#include "dlx/count.hpp"
#include "dlx/problem.hpp"

namespace dlx {

/// A length of time. Any `std::chrono` duration converts to it.
using Seconds = std::chrono::duration<double>;

/// The most threads that a search takes. Asking for more throws `Error`.
inline constexpr unsigned max_threads = 1024;

/// When to give up. A search that does so returns `Status::stopped` with what it has found.
struct Limits {
    /// By the wall clock, from the call. Setting up a very large problem may overrun it. NaN throws `Error`.
    std::optional<Seconds> time = {};
    /// In nodes of the search tree, or other work of about that size. On one thread, the same limit stops at the same
    /// place every time.
    std::optional<std::uint64_t> work = {};
    /// Bytes for remembered subproblems and bit sets, over all threads. A search that runs out goes on with fewer.
    std::size_t memory = std::size_t{1} << 30;
    /// Its source may stop the search from any thread, or from a callback.
    std::stop_token stop = {};
};

/// How the remaining problem is held. Counts and best costs do not depend on it.
enum class Engine {
    /// The fastest mix of dancing links, bit sets, simplification and remembered subproblems. Those are told apart by a
    /// 128-bit hash.
    automatic,
    /// Dancing links alone: the reference.
    links,
    /// Bit sets as soon as the remaining problem fits them. Like `links`, it neither simplifies nor remembers.
    bits,
};

/// A node of the search tree, after all forced moves. The spans last only for the call of the hook.
struct Node {
    /// The options taken on the way here, in the order of choice.
    std::span<const Option> chosen;
    /// The primary items that are not yet held often enough. None at a solution.
    std::span<const Item> open_items;
    /// The options that can still be chosen.
    std::span<const Option> live_options;
};

/// The caller's own steering. Each is optional, and is called by all of the search's threads at once.
struct Hooks {
    /// True discards the node and all below it. It also sees every solution. As forced moves come in batches, it
    /// must return true for every extension of a choice for which it returns true.
    std::function<bool(const Node&)> prune = {};
    /// For `best` and `partial`: a total cost that no solution at or below the node beats.
    std::function<Cost(const Node&)> bound = {};
    /// One of the node's open items, to branch on. Any other item makes the question throw `Error`.
    std::function<Item(const Node&)> branch = {};
};

/// Share `index`, from 1 to `count`, of a split that depends only on the problem and on the forced and forbidden
/// options. Every solution lies in exactly one share.
struct Shard {
    std::uint32_t index = 1;
    std::uint32_t count = 1;
    /// The version of the split, 1 or 2, or 0 for the one that suits `count`. Shares fit together only if they were cut
    /// by the same one.
    int split = 0;

    /// The version that cuts this share. Each share of version 1 cuts the whole top of the tree, which takes time in
    /// proportion to `count`. One of version 2 walks only toward its own part.
    [[nodiscard]] constexpr int version() const { return split != 0 ? split : count > 256 ? 2 : 1; }

    /// The most shares. Beyond it, or with an `index` out of range, the question throws `Error`.
    static constexpr std::uint32_t max_count = 1'000'000;
};

/// Saving and resuming, for `for_each`, `count` and `best`.
struct Checkpoints {
    /// Called every `interval`, and when a limit stops the search. No visitor runs meanwhile, and the checkpoint
    /// leaves out exactly the solutions visited so far.
    std::function<void(const Checkpoint&)> save = {};
    /// The time between saves.
    Seconds interval{60};
    /// Where to start. One from another problem, question or shard makes the question throw `Error`.
    std::optional<Checkpoint> resume = {};
};

/// How far a search has come, counting the runs before a resume.
struct Progress {
    /// The part of the tree that is done, from 0 to 1, as if the branches of each node were of equal size.
    double fraction = 0;
    /// What has been found, the branches tried, and the time taken.
    Count solutions;
    std::uint64_t nodes = 0;
    Seconds elapsed{};
    /// From `best`: the best cost found, if there is one yet, and a cost that no solution beats.
    std::optional<Cost> cost = {};
    std::optional<Cost> bound = {};
};

/// Counted work, which repeats exactly. A tick takes about a nanosecond.
using Ticks = std::uint64_t;

/// A technique's part of the work, where the search beside it has a share of 1.
struct Quota {
    /// It must be above 0.
    double share = 1;
    /// If above 0, the share starts at no more than 1, is whole after each find, and in between fades to this.
    double least_share = 0;
    /// The work that the search does before its first turn.
    Ticks start = 0;
};

class Technique;

/// A technique of the caller's own. See `dlx/technique.hpp`.
struct TechniqueKind {
    /// Called when its first turn is due, by any of the search's threads. Null means that it does not apply.
    std::function<std::unique_ptr<Technique>(std::uint64_t seed)> make = {};
    Quota quota = {};
};

/// How to search. An exception from any callback ends the search and leaves by way of the question.
struct Settings {
    /// How the remaining problem is held.
    Engine engine = Engine::automatic;
    /// 0 means one for each core that the process may use.
    unsigned threads = 1;
    /// For the random choices. On one thread a seed repeats a run exactly, though not from one release to the next.
    std::uint64_t seed = 0;
    /// Options that every solution must hold, and options that none may. Unknown ones throw `Error`.
    std::vector<Option> forced = {};
    std::vector<Option> forbidden = {};
    /// The caller's own steering. With any hook, nothing is simplified or remembered.
    Hooks hooks = {};
    /// Techniques that work on the same problem, beside the library's own.
    std::vector<TechniqueKind> techniques = {};
    /// The share of the search to do; by default all of it.
    Shard shard = {};
    /// Saving and resuming.
    Checkpoints checkpoints = {};
    /// Called about four times a second, by one thread at a time. `estimate` does not call it, nor `sample` once it
    /// draws.
    std::function<void(const Progress&)> on_progress = {};
    /// When to give up.
    Limits limits = {};  // Last, or GCC 12 gives callers a false warning for braces within braces.
};

}  // namespace dlx
