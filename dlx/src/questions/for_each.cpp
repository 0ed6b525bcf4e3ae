#include <algorithm>
#include <mutex>

#include "questions/questions.hpp"
#include "search/search.hpp"
#include "techniques/portfolio.hpp"

namespace dlx {
namespace detail {
namespace {

// Hands solutions to the caller's visitor. With several threads they go in batches, to spare the lock.
class Visiting : public BasicQuestion {
public:
    Visiting(Job& job, const Visitor& visit, std::mutex& visitor_mutex)
        : job_(job), visit_(visit), visitor_mutex_(visitor_mutex), batch_size_(job.threads() > 1 ? 1 << 14 : 0) {}

    void solution(Tree& tree) {
        const std::span<const Option> chosen = tree.state().chosen();
        const auto added = options_.insert(options_.end(), chosen.begin(), chosen.end());
        std::sort(added, options_.end());
        sizes_.push_back(chosen.size());
        if (options_.size() >= batch_size_) pause();
    }

    void pause() {
        if (sizes_.empty()) return;
        const std::lock_guard lock(visitor_mutex_);
        const Option* next = options_.data();
        for (const std::size_t size : sizes_) {
            if (job_.finished()) break;
            hand_over({next, size});
            next += size;
        }
        options_.clear();
        sizes_.clear();
    }

    [[nodiscard]] Tally tally() const { return {visited_}; }

private:
    void hand_over(std::span<const Option> solution) try {
        ++visited_;
        if (visit_(solution) == Next::stop) job_.finish();
    } catch (...) {
        job_.finish();  // A visitor that has thrown must not be called again.
        throw;
    }

    Job& job_;
    const Visitor& visit_;
    std::mutex& visitor_mutex_;
    std::size_t batch_size_;
    std::vector<Option> options_;
    std::vector<std::size_t> sizes_;
    std::uint64_t visited_ = 0;
};

}  // namespace

CountResult for_each(const Problem& problem, const Visitor& visit, const Settings& settings, const Tuning& tuning) {
    if (!visit) throw Error("the visitor is empty");
    Job job(problem, settings, tuning, "all");
    std::mutex visitor_mutex;
    Plan plan =
        with_portfolio(job, [&] { return std::make_unique<Search<Visiting>>(job.root(), job, visit, visitor_mutex); });
    plan.fraction = Allowance::listing_fraction;
    return job.count_result(job.run(on_schedule(job, std::move(plan))));
}

}  // namespace detail

CountResult for_each(const Problem& problem, const Visitor& visit, const Settings& settings) {
    return detail::for_each(problem, visit, settings, {settings.engine});
}

}  // namespace dlx
