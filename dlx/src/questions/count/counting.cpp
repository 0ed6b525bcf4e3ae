#include "questions/count/counting.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

#include "questions/count/factoring.hpp"

namespace dlx::detail {
namespace {

// A lookup and a store take about as long as this many moves.
constexpr float lookup_effort = 6;
// Assuming these odds at least spends up to 4% of the effort on finding out whether remembering pays.
constexpr float least_odds = 0.04F;
// From these odds up, an orderly sweep gains more by remembering than look-ahead or weights would.
constexpr float good_odds = 0.15F;
constexpr std::uint32_t lookups_per_review = 128;
// With this many branches a node's moves are dear, and its children are best looked up before they are made.
constexpr std::size_t wide = 8;

// Whether the live options are just those that the covered items and the path's drops leave, as an additive key says.
[[maybe_unused]] bool follows_from_path(Tree& tree) {
    const Root& root = tree.root();
    constexpr std::size_t too_slow = 600;
    if (root.problem.option_count() > too_slow) return true;
    std::vector<bool> covered(root.problem.item_count());
    for (const Option option : tree.state().chosen().subspan(root.chosen.size())) {
        for (const Use use : root.problem.uses(option)) covered[index(use.item)] = true;
    }
    std::vector<bool> dropped(root.problem.option_count());
    for (std::size_t level = 0; level < tree.depth(); ++level) dropped[index(tree.step_at(level).option())] = true;
    return std::ranges::all_of(root.residual.options, [&](Option option) {
        const bool clashes =
            std::ranges::any_of(root.problem.uses(option), [&](Use use) { return covered[index(use.item)]; });
        return tree.state().is_live(option) == (!clashes && !dropped[index(option)]);
    });
}

}  // namespace

Counting::Counting(const Root& root, CountingMemory* memory)
    : memory_(memory), eager_(root.tuning.eager), threshold_(0), odds_of_hit_(1) {
    if (memory == nullptr) threshold_ = std::numeric_limits<float>::infinity();
    if (memory != nullptr) factoring_ = std::make_unique<Factoring>(root);
    if (memory != nullptr) isomorphs_.emplace(root, memory->survey);
}

Counting::~Counting() = default;

void Counting::begin(Tree& /*tree*/) {
    if (factoring_) factoring_->begin_task();
    if (isomorphs_) isomorphs_->begin_task();
}

Verdict Counting::enter_large(Tree& tree, float expected) {
    if (memory_ == nullptr) return Verdict::branch;
    tree.chooser().allow_scattering(odds_of_hit_ < good_odds || eager_);
    if (!factoring_->under_way() && !isomorphs_->under_way()) {
        if (recall(tree, expected)) return Verdict::close;
        factoring_->start(tree, expected);
    }
    return factoring_->under_way() ? use_parts(tree) : use_symmetry(tree, expected);
}

Verdict Counting::use_symmetry(Tree& tree, float expected) {
    if (!isomorphs_->examine(tree, expected)) return Verdict::again;
    if (const std::optional<Count>& count = isomorphs_->count()) {
        ++remembered_;
        add_remembered(tree, *count);
        return Verdict::close;
    }
    if (!isomorphs_->forms().empty()) {
        forms_.push_back(isomorphs_->forms());
        open_subtotal(tree, Subtotal::remembering_form);
    }
    std::vector<Weight> weights = isomorphs_->branch(tree, expected, odds_of_hit_ >= good_odds);
    if (!weights.empty()) set_weights(tree, {tree.depth(), std::move(weights)});
    return Verdict::branch;
}

Verdict Counting::use_parts(Tree& tree) {
    const std::optional<Count> factor = factoring_->advance(tree);
    if (!factor) return Verdict::again;
    if (*factor == 0) return Verdict::close;
    multiply(tree, *factor);
    factoring_->commit(tree);
    return Verdict::branch;
}

Key Counting::key_of(Tree& tree) const {
    if (!memory_->keys.additive()) return memory_->keys.of(tree.state().residual());
    assert(follows_from_path(tree));
    return key_of_path(tree);
}

// Goes on from the latest subtotal's key, so that a deep node costs no more than a shallow one.
Key Counting::key_of_path(Tree& tree) const {
    const Subtotal* const above = subtotals_.empty() ? nullptr : &subtotals_.back();
    Key key = above ? above->key : Keys::origin;
    key += memory_->keys.of(tree.state().chosen().subspan(above ? above->chosen : 0));
    for (std::size_t level = above ? above->depth : 0; level < tree.depth(); ++level) {
        if (const Step step = tree.step_at(level); !step.takes()) key += Keys::of_drop(step.option());
    }
    return key;
}

// Adds the current node's count if it is remembered. If not, and it may be worth it, arranges to remember it.
bool Counting::recall(Tree& tree, float expected) {
    const Keys& keys = memory_->keys;
    const float effort = lookup_effort + (keys.additive() ? 0 : static_cast<float>(tree.state().live_count()) / 6);
    if (expected > 0 && expected * odds_of_hit_ < effort && !eager_) return false;
    tree.charge_effort(static_cast<std::uint64_t>(effort));
    const Key key = key_of(tree);
    const std::optional<Count> count = memory_->memo.find(key);
    note_lookup(count.has_value());
    if (count) {
        add_remembered(tree, *count);
    } else {
        open_subtotal(tree, Subtotal::remembering, key, std::nullopt);
    }
    return count.has_value();
}

bool Counting::recall_child(Tree& tree, Step step) {
    if (tree.parent_width() < wide && !eager_) return false;
    // The path already ends in this step, but its option is not yet chosen.
    const Key key = key_of_path(tree) + (step.takes() ? memory_->keys.of(step.option()) : Key{});
    const std::optional<Count> count = memory_->memo.find(key);
    if (!count) return false;
    note_lookup(true);
    add_remembered(tree, *count);
    return true;
}

void Counting::add_remembered(Tree& tree, const Count& count) {
    if (count != 0) tree.note_solution();
    sum_ += count;
}

void Counting::note_lookup(bool hit) {
    remembered_ += hit ? 1 : 0;
    recent_hits_ += hit ? 1 : 0;
    if (++recent_lookups_ < (eager_ ? 2 : lookups_per_review)) return;
    const std::uint32_t misses = recent_lookups_ - recent_hits_;
    const float odds = static_cast<float>(recent_hits_) / static_cast<float>(misses + 1);
    odds_of_hit_ = std::max(least_odds, 0.9F * odds_of_hit_ + 0.1F * std::min(odds, 4.0F));
    threshold_ = eager_ ? 0 : lookup_effort / odds_of_hit_;
    recalls_children_ = memory_->keys.additive() && (odds_of_hit_ > 1 || eager_);
    memory_->memo.note_stores(misses, odds_of_hit_ > least_odds);
    recent_lookups_ = recent_hits_ = 0;
}

void Counting::open_subtotal(Tree& tree, Subtotal::Purpose purpose, std::optional<Count> factor) {
    const bool has_key = memory_ != nullptr && memory_->keys.additive();
    open_subtotal(tree, purpose, has_key ? key_of_path(tree) : Key{}, std::move(factor));
}

void Counting::open_subtotal(Tree& tree, Subtotal::Purpose purpose, Key key, std::optional<Count> factor) {
    subtotals_.push_back({purpose, tree.depth(), tree.state().chosen().size(), key, std::move(factor),
                          std::exchange(sum_, 0), tree.effort()});
}

void Counting::close_subtotal(Tree& tree) {
    const Subtotal& subtotal = subtotals_.back();
    const bool is_whole = !tree.is_shared(subtotal.depth);
    switch (subtotal.purpose) {
        case Subtotal::remembering:
            if (is_whole) memory_->memo.store(subtotal.key, sum_, tree.effort() - subtotal.effort_before);
            break;
        case Subtotal::remembering_form:
            if (is_whole) isomorphs_->remember(forms_.back(), sum_, tree.effort() - subtotal.effort_before);
            forms_.pop_back();
            break;
        case Subtotal::weighing_branches:
            weighted_.pop_back();
            weighted_depth_ = weighted_.empty() ? 0 : weighted_.back().depth + 1;
            break;
        case Subtotal::multiplying:
        case Subtotal::weighing:
            sum_ *= *subtotal.factor;
    }
    sum_ += subtotal.sum_outside;
    subtotals_.pop_back();
}

void Counting::multiply(Tree& tree, const Count& factor) { open_subtotal(tree, Subtotal::multiplying, factor); }

std::uint32_t Counting::Weighted::weight(Step step) const {
    const auto found = std::ranges::find(weights, step.option(), &Weight::option);
    return found == weights.end() ? 1 : found->branches;
}

void Counting::set_weights(Tree& tree, Weighted node) {
    open_subtotal(tree, Subtotal::weighing_branches);
    weighted_depth_ = node.depth + 1;
    weighted_.push_back(std::move(node));
}

void Counting::weigh_branch(Tree& tree, Step step) {
    leave(tree);  // The branch before may have been a dead end, which is never left.
    open_subtotal(tree, Subtotal::weighing, weighted_.back().weight(step));
}

void Counting::read_weights(Tree& tree, const Task& task, std::size_t level) {
    Weighted node{tree.depth(), {}};
    for (const Step& step : task.branches(level)) {
        if (task.weight(step) != 1) node.weights.push_back({step.option(), task.weight(step)});
    }
    set_weights(tree, std::move(node));
}

void Counting::annotate(Task& task) const {
    for (const Subtotal& subtotal : subtotals_) {
        if (subtotal.purpose != Subtotal::multiplying || subtotal.depth >= task.levels.size()) continue;
        task.factors.push_back({static_cast<std::uint32_t>(subtotal.depth), *subtotal.factor});
    }
    for (const Weighted& node : weighted_) {
        if (node.depth >= task.levels.size() || node.weights.empty()) continue;
        task.weights.resize(task.steps.size(), 1);
        for (const Step& step : task.branches(node.depth)) task.weights[&step - task.steps.data()] = node.weight(step);
    }
}

Tally Counting::tally() const {
    Count total = sum_;
    for (auto subtotal = subtotals_.rbegin(); subtotal != subtotals_.rend(); ++subtotal) {
        total = total * subtotal->factor.value_or(1) + subtotal->sum_outside;
    }
    return {total, 0, remembered_};
}

}  // namespace dlx::detail
