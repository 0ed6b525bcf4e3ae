#pragma once

#include <mutex>
#include <string>

#include "model/mask_search.hpp"
#include "schedule/scheduled_search.hpp"

namespace dlx::modelling {

/// Throws `Error` for the settings that speak of a problem's options.
void check_settings(const Settings& settings);

/// A job on a model's skeleton, whose search is the mask search. The model and the settings must outlive it.
class ModelJob {
public:
    /// `question` is as for a `Job`. `is_eager` is as in a `Tuning`.
    ModelJob(const Prepared& model, const Settings& settings, const std::string& question = {}, bool is_eager = false);

    /// The search, with the model's techniques if the settings allow them.
    [[nodiscard]] detail::Plan plan(MaskSearch::Receiver receive) const;
    /// A plan that hands solutions to a visitor, which must outlive the run.
    [[nodiscard]] detail::Plan listing(const AssignmentVisitor& visit);
    CountResult run(detail::Plan plan) { return job.count_result(job.run(on_schedule(job, std::move(plan)))); }

private:
    const Prepared& model_;
    Problem skeleton_;
    std::mutex visitor_mutex_;

public:
    detail::Job job;
};

AssignmentResult first(const Prepared& model, const Settings& settings);
CountResult for_each(const Prepared& model, const AssignmentVisitor& visit, const Settings& settings);
CountResult count(const Prepared& model, const Settings& settings);

}  // namespace dlx::modelling
