#include "search/task.hpp"

#include <algorithm>

namespace dlx::detail {
namespace {

// The task's first levels, with their factors and weights.
Task top_of(const Task& task, std::size_t levels, bool with_siblings) {
    Task top;
    top.bound = task.bound;
    for (std::size_t level = 0; level < levels; ++level) {
        const std::span<const Step> branches = with_siblings ? task.branches(level) : task.branches(level).first(1);
        top.add_level(branches, task.levels[level].width);
        if (task.weights.empty()) continue;
        for (const Step& step : branches) top.weights.push_back(task.weight(step));
    }
    for (const Task::Factor& factor : task.factors) {
        if (factor.level < levels) top.factors.push_back(factor);
    }
    return top;
}

void erase_branch(Task& task, std::size_t level, std::size_t branch) {
    const std::ptrdiff_t place = &task.branches(level)[branch] - task.steps.data();
    task.steps.erase(task.steps.begin() + place);
    if (!task.weights.empty()) task.weights.erase(task.weights.begin() + place);
    for (Task::Level& lower : std::span(task.levels).subspan(level)) --lower.end;
}

std::size_t branch_toward(std::span<const Step> branches, std::span<const Option> solution) {
    return std::ranges::find_if(branches, [&](Step step) { return agrees(solution, step); }) - branches.begin();
}

}  // namespace

double Task::fraction(std::size_t depth) const {
    double share = 1;
    double others = 0;
    for (std::size_t level = depth; level < levels.size(); ++level) {
        share /= levels[level].width;
        others += share * static_cast<double>(branches(level).size() - 1);
    }
    return others + share;
}

std::vector<Step> Task::path(std::size_t depth) const {
    std::vector<Step> path;
    for (std::size_t level = 0; level < std::min(depth, levels.size()); ++level) path.push_back(branches(level)[0]);
    return path;
}

bool Task::holds(std::span<const Option> solution) const {
    for (std::size_t level = 0; level < levels.size(); ++level) {
        if (const std::size_t at = branch_toward(branches(level), solution); at > 0) return at < branches(level).size();
    }
    return true;
}

std::optional<Task> Task::without_node(std::size_t depth) const {
    while (depth > 0 && branches(depth - 1).size() == 1) --depth;
    if (depth == 0) return std::nullopt;
    Task rest = top_of(*this, depth, true);
    erase_branch(rest, depth - 1, 0);
    return rest;
}

std::pair<Task, std::optional<Task>> Task::divide_at(std::span<const Option> solution, std::size_t depth) && {
    for (std::size_t level = 0; level < depth; ++level) {
        const std::size_t at = branch_toward(branches(level), solution);
        if (at == 0) continue;
        Task part = top_of(*this, level + 1, false);
        part.steps.back() = branches(level)[at];
        if (!weights.empty()) part.weights.back() = weight(branches(level)[at]);
        erase_branch(*this, level, at);
        return {std::move(part), std::move(*this)};
    }
    return {top_of(*this, depth, false), without_node(depth)};
}

}  // namespace dlx::detail
