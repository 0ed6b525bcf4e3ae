#include <gtest/gtest.h>

#include <condition_variable>
#include <iostream>
#include <mutex>

#include "questions/count/counting.hpp"
#include "search/job.hpp"
#include "support/problems.hpp"

namespace dlx::testing {
namespace {

// A clock that ticks when every task has had one slice, as if each thread had a core of its own.
class LockStep {
public:
    explicit LockStep(unsigned threads) : unhired_(threads) {}

    void add_thread() {
        const std::lock_guard lock(mutex_);
        if (--unhired_ == 0) ticked_.notify_all();
    }

    void add_task() {
        const std::lock_guard lock(mutex_);
        ++tasks_;
    }

    void end_slice(bool task_done) {
        std::unique_lock lock(mutex_);
        // The other threads are started after the first slice, and take no time to arrive.
        ticked_.wait(lock, [this] { return ticks_ == 0 || unhired_ == 0; });
        task_done ? --tasks_ : ++waiting_;
        if (waiting_ == tasks_) {
            waiting_ = 0;
            ++ticks_;
            ticked_.notify_all();
        } else if (!task_done) {
            ticked_.wait(lock, [this, tick = ticks_] { return ticks_ != tick; });
        }
    }

    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

private:
    std::mutex mutex_;
    std::condition_variable ticked_;
    unsigned unhired_;
    std::size_t tasks_ = 1, waiting_ = 0;
    std::uint64_t ticks_ = 0;
};

// A real search, whose slices are of one size and keep to that clock.
class PacedSearch final : public detail::Worker {
public:
    PacedSearch(const detail::Root& root, LockStep& clock, std::uint64_t slice)
        : search_(root, root, nullptr), clock_(clock), slice_(slice) {
        clock.add_thread();
    }

    void begin(const detail::Task& task) override { search_.begin(task); }
    void follow(const Solution& solution) override { search_.follow(solution); }
    void abandon() override { search_.abandon(); }
    [[nodiscard]] std::size_t barren_depth() const override { return search_.barren_depth(); }
    bool advance(std::uint64_t /*nodes*/, const std::atomic<bool>& interrupt) override {
        const bool done = search_.advance(slice_, interrupt);
        clock_.end_slice(done);
        return done;
    }
    detail::Task split() override {
        clock_.add_task();
        return search_.split();
    }
    [[nodiscard]] detail::Task snapshot() const override { return search_.snapshot(); }
    [[nodiscard]] std::uint32_t spare() const override { return search_.spare(); }
    [[nodiscard]] std::uint64_t nodes() const override { return search_.nodes(); }
    [[nodiscard]] double ticks() const override { return search_.ticks(); }
    [[nodiscard]] detail::Tally tally() const override { return search_.tally(); }

private:
    detail::Search<detail::Counting> search_;
    LockStep& clock_;
    std::uint64_t slice_;
};

// Random triples around one planted cover: a lopsided tree that is nearly all dead ends.
Problem triples(std::uint32_t items, std::uint32_t options) {
    std::mt19937 random(1);
    Problem problem;
    for (std::uint32_t item = 0; item < items; ++item) problem.add_primary();
    for (std::uint32_t item = 0; item < items; item += 3)
        problem.add_option({Item{item}, Item{item + 1}, Item{item + 2}});
    while (problem.option_count() < options) {
        const auto any = [&] { return static_cast<Item>(random() % items); };
        const Item a = any(), b = any(), c = any();
        if (a != b && b != c && a != c) problem.add_option({a, b, c});
    }
    return problem;
}

TEST(TaskPool, KeepsSixtyFourThreadsBusy) {
    constexpr unsigned threads = 64;
    constexpr std::uint64_t fewest_ticks = 150;
    const std::vector<std::pair<const char*, Problem>> problems{{"queens", queens(12)}, {"triples", triples(129, 295)}};
    for (const auto& [name, problem] : problems) {
        const CountResult alone = count(problem, {.engine = Engine::links});
        const std::uint64_t slice = 1 + alone.statistics.nodes / threads / fewest_ticks;
        const Settings settings{.threads = threads};
        detail::Job job(problem, settings, {.engine = Engine::links, .eager = true});
        LockStep clock(threads);
        ASSERT_TRUE(job.run([&] { return std::make_unique<PacedSearch>(job.root(), clock, slice); }));
        const double busy =
            static_cast<double>(alone.statistics.nodes) / static_cast<double>(clock.ticks() * slice * threads);
        std::cout << name << ": " << alone.statistics.nodes << " nodes, busy " << busy << "\n";
        EXPECT_EQ(job.tally().solutions, alone.count);
        EXPECT_GE(busy, 0.5) << name;
    }
}

}  // namespace
}  // namespace dlx::testing
