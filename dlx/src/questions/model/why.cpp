#include <algorithm>
#include <utility>

#include "questions/model/model_job.hpp"

namespace dlx {
namespace {

std::string conflict_in_words(const Model& model, const ConflictResult& result) {
    for (std::uint32_t var = 0; var < model.variable_count(); ++var) {
        if (model.values(Variable{var}).empty())
            return "The variable " + model.name(Variable{var}) + " has no value.\n";
    }
    std::string text = result.conflict.size() == 1
                           ? "This constraint cannot hold:\n"
                           : "These " + std::to_string(result.conflict.size()) + " constraints cannot all hold:\n";
    for (const Constraint constraint : result.conflict) text += "  " + model.name(constraint) + '\n';
    return result.minimal ? text : text + "Some of them may not be needed, as a limit ended the search.\n";
}

}  // namespace

ConflictResult why(const Model& model, const Settings& settings) {
    detail::check_whole_search(settings);
    Settings silent = settings;
    silent.on_progress = nullptr;
    const Budget budget(silent);
    const auto solve = [&](const std::vector<modelling::SharedCondition>& conditions) {
        AssignmentResult found = first(modelling::Prepared(model.record(), conditions), budget.limit(silent));
        budget.charge(found.statistics);
        return found;
    };
    std::vector<modelling::SharedCondition> kept = model.record().conditions();
    AssignmentResult whole = solve(kept);
    ConflictResult result{whole.status, std::move(whole.solution), {}, false, {}, budget.statistics()};
    if (result.status != Status::no_solution) return result;

    std::vector<Constraint>& conflict = result.conflict;
    for (std::uint32_t number = 0; number < kept.size(); ++number) {
        if (kept[number]) conflict.push_back(Constraint{number});
    }
    // It tries to do without runs of them, which halve in length, so that a small conflict takes few searches.
    Status status = Status::no_solution;
    for (std::ptrdiff_t length = std::ssize(conflict); length > 0; length /= 2) {
        for (auto run = conflict.begin(); run != conflict.end() && status != Status::stopped;) {
            const auto end = run + std::min(length, conflict.end() - run);
            std::vector<modelling::SharedCondition> fewer = kept;
            for (const Constraint constraint : std::span(run, end)) fewer[index(constraint)] = nullptr;
            status = solve(fewer).status;
            if (status == Status::no_solution) kept = std::move(fewer);
            run = status == Status::no_solution ? conflict.erase(run, end) : end;
        }
    }
    result.minimal = status != Status::stopped;
    result.explanation = conflict_in_words(model, result);
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx
