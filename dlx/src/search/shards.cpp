#include "search/shards.hpp"

#include <algorithm>
#include <queue>
#include <string>
#include <utility>

#include "common/hash.hpp"

namespace dlx::detail {
namespace {

// The leaves of the top of the search tree, which grows at the leaf whose parent has the most live options.
class Frontier {
public:
    Frontier(const Root& root, const std::function<bool()>& expired)
        : state_(root.problem, root.residual, root.chosen, root.tuning), expired_(expired) {
        if (state_.viable()) leaves_.push({0, 0});
    }

    // False if the time ran out.
    bool grow(std::size_t wanted) {
        // A narrow tree may never have that many leaves, and must not be searched to its end here.
        for (std::size_t left = 2 * wanted; left > 0 && !leaves_.empty() && leaves_.size() < wanted; --left) {
            if (left % 64 == 1 && expired_()) return false;
            const Leaf leaf = leaves_.top();
            leaves_.pop();
            if (!walk_to(leaf.node)) continue;
            if (state_.solved()) {
                solutions_.push_back(leaf.node);
                continue;
            }
            steps_.clear();
            state_.offer(steps_);
            for (const Step step : steps_) {
                leaves_.push({static_cast<std::uint32_t>(state_.live_count()), static_cast<Index>(nodes_.size())});
                nodes_.push_back({leaf.node, step});
            }
        }
        return true;
    }

    // Ranks the leaves, the most promising first and solutions last, and keeps those whose rank passes the test.
    template <class IsMine>
    void keep(IsMine is_mine) {
        std::size_t rank = 0;
        for (auto all = std::exchange(leaves_, {}); !all.empty(); all.pop()) {
            if (is_mine(rank++)) leaves_.push(all.top());
        }
        for (const Index node : std::exchange(solutions_, {})) {
            if (is_mine(rank++)) solutions_.push_back(node);
        }
    }

    std::vector<Task> take_tasks() {
        std::vector<Index> pieces;
        for (; !leaves_.empty(); leaves_.pop()) pieces.push_back(leaves_.top().node);
        pieces.insert(pieces.end(), solutions_.begin(), solutions_.end());
        std::vector<Task> tasks;
        for (const Index piece : pieces) {
            Task& task = tasks.emplace_back();
            // The widths make each task an equal part of this shard's progress.
            for (const Index node : path_to(piece)) {
                task.add_level({&nodes_[node].step, 1}, task.levels.empty() ? pieces.size() : 1);
            }
        }
        return tasks;
    }

private:
    using Index = std::uint32_t;
    struct Node {
        Index parent;
        Step step;
    };
    struct Leaf {
        std::uint32_t promise;
        Index node;
        bool operator<(const Leaf& other) const {
            return promise != other.promise ? promise < other.promise : node > other.node;
        }
    };

    [[nodiscard]] std::vector<Index> path_to(Index node) const {
        std::vector<Index> path;
        for (; node != 0; node = nodes_[node].parent) path.push_back(node);
        std::ranges::reverse(path);
        return path;
    }

    bool walk_to(Index node) {
        const std::vector<Index> path = path_to(node);
        const auto common = static_cast<std::size_t>(std::ranges::mismatch(path, here_).in1 - path.begin());
        for (; here_.size() > common; here_.pop_back()) state_.undo();
        for (const Index next : std::span(path).subspan(common)) {
            if (!state_.apply(nodes_[next].step)) return false;
            here_.push_back(next);
        }
        return true;
    }

    State state_;
    const std::function<bool()>& expired_;
    std::vector<Node> nodes_{Node{}};
    std::priority_queue<Leaf> leaves_;
    std::vector<Index> solutions_;
    std::vector<Index> here_;
    std::vector<Step> steps_;
};

// Subtrees differ widely in size, so it takes many to even out a shard.
constexpr std::size_t leaves_per_shard = 128;

// Version 1 grows the leaves of all shards, and deals them round, starting each round at a different shard.
bool deal_at_once(Frontier& frontier, Shard shard) {
    if (!frontier.grow(std::min(leaves_per_shard * shard.count, 4 * std::size_t{Shard::max_count}))) return false;
    frontier.keep([&](std::size_t rank) {
        return rank % shard.count == (mix(rank / shard.count) % shard.count + shard.index) % shard.count;
    });
    return true;
}

// Version 2 deals among four groups of shards, and then grows and deals only its own group's leaves, and so on.
bool deal_in_stages(Frontier& frontier, Shard shard) {
    for (std::uint64_t place = shard.index - 1, shards = shard.count; shards > 1;) {
        const std::uint64_t groups = std::min<std::uint64_t>(shards, 4);
        if (!frontier.grow(leaves_per_shard * groups)) return false;
        const std::uint64_t group = ((place + 1) * groups - 1) / shards;
        const std::uint64_t begin = shards * group / groups;
        const std::uint64_t end = shards * (group + 1) / groups;
        // Golden steps spread any run of ranks evenly, so each group gets leaves of each size in proportion to its own.
        frontier.keep([&](std::size_t rank) {
            const std::uint64_t owner = ((mix(shards) + rank * golden_stride) >> 32) * shards >> 32;
            return begin <= owner && owner < end;
        });
        place -= begin;
        shards = end - begin;
    }
    return true;
}

}  // namespace

std::optional<std::vector<Task>> tasks_of_shard(const Root& root, Shard shard, const std::function<bool()>& expired) {
    if (shard.index < 1 || shard.index > shard.count || shard.count > Shard::max_count) {
        throw Error("a shard is I/N with I from 1 to N, and N at most " + std::to_string(Shard::max_count));
    }
    if (shard.version() != 1 && shard.version() != 2) throw Error("the version of a split is 1 or 2");
    if (!root.viable || shard.count == 1) return std::vector<Task>(root.viable ? 1 : 0);
    Frontier frontier(root, expired);
    if (!(shard.version() == 1 ? deal_at_once : deal_in_stages)(frontier, shard)) return std::nullopt;
    return frontier.take_tasks();
}

}  // namespace dlx::detail
