#include "search/shards.hpp"

#include <algorithm>
#include <queue>
#include <string>

#include "common/hash.hpp"

namespace dlx::detail {
namespace {

// Subtrees differ widely in size, so it takes many to even out a shard.
constexpr std::size_t pieces_per_shard = 128;
constexpr std::size_t max_pieces = 4 * std::size_t{Shard::max_count};

// The top of the search tree, grown at the leaf whose parent has the most live options.
class Crown {
public:
    explicit Crown(const Root& root) : state_(root.problem, root.residual, root.chosen, root.tuning) {
        if (state_.viable()) leaves_.push({0, 0});
    }

    void grow(std::size_t wanted) {
        // A narrow tree may never have that many leaves, and must not be searched to its end here.
        for (std::size_t left = 2 * wanted; left > 0 && !leaves_.empty() && leaves_.size() < wanted; --left) {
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
    }

    // Deals the leaves round the shards, the most promising first, starting each round at a different shard.
    std::vector<Task> deal(Shard shard) {
        std::vector<Index> pieces;
        for (; !leaves_.empty(); leaves_.pop()) pieces.push_back(leaves_.top().node);
        pieces.insert(pieces.end(), solutions_.begin(), solutions_.end());
        std::vector<Index> mine;
        for (std::size_t round = 0; round * shard.count < pieces.size(); ++round) {
            const std::size_t at = round * shard.count + (mix(round) % shard.count + shard.index) % shard.count;
            if (at < pieces.size()) mine.push_back(pieces[at]);
        }
        std::vector<Task> tasks;
        for (const Index piece : mine) {
            Task& task = tasks.emplace_back();
            // The widths make each task an equal part of this shard's progress.
            for (const Index node : path_to(piece)) {
                task.add_level({&nodes_[node].step, 1}, task.levels.empty() ? mine.size() : 1);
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
    std::vector<Node> nodes_{Node{}};
    std::priority_queue<Leaf> leaves_;
    std::vector<Index> solutions_;
    std::vector<Index> here_;
    std::vector<Step> steps_;
};

}  // namespace

std::vector<Task> tasks_of_shard(const Root& root, Shard shard) {
    if (shard.index < 1 || shard.index > shard.count || shard.count > Shard::max_count) {
        throw Error("a shard is I/N with I from 1 to N, and N at most " + std::to_string(Shard::max_count));
    }
    if (!root.viable) return {};
    if (shard.count == 1) return {Task{}};
    Crown crown(root);
    crown.grow(std::min(pieces_per_shard * shard.count, max_pieces));
    return crown.deal(shard);
}

}  // namespace dlx::detail
