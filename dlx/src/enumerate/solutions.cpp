#include <algorithm>
#include <optional>
#include <utility>

#include "search/job.hpp"
#include "search/search.hpp"

namespace dlx {
namespace detail {

/// Pauses the search at each solution.
struct Pausing : BasicQuestion {
    void solution(Tree& tree) {
        latest.assign(tree.state().chosen().begin(), tree.state().chosen().end());
        std::ranges::sort(latest);
        ++found;
        tree.pause_soon();
    }

    Solution latest;
    std::uint64_t found = 0;
};

}  // namespace detail

struct Solutions::Puller {
    Puller(Problem temporary, const Problem* lasting, Settings given)
        : kept(std::move(temporary)),
          settings(std::move(given)),
          job(lasting != nullptr ? *lasting : kept, settings, {settings.engine}),
          search(job.root()) {}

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
    detail::Search<detail::Pausing> search;
    std::size_t tasks_begun = 0;
    bool within_task = false;
    bool failed = false;
};

Solutions::Solutions(std::unique_ptr<Puller> puller) : puller_(std::move(puller)) {}
Solutions::Solutions(Solutions&& other) noexcept = default;
Solutions& Solutions::operator=(Solutions&& other) noexcept = default;
Solutions::~Solutions() = default;

std::optional<std::span<const Option>> Solutions::next() {
    const detail::Pausing& question = puller_->search.question();
    for (const std::uint64_t before = question.found; puller_->advance();) {
        if (question.found != before) return question.latest;
    }
    return std::nullopt;
}

CountResult Solutions::result() const {
    const std::uint64_t found = puller_->search.question().found;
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
