#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "dlx/count.hpp"
#include "engine/step.hpp"

namespace dlx::detail {

/// Whether a solution, in ascending order, lies below the step.
inline bool agrees(std::span<const Option> solution, Step step) {
    return std::ranges::binary_search(solution, step.option()) == step.takes();
}

/// A part of the search tree, named by options alone, so that it means the same to every engine and thread.
///
/// Following the first step of each level leads to a node. The task is everything below that node, and everything
/// below each level's other steps. With no levels it is the whole tree.
///
/// Invariant: a task means the same on every engine. It is the set of solutions that agree with its steps, whatever was
/// simplified or forced where it was written, and wherever it is read. So a step may already have happened, or be
/// impossible, or drop an option that the reader would never drop.
struct Task {
    struct Level {
        std::uint32_t end;    // Of its steps, which begin where those of the level above end.
        std::uint32_t width;  // The branches that the node had at first.
    };
    /// Each solution found at or below a level stands for this many, as independent parts were counted apart.
    struct Factor {
        std::uint32_t level;
        Count value;
    };

    std::vector<Step> steps;
    std::vector<Level> levels;
    std::vector<Factor> factors;  // By ascending level.
    /// By step, unless all are 1: each solution below it stands for this many, as symmetric branches were left out.
    std::vector<std::uint32_t> weights;
    /// For branch and bound: none of its solutions of interest costs less. Checkpoints leave it out.
    Cost bound = std::numeric_limits<Cost>::min();

    void add_level(std::span<const Step> branches, std::size_t width) {
        for (const Step step : branches) steps.push_back(step);
        levels.push_back({static_cast<std::uint32_t>(steps.size()), static_cast<std::uint32_t>(width)});
    }

    [[nodiscard]] std::span<const Step> branches(std::size_t level) const {
        return {steps.data() + (level == 0 ? 0 : levels[level - 1].end), steps.data() + levels[level].end};
    }

    /// Of a step that lies in `steps`.
    [[nodiscard]] std::uint32_t weight(const Step& step) const {
        return weights.empty() ? 1 : weights[&step - steps.data()];
    }

    /// Its part of the subtree at this depth of its path, if the branches of each node are of equal size.
    [[nodiscard]] double fraction(std::size_t depth = 0) const;
    /// The first steps of so many levels.
    [[nodiscard]] std::vector<Step> path(std::size_t depth) const;
    /// Solutions are in ascending order.
    [[nodiscard]] bool holds(std::span<const Option> solution) const;
    /// What is left, if anything, without the node at this depth of its path.
    [[nodiscard]] std::optional<Task> without_node(std::size_t depth) const;
    /// The whole subtree that holds one of its solutions, and the rest. That subtree is where the solution leaves the
    /// path, or else at `depth`.
    std::pair<Task, std::optional<Task>> divide_at(std::span<const Option> solution, std::size_t depth) &&;
};

}  // namespace dlx::detail
