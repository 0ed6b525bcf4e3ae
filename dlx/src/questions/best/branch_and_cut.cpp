#include "questions/best/branch_and_cut.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "questions/best/plunger.hpp"
#include "symmetry/orbital_branching.hpp"
#include "techniques/relaxation/cutting_planes.hpp"

namespace dlx::detail {
namespace {

Ticks formulating_ticks(const Root& root) {
    constexpr Ticks per_use = 200;
    Ticks ticks = 0;
    for (const Option option : root.residual.options) {
        const auto is_secondary = [&](Use use) { return !root.problem.is_primary(use.item); };
        ticks += root.problem.uses(option).size() *
                 (per_use + static_cast<Ticks>(std::ranges::count_if(root.problem.uses(option), is_secondary)));
    }
    return ticks;
}

struct CutTree {
    CutTree(MemoryPool& memory, const std::atomic<bool>& yields) : open(memory), should_yield(yields) {}

    /// Only the first copy writes these, and only until it is ready.
    std::optional<Root> start;
    CutRoot root;
    std::atomic<bool> is_ready = false;
    OpenNodes open;
    const std::atomic<bool>& should_yield;
};

class BranchAndCut final : public Technique {
public:
    BranchAndCut(const SharedState& shared, std::shared_ptr<CutTree> tree, bool is_first)
        : shared_(shared), tree_(std::move(tree)), is_first_(is_first) {}

    Outcome advance(Ticks ticks) override {
        if (!tree_->is_ready && !is_first_) return {};
        const Ticks spent = tree_->is_ready ? search(ticks) : cutter_ ? cut(ticks) : set_up();
        return {.spent = spent, .is_promising = is_promising()};
    }

private:
    [[nodiscard]] bool is_promising() const {
        // A first solution takes some iterations for each row, and each of those reads much of the matrix.
        constexpr double most_work = 2e9, entries_per_row = 20;
        const lp::Program& program = tree_->root.formulation.program;
        const auto rows = static_cast<double>(program.rows.size());
        const double work = rows * (entries_per_row * rows + static_cast<double>(program.columns.entry_count()));
        // Presolve folds the helper options of weighted rows, which the search has to drag along.
        constexpr std::size_t most_options_per_column = 4;
        const bool is_far_smaller =
            tree_->start->residual.options.size() > most_options_per_column * program.column_count();
        return (is_far_smaller || !tree_->should_yield) && work < most_work;
    }

    /// By the least bound of the open nodes. Those that were closed had no solution within the cutoff.
    void raise_floor(std::optional<Cost> bound) const {
        const Cost beyond = shared_.incumbents.cutoff() + 1;
        shared_.raise_floor(bound ? std::min(tree_->root.offset + *bound, beyond) : beyond);
    }

    Ticks set_up() {
        CutRoot& root = tree_->root;
        Root& whole = tree_->start.emplace(shared_.job.root());
        if (shared_.incumbents.wanted() == 1 && whole.may_shortcut())
            drop_symmetric_branches(whole, shared_.job.budget());
        root.formulation = lp::formulate(whole.problem, shared_.objective, whole.residual);
        lp::presolve(root.formulation);
        const lp::Program& program = root.formulation.program;
        root.offset = root.formulation.offset + shared_.objective.cost(whole.chosen);
        for (std::size_t column = 0; column < program.column_count(); ++column)
            root.dearest += std::max<Cost>(program.costs[column], 0) * program.bounds[column].high;
        cutter_.emplace(root.formulation);
        return formulating_ticks(whole);
    }

    Ticks cut(Ticks ticks) {
        CutRoot& root = tree_->root;
        const Ticks start = cutter_->work();
        const Cost cutoff = root.cutoff(shared_.incumbents);
        const bool has_ended = cutter_->advance(ticks, cutoff);
        const Ticks spent = cutter_->work() - start;
        root.dual = cutter_->dual();
        raise_floor(root.dual.exceeds(cutoff) ? std::nullopt : std::optional(root.dual.whole_bound()));
        if (!has_ended) return spent;
        root.rows_before_cuts = cutter_->first_rows();
        root.first_work = cutter_->first_work();
        root.reduced_costs = cutter_->reduced_costs();
        tree_->open.add(
            {.basis = std::make_shared<const lp::Basis>(cutter_->basis()), .bound = root.dual.whole_bound()});
        cutter_.reset();
        tree_->is_ready = true;
        return spent;
    }

    Ticks search(Ticks ticks) {
        if (!plunger_) plunger_.emplace(shared_, *tree_->start, tree_->root);
        const Ticks start = plunger_->work();
        for (bool has_node = true; has_node && plunger_->work() - start < ticks;) {
            if (shared_.job.finished() || shared_.job.expired()) break;
            has_node = plunger_->step(tree_->open, ticks);
            raise_floor(tree_->open.bound());
        }
        // A copy that finds no node waits a turn for one.
        return std::max(plunger_->work() - start, ticks);
    }

    SharedState shared_;
    std::shared_ptr<CutTree> tree_;
    bool is_first_;
    std::optional<lp::CuttingPlanes> cutter_;
    std::optional<Plunger> plunger_;
};

}  // namespace

std::vector<TechniqueKind> branch_and_cut(const SharedState& shared, Ticks start,
                                          const std::atomic<bool>& should_yield) {
    // The set-up cannot be interrupted.
    constexpr Ticks longest_set_up = 300'000'000;
    constexpr double share = 12, least_share = 0.1;
    const Root& root = shared.job.root();
    const Ticks set_up = formulating_ticks(root);
    if (!shared.may_ignore_tasks() || set_up > longest_set_up) return {};
    const double copies = shared.job.threads();
    const Quota quota =
        root.tuning.eager
            ? Quota{}
            : Quota{.share = share / copies, .least_share = least_share / copies, .start = start + 2 * set_up};
    const auto tree = std::make_shared<CutTree>(*root.tuning.memory, should_yield);
    std::vector<TechniqueKind> kinds;
    for (unsigned copy = 0; copy < shared.job.threads(); ++copy) {
        const auto make = [&shared, tree, copy](std::uint64_t /*seed*/) {
            return std::make_unique<BranchAndCut>(shared, tree, copy == 0);
        };
        kinds.push_back({make, quota});
    }
    return kinds;
}

}  // namespace dlx::detail
