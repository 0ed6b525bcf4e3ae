#pragma once

#include <functional>

#include "search/job.hpp"

namespace dlx::detail {

/// What a question wants of the portfolio.
struct Wish {
    /// Whether any solution ends the search. If not, one only shows that the search is needed, so the portfolio gets
    /// less.
    bool any_will_do = false;
    /// Receives its solution, if it finds one before the search does. Two threads may call it at once.
    std::function<void(const Solution&)> take = [](const Solution& /*solution*/) {};
    /// Whether the question has come by a solution that its workers do not count.
    std::function<bool()> is_met = [] { return false; };
    /// Is told the ticks of each slice of the search, by the thread that ran it.
    std::function<void(double)> on_work = [](double /*ticks*/) {};
};

/// Does what `job.run` does. Until there is a solution, each worker also gives turns to the portfolio, whose refutation
/// ends the job. All turns go by counted work, so one thread repeats a run exactly.
bool run_on_schedule(Job& job, const Job::WorkerFactory& make_search, const Wish& wish = {});

}  // namespace dlx::detail
