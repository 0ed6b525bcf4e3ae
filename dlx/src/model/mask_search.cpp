#include "model/mask_search.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace dlx::modelling {
namespace {

using detail::Step;
using detail::Task;

/// The first guesses shape the whole tree and are made before any dead end, so the search starts afresh a few times.
/// That has been seen to pay only with houses.
constexpr std::array<std::uint64_t, 3> nodes_at_restarts{300, 900, 2700};

}  // namespace

MaskSearch::MaskSearch(const Prepared& model, Receiver receive, std::uint64_t seed)
    : model_(model),
      receive_(std::move(receive)),
      network_(model.record.domains, model.groups, model.conditions),
      is_viable_(network_.start()),
      root_mark_(network_.mark()),
      brancher_(model, network_, seed),
      solution_(model.record.domains.size()) {}

MaskSearch::Branch MaskSearch::branch_of(Step step) const {
    const Var var = model_.var_of(step.option());
    const std::size_t bit = network_.domains()[var].bit_at(index(step.option()) - model_.starts[var]);
    return {{var, static_cast<std::uint32_t>(bit)}, step.takes()};
}

Step MaskSearch::step_of(Branch branch) const {
    const auto [var, bit] = branch.guess;
    const Domain& domain = network_.domains()[var];
    const Option option = model_.option_at(var, domain.is_direct ? domain.rank_of(bit) : bit);
    return branch.takes ? Step::take(option) : Step::drop(option);
}

void MaskSearch::prefer(Option option) { brancher_.prefer(branch_of(Step::take(option)).guess); }

void MaskSearch::begin(const Task& task) {
    abandon();
    network_.undo(root_mark_);
    brancher_.fixed_count = 0;
    may_restart_ = task.levels.empty() && !model_.houses.empty();
    at_new_node_ = is_viable_;
    const std::uint64_t nodes = nodes_;
    for (std::size_t level = 0; level < task.levels.size() && at_new_node_; ++level) {
        for (const Step step : task.branches(level)) branches_.push_back(branch_of(step));
        push_frame(task.branches(level).size(), task.levels[level].width);
        try_next_branch();
    }
    nodes_ = nodes;
    barren_depth_ = frames_.size();
}

void MaskSearch::follow(const Solution& solution) {
    may_restart_ = false;
    for (std::optional<Guess> guess; at_new_node_ && (guess = brancher_.choose());) {
        branch_on(branch_of(Step::take(solution[guess->var])).guess);
        try_next_branch();
    }
    barren_depth_ = frames_.size();
}

void MaskSearch::abandon() {
    may_restart_ = false;
    frames_.clear();
    branches_.clear();
    at_new_node_ = false;
}

bool MaskSearch::advance(std::uint64_t nodes, const std::atomic<bool>& interrupt) {
    for (;; --nodes) {
        restart_if_due();
        if (std::exchange(at_new_node_, false)) {
            const std::optional<Guess> guess = brancher_.choose();
            guess ? branch_on(*guess) : note_solution();
        }
        while (!frames_.empty() && frames_.back().next == frames_.back().end) frames_.pop_back();
        if (frames_.empty()) {
            may_restart_ = false;
            return true;
        }
        branches_.resize(frames_.back().end);
        if (nodes == 0 || interrupt.load(std::memory_order_relaxed)) return false;
        barren_depth_ = barren_depth();
        try_next_branch();
    }
}

void MaskSearch::restart_if_due() {
    if (!may_restart_ || restarts_ == nodes_at_restarts.size() || nodes_ < nodes_at_restarts[restarts_]) return;
    ++restarts_;
    begin({});
}

void MaskSearch::push_frame(std::size_t branches, std::uint32_t width) {
    const auto end = static_cast<std::uint32_t>(branches_.size());
    frames_.push_back({network_.mark(), end - static_cast<std::uint32_t>(branches), end, width, brancher_.fixed_count});
}

void MaskSearch::branch_on(Guess guess) {
    for (const bool takes : {true, false}) branches_.push_back({guess, takes});
    push_frame(2, 2);
}

void MaskSearch::try_next_branch() {
    Frame& frame = frames_.back();
    const auto [guess, takes] = branches_[frame.next++];
    const auto [var, bit] = guess;
    network_.undo(frame.mark);
    brancher_.fixed_count = frame.fixed_count;
    ++nodes_;
    at_new_node_ = (takes ? network_.assign(var, bit) : network_.remove(var, bit)) && network_.settle();
    brancher_.note(guess, takes, !at_new_node_);
}

void MaskSearch::note_solution() {
    may_restart_ = false;
    barren_depth_ = frames_.size() + 1;
    for (Var var = 0; receive_ && var < solution_.size(); ++var) solution_[var] = network_.value(var);
    if (!receive_ || receive_(solution_)) ++solutions_;
}

Task MaskSearch::path_to(std::size_t depth, bool with_untried) const {
    Task task;
    std::vector<Step> steps;
    for (std::size_t level = 0; level < depth; ++level) {
        const Frame& frame = frames_[level];
        const std::uint32_t first = at_new_node_ || level + 1 < frames_.size() ? frame.next - 1 : frame.next;
        steps.clear();
        for (std::uint32_t at = first; at < (with_untried ? frame.end : first + 1); ++at)
            steps.push_back(step_of(branches_[at]));
        task.add_level(steps, frame.width);
    }
    return task;
}

Task MaskSearch::snapshot() const { return path_to(frames_.size(), true); }

// Half of a node's open branches, counting the one that is being searched.
std::uint32_t MaskSearch::branches_to_give(std::size_t level) const {
    return (frames_[level].end - frames_[level].next + (at_new_node_ || level + 1 < frames_.size() ? 1 : 0)) / 2;
}

std::uint32_t MaskSearch::spare() const {
    for (std::size_t level = 0; level < frames_.size(); ++level) {
        if (branches_to_give(level) > 0) return 1 + solution_.size() - frames_[level].fixed_count;
    }
    return 0;
}

// Gives from the node nearest the root, where the subtrees are largest.
Task MaskSearch::split() {
    may_restart_ = false;
    std::size_t level = 0;
    while (branches_to_give(level) == 0) ++level;
    Frame& frame = frames_[level];
    std::vector<Step> given;
    for (std::uint32_t at = frame.end - branches_to_give(level); at < frame.end; ++at)
        given.push_back(step_of(branches_[at]));
    frame.end -= given.size();
    Task task = path_to(level, false);
    task.add_level(given, frame.width);
    barren_depth_ = std::max(barren_depth_, level + 1);
    return task;
}

}  // namespace dlx::modelling
