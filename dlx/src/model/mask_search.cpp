#include "model/mask_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace dlx::modelling {
namespace {

using detail::Step;
using detail::Task;

/// What a dead end adds to the weight of the variable that was guessed, and to those of the constraint that failed
/// together.
constexpr float blame_for_guess = 0.7F;
constexpr float blame_for_constraint = 3;
/// A tight constraint starts as if it had failed a few times.
constexpr float first_blame = 20;
/// Of the blame, from one dead end to the next.
constexpr float blame_growth = 1 + 1 / 3000.0F;
constexpr float highest_blame = 1e10F;
/// So that a node of a huge model takes no longer than one of a large model.
constexpr std::size_t most_variables_compared = 4096;

/// A variable's weight is multiplied by its number of values to the power of -1.4, or by 0 if it is fixed.
struct Urgency {
    Urgency() {
        for (std::size_t size = 2; size < by_size.size(); ++size)
            by_size[size] = std::pow(static_cast<float>(size), -1.4F);
        for (std::size_t bits = 0; bits < by_bits.size(); ++bits) by_bits[bits] = by_size[std::popcount(bits)];
    }

    std::array<float, 2 * word_size> by_size{};
    std::array<float, 1024> by_bits{};
};

}  // namespace

MaskSearch::MaskSearch(const Prepared& model, Receiver receive, std::uint64_t seed)
    : model_(model),
      receive_(std::move(receive)),
      random_(seed == 0 ? std::nullopt : std::optional(Random(seed))),
      network_(model.record.domains, model.groups, model.conditions),
      is_viable_(network_.start()),
      root_mark_(network_.mark()),
      solution_(model.record.domains.size()),
      order_(solution_.size()),
      weights_(solution_.size(), 1),
      preferred_(solution_.size(), no_bit) {
    std::iota(order_.begin(), order_.end(), 0);
    for (const auto& propagator : network_.propagators()) {
        if (propagator->is_tight) blame(propagator->scope, first_blame);
    }
    for (const Var option : model.record.option_vars) preferred_[option] = 1;
    counters_ = {order_.size(), [&](auto add) {
                     for (const auto& propagator : network_.propagators()) {
                         if (!propagator->counts_supports) continue;
                         for (const Var var : propagator->scope) add(var, propagator.get());
                     }
                 }};
}

MaskSearch::Branch MaskSearch::branch_of(Step step) const {
    const Var var = model_.var_of(step.option());
    const std::size_t bit = network_.domains()[var].bit_at(index(step.option()) - model_.starts[var]);
    return {var, static_cast<std::uint32_t>(bit), step.takes()};
}

Step MaskSearch::step_of(Branch branch) const {
    const Domain& domain = network_.domains()[branch.var];
    const Option option = model_.option_at(branch.var, domain.is_direct ? domain.rank_of(branch.bit) : branch.bit);
    return branch.takes ? Step::take(option) : Step::drop(option);
}

void MaskSearch::prefer(Option option) {
    const Branch branch = branch_of(Step::take(option));
    preferred_[branch.var] = branch.bit;
}

void MaskSearch::begin(const Task& task) {
    abandon();
    network_.undo(root_mark_);
    fixed_count_ = 0;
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
    for (Var var = no_var; at_new_node_ && (var = choose_variable()) != no_var;) {
        branch_on(var, branch_of(Step::take(solution[var])).bit);
        try_next_branch();
    }
    barren_depth_ = frames_.size();
}

void MaskSearch::abandon() {
    frames_.clear();
    branches_.clear();
    at_new_node_ = false;
}

bool MaskSearch::advance(std::uint64_t nodes, const std::atomic<bool>& interrupt) {
    for (;; --nodes) {
        if (std::exchange(at_new_node_, false)) {
            const Var var = choose_variable();
            var == no_var ? note_solution() : branch_on(var, choose_bit(var));
        }
        while (!frames_.empty() && frames_.back().next == frames_.back().end) frames_.pop_back();
        if (frames_.empty()) return true;
        branches_.resize(frames_.back().end);
        if (nodes == 0 || interrupt.load(std::memory_order_relaxed)) return false;
        barren_depth_ = barren_depth();
        try_next_branch();
    }
}

