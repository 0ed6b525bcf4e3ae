// When the techniques get a turn beside a search, and what becomes of their answers.

#include "schedule/scheduled_search.hpp"

#include <algorithm>
#include <mutex>
#include <new>
#include <optional>
#include <span>
#include <utility>

#include "dlx/verify.hpp"
#include "schedule/hints.hpp"

namespace dlx::detail {
namespace {

/// What the workers of one job share.
struct Shared {
    Shared(Job& its_job, Plan its_plan) : job(its_job), plan(std::move(its_plan)) {}

    Ticks give_portfolio_a_turn(Ticks ticks) {
        if (const std::scoped_lock lock(mutex); !portfolio) {
            try {
                portfolio.emplace(plan.portfolio(), job.settings().seed);
            } catch (const std::bad_alloc&) {
                portfolio.emplace(std::vector<TechniqueKind>());  // The search may have room to finish alone.
            }
        }
        return portfolio->give_turn(ticks, [this](Outcome& outcome) {
            if (outcome.kind == Outcome::refuted) plan.take ? job.finish() : hints.close();
            if (outcome.kind != Outcome::solved) return;
            if (!verify_found(job.root().problem, job.settings(), outcome.solution)) return;
            plan.take ? plan.take(outcome.solution) : hints.add(std::move(outcome.solution));
        });
    }

    /// Frees the portfolio once the question has no more use for it.
    bool wants_portfolio() {
        if (!plan.has_solution || !plan.has_solution()) return plan.portfolio != nullptr;
        const std::scoped_lock lock(mutex);
        if (portfolio) portfolio->dismiss();
        return false;
    }

    Job& job;
    const Plan plan;
    Hints hints;
    std::atomic<bool> any_found = false;
    std::atomic<std::uint64_t> oracles = 0;
    std::mutex mutex;
    std::optional<Schedule> portfolio;
};

/// A search that takes turns with techniques. Its private steps return true if they finish its task.
class ScheduledSearch final : public Worker {
public:
    explicit ScheduledSearch(std::shared_ptr<Shared> shared)
        : shared_(std::move(shared)),
          job_(shared_->job),
          is_eager_(job_.root().tuning.eager),
          search_(shared_->plan.search()),
          allowance_(shared_->plan.fraction, shared_->plan.ratio),
          turn_left_(is_eager_ ? 1 : first_turn) {}

    void begin(const Task& task) override {
        search_->begin(task);
        if (shared_->plan.note_pace) tree_held_ += task.fraction();
        has_begun_ = false;
        hints_seen_ = 0;
    }
    void follow(const Solution& solution) override { search_->follow(solution); }
    void abandon() override { search_->abandon(); }
    Task split() override {
        Task task = search_->split();
        tree_held_ -= task.fraction();
        return task;
    }
    [[nodiscard]] Task snapshot() const override { return search_->snapshot(); }
    [[nodiscard]] std::size_t barren_depth() const override { return search_->barren_depth(); }
    [[nodiscard]] std::uint32_t spare() const override { return search_->spare(); }
    [[nodiscard]] std::uint64_t nodes() const override { return search_->nodes() + lent_nodes_; }
    [[nodiscard]] double ticks() const override { return search_->ticks(); }
    [[nodiscard]] Tally tally() const override { return search_->tally() += {0, lent_nodes_, 0}; }

    bool advance(std::uint64_t nodes, const std::atomic<bool>& interrupt) override {
        // A task has no snapshot until it is under way.
        if (!std::exchange(has_begun_, true) && search_->advance(0, interrupt)) return true;
        if (uncharged_ > 0) {
            // A turn is charged in slices, so that a limit on work is met exactly.
            const std::uint64_t slice = std::min(nodes, uncharged_);
            lent_nodes_ += slice;
            uncharged_ -= slice;
            return false;
        }
        if (hints_seen_ != shared_->hints.version()) return follow_hints();
        if (turn_left_ == 0) return give_next_turn();
        const std::uint64_t before = search_->nodes();
        const bool done = search_->advance(std::min(nodes, turn_left_), interrupt);
        turn_left_ -= std::min(turn_left_, search_->nodes() - before);
        return done;
    }

private:
    enum class Helper { portfolio, oracle };

    /// In nodes, before it is known what one takes.
    static constexpr std::uint64_t first_turn = 32;

