#include "schedule/schedule.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <memory>
#include <utility>

#include "schedule/portfolio.hpp"

namespace dlx::detail {
namespace {

// Long turns spare the caches, and short ones keep to the limits.
constexpr double shortest_turn = 1e5, longest_turn = 3e6;

// What the portfolio is owed, in ticks, once a search has taken `spent` of them and `done` of its tree is behind it.
double portfolios_due(const Root& root, const Wish& wish, std::uint64_t nodes, double spent, double done) {
    if (root.tuning.eager) return spent;
    // The search gets a head start, in which to reach the bottom of its tree a few times. Easy problems end there.
    const auto options = static_cast<double>(root.residual.options.size());
    if (nodes < 4 * (200 + root.residual.items.size()) && spent < 5e7 + 2e4 * options) return 0;

    // Then the portfolio gets a stake in what the whole search seems set to take. Early guesses of that are wild, so
    // where the search is needed anyway, the stake takes about a second to come in.
    const double stake = wish.any_will_do ? 0.5 : 0.02;
    const double caution = wish.any_will_do ? 1e5 : 5e8;
    const double ratio = std::clamp(std::min(stake / done, spent / caution), 0.02, 15.0);
    const double setting_up = 600 * options;
    return ratio * spent - setting_up;
}

struct Shared {
    Job& job;
    const Wish& wish;
    Portfolio portfolio;
};

// A search that takes turns with the portfolio.
class Scheduled final : public Worker {
public:
    Scheduled(Shared& shared, std::unique_ptr<Worker> search)
        : shared_(shared), search_(std::move(search)), turn_left_(shared.job.root().tuning.eager ? 1 : 32) {}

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
        const double ticks_before = search_->ticks();
        const bool done = search_->advance(slice, interrupt);
        shared_.wish.on_work(search_->ticks() - ticks_before);
        turn_left_ -= std::min(turn_left_, search_->nodes() - before);
        return done;
    }

private:
    void plan_turn() {
        const Root& root = shared_.job.root();
        Portfolio& portfolio = shared_.portfolio;
        const double spent = search_->ticks() + 1;
        turn_ticks_ = root.tuning.eager ? spent / 4 + 1000 : std::clamp(ticks() / 32, shortest_turn, longest_turn);
        turn_left_ = 1 + static_cast<std::uint64_t>(turn_ticks_ / spent * static_cast<double>(search_->nodes()));
        if (!is_lent_ && portfolio.is_wanted()) {
            if (search_->tally().solutions != 0 || shared_.wish.is_met()) portfolio.dismiss();
            // A snapshot is as long as the path, so the fraction is looked at only when it may matter.
            const auto due = [&](double done) {
                return portfolios_due(root, shared_.wish, search_->nodes(), spent, done);
            };
            const double nothing = std::numeric_limits<double>::min();
            if (due(nothing) > lent_ticks_) due_ = due(std::max(fraction_ - search_->snapshot().fraction(), nothing));
        }
        is_lent_ = portfolio.is_wanted() && lent_ticks_ < due_;
    }

    void lend_turn() {
        const Outcome outcome = shared_.portfolio.give_turn(static_cast<Ticks>(turn_ticks_));
        lent_ticks_ += turn_ticks_;
        if (outcome.kind == Outcome::refuted) shared_.job.finish();
        if (outcome.kind != Outcome::solved) return;
        shared_.portfolio.dismiss();
        shared_.wish.take(outcome.solution);
    }

    Shared& shared_;
    std::unique_ptr<Worker> search_;
    bool has_begun_ = false;
    double fraction_ = 0;  // Of the tree: what this worker has taken on, and not given away.

    bool is_lent_ = false;  // Whether the turn is the portfolio's.
    std::uint64_t turn_left_;
    double turn_ticks_ = 0;
    double due_ = 0;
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
