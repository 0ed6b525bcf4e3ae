#include <algorithm>
#include <optional>
#include <utility>

#include "search/finding.hpp"
#include "search/job.hpp"

namespace dlx {

struct Solutions::Puller {
    Puller(Problem temporary, const Problem* lasting, Settings given)
        : kept(std::move(temporary)),
          settings(std::move(given)),
          job(lasting != nullptr ? *lasting : kept, settings, {settings.engine}),
          search(job.root(), [this](const Solution& solution) { latest = solution, ++found; }) {}

    [[nodiscard]] bool is_complete() const { return !within_task && !failed && tasks_begun == job.tasks().size(); }

    // One slice of the search. False if there is nothing more that it may do.
    bool advance() {
        constexpr std::uint64_t slice = 64;
        if (is_complete() || failed || job.budget().is_spent()) return false;
        failed = true;  // Unless no hook throws.
        if (!within_task) search.begin(job.tasks()[tasks_begun++]);
        const std::uint64_t before = search.nodes();
        within_task = !search.advance(std::min(slice, job.budget().work_left()), detail::never_interrupted);
        job.budget().charge(search.nodes() - before);
        failed = false;
        return true;
    }

    Problem kept;
    Settings settings;
    detail::Job job;
    detail::Search<detail::Finding> search;
    std::span<const Option> latest;
    std::uint64_t found = 0;
    std::size_t tasks_begun = 0;
    bool within_task = false;
    bool failed = false;
};

Solutions::Solutions(std::unique_ptr<Puller> puller) : puller_(std::move(puller)) {}
Solutions::Solutions(Solutions&& other) noexcept = default;
Solutions& Solutions::operator=(Solutions&& other) noexcept = default;
Solutions::~Solutions() = default;

std::optional<std::span<const Option>> Solutions::next() {
    for (const std::uint64_t before = puller_->found; puller_->advance();) {
        if (puller_->found != before) return puller_->latest;
    }
    return std::nullopt;
}

CountResult Solutions::result() const {
    const std::uint64_t found = puller_->found;
    const Status ending = found == 0 ? Status::no_solution : Status::solved;
    return {puller_->is_complete() ? ending : Status::stopped, found, puller_->job.budget().statistics()};
}

Solutions solutions(const Problem& problem, const Settings& settings) {
    return Solutions(std::make_unique<Solutions::Puller>(Problem(), &problem, settings));
}

Solutions solutions(Problem&& problem, const Settings& settings) {
    return Solutions(std::make_unique<Solutions::Puller>(std::move(problem), nullptr, settings));
}

}  // namespace dlx
