#include "schedule/schedule.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <memory>
#include <utility>

#include "schedule/portfolio.hpp"

namespace dlx::detail {
namespace {

// How much the portfolio gets for each tick of the search's: at most its `stake` of what the whole search seems set to
// take. Early guesses of that are wild, so the ratio also grows by no more than 1 in `patience` ticks.
struct Generosity {
    double stake;
    double patience;
};
constexpr Generosity for_an_answer{0.5, 1e5}, for_a_quick_zero{0.02, 5e8};
constexpr double least_ratio = 0.02, most_ratio = 15;
// Long turns spare the caches, and short ones keep to the limits.
constexpr double shortest_turn = 1e5, longest_turn = 3e6;

struct Shared {
    Job& job;
    const Wish& wish;
    Portfolio portfolio;
    std::atomic<bool> has_solution = false;
};

// A search that takes turns with the portfolio.
class Scheduled final : public Worker {
public:
    Scheduled(Shared& shared, std::unique_ptr<Worker> search)
        : shared_(shared), search_(std::move(search)), eager_(shared.job.root().tuning.eager) {
        set_up_ = eager_ ? 0 : 600 * static_cast<double>(shared.job.root().residual.options.size());
        // An easy problem is over before the first turn. That takes enough nodes to reach the bottom of the tree.
        turn_left_ = eager_ ? 1 : 4 * (200 + shared.job.root().residual.items.size());
    }

    void begin(const Task& task) override {
        fraction_ += task.fraction();
        search_->begin(task);
        has_begun_ = false;
    }
    Task split() override {
        Task task = search_->split();
        fraction_ -= task.fraction();
        return task;
    }
    [[nodiscard]] Task snapshot() const override { return search_->snapshot(); }
    [[nodiscard]] std::uint32_t spare() const override { return search_->spare(); }
    [[nodiscard]] std::uint64_t nodes() const override { return search_->nodes() + lent_nodes_; }
    [[nodiscard]] double ticks() const override { return search_->ticks() + lent_ticks_; }
    [[nodiscard]] Tally tally() const override { return search_->tally() += {0, lent_nodes_, 0}; }

    bool advance(std::uint64_t nodes, const std::atomic<bool>& interrupt) override {
        // A task has no snapshot until it is under way.
        if (!std::exchange(has_begun_, true) && search_->advance(0, interrupt)) return true;
        if (turn_left_ == 0) plan_turn();
        const std::uint64_t slice = std::min(nodes, turn_left_);
        if (is_lent_) {
            // The turn is charged as the nodes that the search would have tried, and given once they are all allowed.
            lent_nodes_ += slice;
            if ((turn_left_ -= slice) == 0) lend_turn();
            return false;
        }
        const std::uint64_t before = search_->nodes();
        const bool done = search_->advance(slice, interrupt);
        turn_left_ -= std::min(turn_left_, search_->nodes() - before);
        return done;
    }

private:
    void plan_turn() {
        const double spent = search_->ticks() + 1;
        turn_ticks_ = eager_ ? spent / 4 + 1000 : std::clamp(ticks() / 32, shortest_turn, longest_turn);
        turn_left_ = 1 + static_cast<std::uint64_t>(turn_ticks_ / spent * static_cast<double>(search_->nodes()));
        if (!is_lent_) {
            if (!shared_.has_solution && (search_->tally().solutions != 0 || shared_.wish.is_met())) {
                shared_.has_solution = true;
            }
            if (!shared_.has_solution) owed_ticks_ = spent * ratio(spent) - set_up_;
        }
        is_lent_ = !shared_.has_solution && lent_ticks_ + (eager_ ? 0 : turn_ticks_) < owed_ticks_;
    }

    [[nodiscard]] double ratio(double spent) const {
        const auto [stake, patience] = shared_.wish.any_will_do ? for_an_answer : for_a_quick_zero;
        const double done = std::max(fraction_ - search_->snapshot().fraction(), std::numeric_limits<double>::min());
        return eager_ ? 1 : std::clamp(std::min(stake / done, spent / patience), least_ratio, most_ratio);
    }

    void lend_turn() {
        const Outcome outcome = shared_.portfolio.give_turn(static_cast<Ticks>(turn_ticks_));
        lent_ticks_ += turn_ticks_;
        if (outcome.kind == Outcome::refuted) shared_.job.finish();
        if (outcome.kind == Outcome::solved && !shared_.has_solution.exchange(true))
            shared_.wish.take(outcome.solution);
    }

    Shared& shared_;
    std::unique_ptr<Worker> search_;
    bool eager_;
    double set_up_;  // What it takes to start the techniques, which the portfolio must save up for.
    bool has_begun_ = false;
    double fraction_ = 0;  // Of the tree: what this worker has taken on, and not given away.

    bool is_lent_ = false;  // Whether the turn is the portfolio's.
    std::uint64_t turn_left_;
    double turn_ticks_ = 0;
    double owed_ticks_ = 0;
    double lent_ticks_ = 0;
    std::uint64_t lent_nodes_ = 0;
};

}  // namespace

bool run_on_schedule(Job& job, const Job::WorkerFactory& make_search, const Wish& wish) {
    // The techniques know nothing of hooks or shards.
    const bool applies = job.root().may_shortcut() && job.settings().shard.count == 1 && job.tally().solutions == 0;
    if (!applies) return job.run(make_search);
    Shared shared{job, wish, Portfolio(job.root(), job.settings().seed, job.threads())};
    return job.run([&] { return std::make_unique<Scheduled>(shared, make_search()); });
}

}  // namespace dlx::detail