    bool give_next_turn() {
        const double searched = search_->ticks() + 1;
        const double turn = is_eager_ ? searched / 4 + 1000 : allowance_.turn(searched);
        const auto so_far = std::max(static_cast<Ticks>(searched), told_to_sides_);
        const Ticks fresh = so_far - std::exchange(told_to_sides_, so_far);
        if (shared_->plan.note_pace) report_pace(searched);
        const auto keep_up = [&](SideSearches* sides) {
            return is_eager_ ? sides->keep_up(fresh, static_cast<Ticks>(turn)) : sides->keep_up(fresh);
        };
        Ticks aside = 0;
        for (SideSearches* const sides : shared_->plan.sides) aside += keep_up(sides);
        const Ticks rivalled = shared_->plan.rival != nullptr ? keep_up(shared_->plan.rival) : 0;
        if (rivalled > 0) uncharged_ += nodes_in(static_cast<double>(rivalled));
        if (aside + rivalled > 0) return false;
        if (are_techniques_due(searched)) {
            if (!is_portfolios_turn()) return ask_oracle(static_cast<Ticks>(turn));
            const Ticks spent = shared_->give_portfolio_a_turn(static_cast<Ticks>(turn));
            note_turn(spent > 0 ? spent : static_cast<Ticks>(turn), Helper::portfolio);
            return false;
        }
        turn_left_ = nodes_in(turn);
        return false;
    }

    void report_pace(double searched) {
        constexpr double first_report = 4e7, growth = 1.25;
        if (searched < std::max(first_report, growth * paced_at_)) return;
        const double left = search_->snapshot().fraction();
        const double done = std::exchange(tree_held_, left) - left;
        shared_->plan.note_pace(searched, done * searched / (searched - std::exchange(paced_at_, searched)));
    }

    /// How many nodes the search tries in so much work.
    [[nodiscard]] std::uint64_t nodes_in(double ticks) const {
        return 1 + static_cast<std::uint64_t>(ticks / (search_->ticks() + 1) * static_cast<double>(search_->nodes()));
    }

    /// The search starts alone, with time to reach the bottom of its tree a few times. Easy problems end there.
    [[nodiscard]] bool has_head_start(double searched) const {
        constexpr double longest = 5e7, longest_per_option = 2e4;
        constexpr std::uint64_t descents = 4, least_descent = 200;
        const Residual& residual = job_.root().residual;
        return !is_eager_ && search_->nodes() < descents * (least_descent + residual.items.size()) &&
               searched < longest + longest_per_option * static_cast<double>(residual.options.size());
    }

    bool are_techniques_due(double searched) {
        if (has_head_start(searched) || !shared_->wants_portfolio()) return false;
        if (std::exchange(last_searched_, searched) != searched) watch_search(searched);
        if (is_eager_) return lent_ < searched;
        constexpr double set_up_per_option = 600;
        const auto options = static_cast<double>(job_.root().residual.options.size());
        return allowance_.due() > (lent_ > 0 ? 0 : set_up_per_option * options);
    }

    void watch_search(double searched) {
        const Task task = search_->snapshot();
        const std::size_t depth = search_->barren_depth();
        if (std::vector<Step> cube = task.path(depth); cube != cube_) {
            cube_ = std::move(cube);
            is_oracle_asked_ = false;
            allowance_.begin_race(searched);
        }
        const double found = (search_->tally().solutions + job_.tally().solutions).to_double();
        if (found > 0) shared_->any_found = true;
        allowance_.note_search(searched, 1 - task.fraction(depth), found);
    }

    /// The portfolio's part of the techniques' work. It finds the first solutions, proves that there are only a few,
    /// and leads away from a subtree that resists the oracle. Each of its solutions leaves a task behind, so the many
    /// after those are the oracle's.
    [[nodiscard]] double portfolio_weight() const {
        constexpr double few = 32, long_race = 2e8, at_first = 0.75, when_stuck = 0.5;
        const double shards = job_.settings().shard.count;
        if (!shared_->plan.oracle || (!shared_->any_found && shards == 1)) return 1;
        const double many = static_cast<double>(shared_->hints.version()) / few;
        const bool is_stuck = allowance_.lent_in_race() > long_race * (1 + many);
        return (is_stuck ? when_stuck : at_first / (1 + many * many)) / shards;
    }
    [[nodiscard]] bool is_portfolios_turn() const { return portfolio_weight() >= 1 || portfolio_credit_ >= 0; }

    void note_turn(Ticks spent, Helper helper) {
        uncharged_ += nodes_in(static_cast<double>(spent));
        lent_ += static_cast<double>(spent);
        allowance_.note_turn(static_cast<double>(spent));
        portfolio_credit_ += (portfolio_weight() - (helper == Helper::portfolio ? 1 : 0)) * static_cast<double>(spent);
    }

