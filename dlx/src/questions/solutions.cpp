#include <optional>
#include <utility>

#include "questions/pulling.hpp"
#include "search/finding.hpp"
#include "techniques/portfolio.hpp"

namespace dlx {

struct Solutions::Puller {
    Puller(Problem temporary, const Problem* lasting, Settings given)
        : kept(std::move(temporary)),
          settings(std::move(given)),
          job(lasting != nullptr ? *lasting : kept, settings, {settings.engine}),
          pulling(job) {
        const auto take = [this](const Solution& solution) { pulling.offer(solution); };
        detail::Plan plan = with_portfolio(
            job, [this, take] { return std::make_unique<detail::Search<detail::Finding>>(job.root(), take); });
        plan.fraction = detail::Allowance::listing_fraction;
        pulling.set_plan(std::move(plan));
    }

    Problem kept;
    Settings settings;
    detail::Job job;
    detail::Pulling<Solution> pulling;
    Solution latest;
};

Solutions::Solutions(std::unique_ptr<Puller> puller) : puller_(std::move(puller)) {}
Solutions::Solutions(Solutions&& other) noexcept = default;
Solutions& Solutions::operator=(Solutions&& other) noexcept = default;
Solutions::~Solutions() = default;

std::optional<std::span<const Option>> Solutions::next() {
    std::optional<Solution> found = puller_->pulling.next();
    if (!found) return std::nullopt;
    return puller_->latest = std::move(*found);
}

CountResult Solutions::result() const { return puller_->pulling.result(); }

Solutions solutions(const Problem& problem, const Settings& settings) {
    return Solutions(std::make_unique<Solutions::Puller>(Problem(), &problem, settings));
}

Solutions solutions(Problem&& problem, const Settings& settings) {
    return Solutions(std::make_unique<Solutions::Puller>(std::move(problem), nullptr, settings));
}

}  // namespace dlx
