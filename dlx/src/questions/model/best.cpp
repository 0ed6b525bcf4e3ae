// The best solutions of a model: a listing under a ceiling that falls, and then, for a model that is a plain integer
// program, the branch and bound of its exact-cover problem.

#include <algorithm>
#include <atomic>
#include <utility>

#include "model/constraints/constraints.hpp"
#include "model/techniques.hpp"
#include "questions/model/model_job.hpp"

namespace dlx {
namespace modelling {
namespace {

/// Linear bounds see little through colours.
bool has_colours(const Problem& problem) {
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        if (std::ranges::any_of(problem.uses(Option{option}), [](Use use) { return use.colour != Colour::none; }))
            return true;
    }
    return false;
}

/// Costs are multiplied by `sign_` here, so that the least is always best.
class Optimiser {
public:
    Optimiser(const Model& model, const ModelGoal& goal, const Settings& settings)
        : model_(model), goal_(goal), settings_(settings), budget_(settings), sign_(goal.maximize ? -1 : 1) {
        if (goal.better_than)
            ceiling_ = sign_ * std::clamp(*goal.better_than, -max_total_cost - 1, max_total_cost + 1) - 1;
        for (Var var = 0; var < model.record().costs.size(); ++var) {
            Term term{var, model.record().costs[var]};
            if (term.amounts.empty()) continue;
            for (Value& amount : term.amounts) amount *= sign_;
            floor_ += std::ranges::min(term.amounts);
            terms_.push_back(std::move(term));
        }
    }

    BestAssignments run() {
        constexpr std::uint64_t nodes_before_bounds = 30'000;
        bool is_complete = descend(nodes_before_bounds);
        if (!is_complete && !budget_.is_spent()) {
            const Prepared plain(model_.record());
            const auto problem = settings_.engine == Engine::automatic ? affordable_problem(plain) : std::nullopt;
            is_complete =
                problem && !has_colours(*problem) ? branch_and_bound(plain, *problem) : descend(unlimited_work);
        }
        if (!kept_.empty()) floor_ = is_complete ? sign_ * kept_[0].cost : std::min(floor_, sign_ * kept_[0].cost);
        const Status ending = kept_.empty() ? Status::no_solution : Status::solved;
        return {is_complete ? ending : Status::stopped, std::move(kept_), sign_ * floor_, budget_.statistics()};
    }

private:
    void offer(Assignment values) {
        const Cost cost = model_.cost(values);
        if (sign_ * cost > ceiling_ || std::ranges::count(kept_, values, &CostedAssignment::values) > 0) return;
        const auto place =
            std::ranges::find_if(kept_, [&](const auto& other) { return sign_ * other.cost > sign_ * cost; });
        const bool is_best = place == kept_.begin();
        kept_.insert(place, {cost, std::move(values)});
        if (kept_.size() > goal_.top) kept_.pop_back();
        if (kept_.size() == goal_.top) ceiling_ = sign_ * kept_.back().cost - 1;
        if (is_best && goal_.on_improvement) goal_.on_improvement(kept_.front());
    }

    bool descend(std::uint64_t nodes) {
        const Record& record = model_.record();
        std::vector<SharedCondition> conditions = record.conditions();
        conditions.push_back(objective(terms_, ceiling_, record.domains));
        const Prepared bounded(record, conditions);
        const Settings limited = budget_.limit(settings_, nodes);
        ModelJob asking(bounded, limited);
        const AssignmentVisitor take = [&](Values values) { return offer({values.begin(), values.end()}), Next::more; };
        detail::Plan plan = asking.listing(take);
        plan.search = [&, make = std::move(plan.search)] {
            std::unique_ptr<detail::Worker> search = make();
            for (const auto& [var, amounts] : terms_) {
                static_cast<MaskSearch&>(*search).prefer(
                    bounded.option_at(var, std::ranges::min_element(amounts) - amounts.begin()));
            }
            return search;
        };
        const CountResult result = asking.run(std::move(plan));
        budget_.charge(result.statistics);
        return result.status != Status::stopped;
    }

    bool branch_and_bound(const Prepared& plain, const Problem& problem) {
        Goal goal{.maximize = goal_.maximize, .top = goal_.top};
        if (ceiling_ < Total::any) goal.better_than = sign_ * (ceiling_ + 1);
        goal.on_improvement = [&](const CostedSolution& found) { offer(plain.decode(found.options)); };
        const BestResult result = best(problem, goal, budget_.limit(settings_));
        budget_.charge(result.statistics);
        for (const CostedSolution& found : result.solutions) offer(plain.decode(found.options));
        if (result.status == Status::stopped)
            floor_ = std::max(floor_, sign_ * std::clamp(result.bound, -max_total_cost, max_total_cost));
        return result.status != Status::stopped;
    }

    const Model& model_;
    const ModelGoal& goal_;
    const Settings& settings_;
    Budget budget_;
    Cost sign_;
    std::vector<Term> terms_;
    std::atomic<Value> ceiling_ = Total::any;
    Cost floor_ = 0;
    std::vector<CostedAssignment> kept_;
};

}  // namespace
}  // namespace modelling

BestAssignments best(const Model& model, const ModelGoal& goal, const Settings& settings) {
    modelling::check_settings(settings);
    detail::check_whole_search(settings);
    if (goal.top == 0) throw Error("at least one solution must be wanted");
    return modelling::Optimiser(model, goal, settings).run();
}

}  // namespace dlx