    bool ask_oracle(Ticks ticks) {
        if (!oracle_) oracle_ = shared_->plan.oracle(job_.settings().seed + shared_->oracles++);
        if (!std::exchange(is_oracle_asked_, true)) oracle_->ask(cube_);
        Outcome outcome = oracle_->advance(ticks);
        const Ticks spent = std::max<Ticks>(outcome.spent.value_or(ticks), 1);
        note_turn(spent, Helper::oracle);
        if (outcome.kind != Outcome::solved && outcome.kind != Outcome::refuted) return false;
        allowance_.note_win();
        is_oracle_asked_ = false;
        Task task = search_->snapshot();
        if (outcome.kind == Outcome::solved) {
            const bool is_allowed = verify_found(job_.root().problem, job_.settings(), outcome.solution);
            if (!is_allowed || !task.holds(outcome.solution)) return false;
            return steer_to(outcome.solution, std::move(task));
        }
        // Since it was asked, a part of the cube may have been given away. All that is left of it here is refuted.
        if (task.path(cube_.size()) != cube_) return false;
        if (search_->prune(cube_.size())) return go_on();
        const std::optional<Task> rest = task.without_node(cube_.size());
        search_->abandon();
        return !rest || restart(*rest, nullptr);
    }

    bool follow_hints() {
        const std::uint64_t version = shared_->hints.version();
        const auto [solutions, is_complete] = shared_->hints.list();
        const Task own = search_->snapshot();
        for (const auto& solution : solutions) {
            if (!own.holds(*solution)) continue;
            allowance_.note_win();
            return steer_to(*solution, own);
        }
        if (is_complete) {
            search_->abandon();
            return true;
        }
        for (const auto& solution :
             std::span(solutions).last(std::min<std::uint64_t>(version - sought_, solutions.size()))) {
            const auto waiting = job_.take_task([&](const Task& task) { return task.holds(*solution); });
            if (!waiting) continue;
            job_.put_off(own);
            search_->abandon();
            hints_seen_ = 0;
            return restart(*waiting, nullptr);
        }
        hints_seen_ = sought_ = version;
        return false;
    }

    /// Goes on from the solution, and puts off the part of the task that does not lead to it. The work that was done in
    /// a barren subtree around it is forgotten, which is what keeps each solution to one task.
    bool steer_to(const Solution& solution, Task task) {
        const auto [part, rest] = std::move(task).divide_at(solution, search_->barren_depth());
        if (rest) job_.put_off(*rest);
        search_->abandon();
        return restart(part, &solution);
    }

    bool restart(const Task& task, const Solution* solution) {
        search_->begin(task);
        if (solution != nullptr) search_->follow(*solution);
        return go_on();
    }

    bool go_on() {
        // The search looks around first, since solutions and dead ends come in clusters.
        turn_left_ = 1;
        return search_->advance(0, never_interrupted);
    }

    std::shared_ptr<Shared> shared_;
    Job& job_;
    bool is_eager_;
    std::unique_ptr<Worker> search_;
    std::unique_ptr<Oracle> oracle_;
    bool has_begun_ = false;
    // The versions of the hints that were last sought in this task, and among the waiting ones.
    std::uint64_t hints_seen_ = 0;
    std::uint64_t sought_ = 0;

    Allowance allowance_;
    std::vector<Step> cube_;  // The way to the barren subtree.
    bool is_oracle_asked_ = false;
    double last_searched_ = 0;
    double lent_ = 0;
    double portfolio_credit_ = 0;
    Ticks told_to_sides_ = 0;
    // The search's work at the last report of its pace, and the part of the tree that it has had to do since.
    double paced_at_ = 0;
    double tree_held_ = 0;

    // In nodes: the search's turn, and the techniques' work that is still to be counted and that has been.
    std::uint64_t turn_left_;
    std::uint64_t uncharged_ = 0;
    std::uint64_t lent_nodes_ = 0;
};

}  // namespace

Ticks SideSearches::keep_up(Ticks searched, Ticks turn) {
    const auto all_searched = static_cast<double>(searched_ += searched);
    return schedule_.next_due() <= all_searched ? schedule_.give_turn(turn, receive_) : 0;
}

Job::WorkerFactory on_schedule(Job& job, Plan plan) {
    if (!plan.portfolio && plan.sides.empty() && plan.rival == nullptr) return plan.search;
    return
        [shared = std::make_shared<Shared>(job, std::move(plan))] { return std::make_unique<ScheduledSearch>(shared); };
}

bool verify_found(const Problem& problem, const Settings& settings, Solution& solution) {
    if (const auto fault = verify(problem, solution)) throw Error("a technique gave a false solution: " + *fault);
    std::ranges::sort(solution);
    const auto is_held = [&](Option option) { return std::ranges::binary_search(solution, option); };
    return std::ranges::all_of(settings.forced, is_held) && std::ranges::none_of(settings.forbidden, is_held);
}

}  // namespace dlx::detail
