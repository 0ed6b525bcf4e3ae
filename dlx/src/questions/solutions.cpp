#include <deque>
#include <mutex>
#include <optional>
#include <utility>

#include "search/finding.hpp"
#include "techniques/portfolio.hpp"

namespace dlx {

/// A job that pauses at each solution. Its threads may find a few more before they notice.
struct Solutions::Puller {
    Puller(Problem temporary, const Problem* lasting, Settings given)
        : kept(std::move(temporary)),
          settings(std::move(given)),
          job(lasting != nullptr ? *lasting : kept, settings, {settings.engine}) {
        const auto take = [this](const Solution& solution) {
            const std::scoped_lock lock(mutex);
            waiting.push_back(solution);
            job.pause();
        };
        detail::Plan plan = with_portfolio(
            job, [this, take] { return std::make_unique<detail::Search<detail::Finding>>(job.root(), take); });
        plan.fraction = detail::Allowance::listing_fraction;
        make_worker = on_schedule(job, std::move(plan));
    }

    std::optional<std::span<const Option>> next() {
        if (waiting.empty() && !std::exchange(has_ended, true)) {  // It stays so if a callback throws.
            is_complete = job.run(make_worker);
            has_ended = is_complete || waiting.empty() || job.budget().is_spent();
        }
        if (waiting.empty()) return std::nullopt;
        latest = std::move(waiting.front());
        waiting.pop_front();
        ++handed_over;
        return latest;
    }

    Problem kept;
    Settings settings;
    detail::Job job;
    detail::Job::WorkerFactory make_worker;
    std::mutex mutex;
    std::deque<Solution> waiting;
    Solution latest;
    std::uint64_t handed_over = 0;
    bool has_ended = false;
    bool is_complete = false;
};

Solutions::Solutions(std::unique_ptr<Puller> puller) : puller_(std::move(puller)) {}
Solutions::Solutions(Solutions&& other) noexcept = default;
Solutions& Solutions::operator=(Solutions&& other) noexcept = default;
Solutions::~Solutions() = default;

std::optional<std::span<const Option>> Solutions::next() { return puller_->next(); }

CountResult Solutions::result() const {
    const Status ending = puller_->handed_over == 0 ? Status::no_solution : Status::solved;
    return {puller_->is_complete && puller_->waiting.empty() ? ending : Status::stopped, puller_->handed_over,
            puller_->job.budget().statistics()};
}

Solutions solutions(const Problem& problem, const Settings& settings) {
    return Solutions(std::make_unique<Solutions::Puller>(Problem(), &problem, settings));
}

Solutions solutions(Problem&& problem, const Settings& settings) {
    return Solutions(std::make_unique<Solutions::Puller>(std::move(problem), nullptr, settings));
}

}  // namespace dlx
