#include <gtest/gtest.h>

#include <deque>
#include <iostream>

#include "counting/counting.hpp"
#include "support/problems.hpp"

namespace dlx::testing {
namespace {

// Runs real workers in lock step, as the scheduler would on that many cores: in each tick a busy worker tries one
// slice of nodes and then splits its task for any that is idle, and taking on a task costs a whole tick.
class Simulation {
public:
    Simulation(const Problem& problem, std::size_t workers) : root_(detail::make_root(problem, {}, {Engine::bits})) {
        while (workers_.size() < workers) workers_.emplace_back(root_, root_, nullptr);
        busy_.resize(workers);
        spares_.resize(workers);
    }

    // The share of the workers' time that went into nodes.
    double run(std::uint64_t slice) {
        std::uint64_t ticks = 0;
        for (queue_.emplace_back(); !queue_.empty() || idle() < workers_.size(); ++ticks) {
            for (std::size_t worker = 0; worker < workers_.size(); ++worker) tick(worker, slice);
        }
        return static_cast<double>(tally().nodes) / static_cast<double>(ticks * slice * workers_.size());
    }

    [[nodiscard]] detail::Tally tally() const {
        detail::Tally sum;
        for (const auto& worker : workers_) sum += worker.tally();
        return sum;
    }

private:
    [[nodiscard]] std::size_t idle() const { return std::ranges::count(busy_, 0); }

    void tick(std::size_t number, std::uint64_t slice) {
        detail::Worker& worker = workers_[number];
        if (busy_[number] == 0) {
            if (queue_.empty()) return;
            worker.begin(queue_.front());
            queue_.pop_front();
            busy_[number] = 1;
            return;
        }
        busy_[number] = worker.advance(slice, detail::never_interrupted) ? 0 : 1;
        std::uint32_t& spare = spares_[number] = worker.spare();
        while (queue_.size() < idle() && detail::should_give(spare, spares_, idle() - queue_.size())) {
            queue_.push_back(worker.split());
            spare = worker.spare();
        }
    }

    detail::Root root_;
    std::deque<detail::Search<detail::Counting>> workers_;
    std::vector<int> busy_;
    std::vector<std::uint32_t> spares_;
    std::deque<detail::Task> queue_;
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

// A real slice is about 100 microseconds, so 500 ticks stand for a run of 50 ms, or 3 s on one thread.
TEST(Schedule, KeepsSixtyFourWorkersBusy) {
    constexpr std::size_t workers = 64;
    constexpr std::uint64_t ticks = 500;
    const std::vector<std::pair<const char*, Problem>> problems{
        {"queens", queens(13)}, {"triples", triples(120, 300)}, {"partitions", partitions(11)}};
    for (const auto& [name, problem] : problems) {
        const CountResult alone = count(problem, {.engine = Engine::bits, .limits = {.work = 3'000'000}});
        ASSERT_EQ(alone.status, Status::solved);
        Simulation simulation(problem, workers);
        const double busy = simulation.run(std::max<std::uint64_t>(1, alone.statistics.nodes / workers / ticks));
        std::cout << name << ": " << alone.statistics.nodes << " nodes, busy " << busy << "\n";
        EXPECT_GE(busy, 0.9) << name;
        EXPECT_EQ(simulation.tally().solutions, alone.count);
    }
}

}  // namespace
}  // namespace dlx::testing
