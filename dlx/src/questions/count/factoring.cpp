#include "questions/count/factoring.hpp"

#include <algorithm>

#include "questions/count/counting.hpp"

namespace dlx::detail {
namespace {

// Looking for parts takes about this many moves for each live option, and may take this share of the effort.
constexpr std::uint64_t effort_per_option = 2;
constexpr std::uint64_t share_denominator = 40;

// Multiplies neighbours, round by round, so that many small counts do not take quadratic time.
Count product(std::vector<Count> counts) {
    for (std::size_t gap = 1; gap < counts.size(); gap *= 2) {
        for (std::size_t at = 0; at + gap < counts.size(); at += 2 * gap) counts[at] *= counts[at + gap];
    }
    return counts.front();
}

}  // namespace

struct Factoring::PartSearch {
    PartSearch(Problem part, const Tuning& tuning)
        : problem(std::move(part)), root(make_root(problem, {}, tuning)), memory(root), search(root, root, &memory) {
        search.begin({});
    }

    Problem problem;
    Root root;
    CountingMemory memory;
    Search<Counting> search;
};

Factoring::Factoring(const Root& root) : root_(root), finder_(root.problem) {}

Factoring::~Factoring() = default;

void Factoring::begin_task() {
    first_node_ = true;
    parts_.clear();
    search_.reset();
}

bool Factoring::start(Tree& tree, float expected) {
    const bool at_root = std::exchange(first_node_, false) && tree.depth() == 0;
    const bool due = at_root || root_.tuning.eager;
    if (!due && fruitless_effort_ * share_denominator > tree.effort()) return false;
    const std::uint64_t effort = effort_per_option * tree.state().live_count();
    if (!due && expected < static_cast<float>(effort * share_denominator)) return false;

    parts_ = finder_.lesser_parts(tree.state().residual());
    if (parts_.empty()) fruitless_effort_ += effort;
    counts_.clear();
    steps_.clear();
    return under_way();
}

std::optional<Count> Factoring::advance(Tree& tree) {
    for (; !parts_.empty(); parts_.pop_back()) {
        if (!count_part(tree, parts_.back())) return std::nullopt;
        if (counts_.back() != 0) continue;
        parts_.clear();
        return 0;
    }
    return product(std::move(counts_));
}

// False if the slice ran out first.
bool Factoring::count_part(Tree& tree, const Residual& part) {
    if (part.items.size() == 1 && part.items.front().exact()) {
        counts_.emplace_back(part.options.size());
        steps_.push_back(Step::take(part.options.front()));
        return true;
    }
    if (!search_) search_ = std::make_unique<PartSearch>(finder_.extract(part), root_.tuning);
    Search<Counting>& search = search_->search;
    const std::uint64_t nodes = search.nodes();
    const std::uint64_t effort = search.tree().effort();
    const bool done = search.advance(tree.slice_left(), never_interrupted);
    tree.charge_nodes(search.nodes() - nodes);
    tree.charge_effort(search.tree().effort() - effort);
    if (!done) return false;

    counts_.push_back(search.question().take_count());
    if (const auto& example = search.question().example()) {
        for (const Option option : *example) steps_.push_back(Step::take(part.options[index(option)]));
        // With multiplicities, options may be left that could join it.
        for (const Option option : part.options) steps_.push_back(Step::drop(option));
    }
    search_.reset();
    return true;
}

void Factoring::commit(Tree& tree) {
    for (const Step step : steps_) {
        if (tree.state().is_live(step.option())) tree.commit(step);
    }
}

}  // namespace dlx::detail