void MaskSearch::push_frame(std::size_t branches, std::uint32_t width) {
    const auto end = static_cast<std::uint32_t>(branches_.size());
    frames_.push_back({network_.mark(), end - static_cast<std::uint32_t>(branches), end, width, fixed_count_});
}

void MaskSearch::branch_on(Var var, std::size_t bit) {
    for (const bool takes : {true, false}) branches_.push_back({var, static_cast<std::uint32_t>(bit), takes});
    push_frame(2, 2);
}

void MaskSearch::try_next_branch() {
    Frame& frame = frames_.back();
    const auto [var, bit, takes] = branches_[frame.next++];
    network_.undo(frame.mark);
    fixed_count_ = frame.fixed_count;
    ++nodes_;
    at_new_node_ = (takes ? network_.assign(var, bit) : network_.remove(var, bit)) && network_.settle();
    if (at_new_node_) return;
    weights_[var] += blame_for_guess * increment_;
    blame(network_.culprits(), blame_for_constraint * increment_);
    if ((increment_ *= blame_growth) < highest_blame) return;
    for (float& weight : weights_) weight = (weight + 1) / highest_blame;
    increment_ /= highest_blame;
}

void MaskSearch::note_solution() {
    barren_depth_ = frames_.size() + 1;
    for (Var var = 0; receive_ && var < solution_.size(); ++var) solution_[var] = network_.value(var);
    if (!receive_ || receive_(solution_)) ++solutions_;
}

void MaskSearch::blame(std::span<const Var> vars, float amount) {
    for (const Var var : vars) weights_[var] += amount / static_cast<float>(vars.size());
}

// It also moves the fixed variables that it meets to the front, where the nodes below need not look.
Var MaskSearch::choose_variable() {
    static const Urgency urgency;
    // Floats that are not negative compare as their bits do, and the variable rides below them.
    Word best = 0;
    std::uint32_t fixed = fixed_count_, at = fixed;
    for (; at < order_.size() && at - fixed < most_variables_compared; ++at) {
        const Var var = order_[at];
        const Word bits = network_.bits(var);
        const float factor = bits < urgency.by_bits.size() && !network_.is_wide(var)
                                 ? urgency.by_bits[bits]
                                 : urgency.by_size[std::min(network_.size(var), urgency.by_size.size() - 1)];
        best = std::max(best, Word{std::bit_cast<std::uint32_t>(weights_[var] * factor)} << 32 | ~var);
        const bool is_fixed = is_single(bits);
        std::swap(order_[at], order_[is_fixed ? fixed : at]);
        fixed += is_fixed ? 1 : 0;
    }
    network_.ticks += 30 + 2 * (at - fixed_count_);
    fixed_count_ = fixed;
    return fixed == order_.size() ? no_var : ~static_cast<Var>(best);
}

std::size_t MaskSearch::choose_bit(Var var) {
    if (preferred_[var] != no_bit && network_.has(var, preferred_[var])) return preferred_[var];
    if (!counters_[var].empty() && !network_.is_wide(var)) return best_supported_bit(var);
    // Of 0 and 1, it is mostly 1 that says something is there, and so rules out more.
    if (!random_) return network_.domains()[var].mask == (only(0) | only(1)) ? 1 : network_.first_bit(var);
    std::size_t chosen = 0, left = random_->below(network_.size(var));
    for_each_bit(network_.words(var), [&](std::size_t bit) { chosen = left-- == 0 ? bit : chosen; });
    return chosen;
}

// Solutions are densest where large tables have most rows left.
std::size_t MaskSearch::best_supported_bit(Var var) {
    constexpr std::uint32_t noise = 16;
    std::array<double, word_size> scores{};
    for_each_bit(network_.words(var), [&](std::size_t bit) { scores[bit] = random_ ? 1 + random_->below(noise) : 1; });
    for (const Propagator* const counter : counters_[var]) counter->weigh(network_, var, scores);
    return std::ranges::max_element(scores) - scores.begin();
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
        if (branches_to_give(level) > 0) return 1 + order_.size() - frames_[level].fixed_count;
    }
    return 0;
}

// Gives from the node nearest the root, where the subtrees are largest.
Task MaskSearch::split() {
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
