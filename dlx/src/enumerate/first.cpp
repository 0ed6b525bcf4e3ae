#include <algorithm>
#include <mutex>

#include "common/hash.hpp"
#include "common/random.hpp"
#include "questions.hpp"
#include "search/job.hpp"
#include "search/search.hpp"

namespace dlx {
namespace detail {
namespace {

struct Finish {
    Job& job;
    std::once_flag claimed = {};
    std::optional<Solution> solution = {};
};

// Ends the job at the first solution. Given random numbers, it tries each node's branches in a random order.
class Finding : public BasicQuestion {
public:
    Finding(Finish& finish, std::optional<Random> random) : finish_(finish), random_(random) {}

    Verdict enter(Tree& tree) {
        if (random_) random_->shuffle(tree.branch());
        return Verdict::branch;
    }

    void solution(Tree& tree) {
        std::call_once(finish_.claimed, [&] {
            std::ranges::sort(finish_.solution.emplace(tree.state().chosen().begin(), tree.state().chosen().end()));
        });
        finish_.job.finish();
    }

private:
    Finish& finish_;
    std::optional<Random> random_;
};

// 1, 1, 2, 1, 1, 2, 4, ...: run lengths that are within a logarithm of the best, whatever the problem.
class Luby {
public:
    std::uint64_t next() {
        const std::uint64_t length = length_;
        const bool peak = (round_ & -round_) == length_;
        round_ += peak ? 1 : 0;
        length_ = peak ? 1 : 2 * length_;
        return length;
    }

private:
    std::uint64_t round_ = 1;
    std::uint64_t length_ = 1;
};

// A complete search, taking turns with another that keeps restarting at random. One early mistake can bury the
// complete search for ever, while restarts alone would prove nothing.
class WithRestarts final : public Worker {
public:
    WithRestarts(Finish& finish, std::uint64_t seed)
        : finish_(finish), seed_(seed), main_(finish.job.root(), finish, order(finish.job.settings().seed)) {
        const Root& root = finish.job.root();
        // A run must be long enough to reach the bottom of the tree.
        unit_ = root.tuning.eager ? 1 : 200 + root.residual.items.size();
        left_ = root.may_shortcut() && finish.job.settings().shard.count == 1 ? 4 * unit_ : ~std::uint64_t{0};
    }

    void begin(const Task& task) override { main_.begin(task); }
    [[nodiscard]] Task snapshot() const override { return main_.snapshot(); }
    [[nodiscard]] std::uint32_t spare() const override { return main_.spare(); }
    Task split() override { return main_.split(); }
    [[nodiscard]] std::uint64_t nodes() const override {
        return main_.nodes() + (restarted_ ? restarted_->nodes() : 0);
    }
    [[nodiscard]] Tally tally() const override { return {0, nodes(), 0}; }

    bool advance(std::uint64_t budget, const std::atomic<bool>& interrupt) override {
        if (left_ == 0) change_turns();
        const std::uint64_t before = nodes();
        const bool done = (restarting_ ? *restarted_ : main_).advance(std::min(budget, left_), interrupt);
        left_ -= nodes() - before;
        if (done && restarting_) finish_.job.finish();
        return done;
    }

private:
    static std::optional<Random> order(std::uint64_t seed) {
        return seed == 0 ? std::nullopt : std::optional(Random(seed));
    }

    void change_turns() {
        restarting_ = !restarting_;
        if (!restarting_) {
            left_ = run_;
            return;
        }
        if (!restarted_) restarted_.emplace(finish_.job.root(), finish_, Random(mix(seed_)));
        restarted_->abandon();
        restarted_->begin({});
        left_ = run_ = unit_ * luby_.next();
    }

    Finish& finish_;
    std::uint64_t seed_;
    Search<Finding> main_;
    std::optional<Search<Finding>> restarted_;
    Luby luby_;
    bool restarting_ = false;
    std::uint64_t unit_;
    std::uint64_t run_ = 0;
    std::uint64_t left_;  // Of this turn.
};

}  // namespace

FirstResult first(const Problem& problem, const Settings& settings, const Tuning& tuning) {
    Job job(problem, settings, tuning);
    Finish finish{job};
    std::atomic<std::uint64_t> seed = mix(settings.seed);
    const bool complete = job.run([&] { return std::make_unique<WithRestarts>(finish, seed++); });
    const Status ending = complete ? Status::no_solution : Status::stopped;
    return {finish.solution ? Status::solved : ending, finish.solution.value_or(Solution{}), job.statistics()};
}

}  // namespace detail

FirstResult first(const Problem& problem, const Settings& settings) {
    return detail::first(problem, settings, {settings.engine});
}

}  // namespace dlx
