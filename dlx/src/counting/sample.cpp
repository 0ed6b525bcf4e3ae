#include <algorithm>
#include <memory>

#include "count_access.hpp"
#include "counting/counting.hpp"
#include "questions.hpp"
#include "search/job.hpp"

namespace dlx {
namespace detail {
namespace {

// Walks down from the root, taking each branch with a chance in proportion to the solutions below it.
class Sampler {
public:
    Sampler(Job& job, CountingMemory& memory)
        : job_(job), search_(job.root(), job.root(), &memory), memory_(memory), random_(job.settings().seed) {}

    // Finds the solution of a random rank. Nothing if a limit was reached.
    std::optional<Solution> draw(const Count& total) {
        State& state = search_.tree().state();
        state.repack(static_cast<float>(state.moves()));
        const Count rank = CountAccess::random_below(total, random_);
        search_.tree().charge_nodes(1);  // So that a limit on work ends even draws without a branch.
        Count before;
        std::size_t depth = 0;
        for (; !state.solved(); ++depth) {
            if (!descend(rank, before)) return std::nullopt;
        }
        Solution solution(state.chosen().begin(), state.chosen().end());
        std::ranges::sort(solution);
        for (; depth > 0; --depth) state.undo();
        return solution;
    }

    [[nodiscard]] bool spent() const { return job_.expired() || job_.work_left() <= search_.nodes(); }
    [[nodiscard]] Tally tally() const { return search_.tally(); }

private:
    // Steps into the branch that holds the solution of this rank. False if a limit was reached.
    bool descend(const Count& rank, Count& before) {
        State& state = search_.tree().state();
        steps_.clear();
        state.offer(steps_);
        for (const Step step : steps_) {
            search_.tree().charge_nodes(1);
            if (!state.apply(step)) continue;
            if (step == steps_.back()) break;
            const std::optional<Count> below = count_here();
            if (!below) return false;
            if (rank < before + *below) break;
            before += *below;
            state.undo();
        }
        return true;
    }

    std::optional<Count> count_here() {
        if (search_.tree().state().solved()) return 1;
        // The count would not always trouble to remember this node, but later draws will come by again.
        const Key key = search_.question().key_of(search_.tree());
        if (std::optional<Count> count = memory_.memo.find(key)) return count;
        const std::uint64_t effort = search_.tree().effort();
        search_.begin({});
        if (spent() || !advance_until(search_, 1024, [this] { return spent(); })) return std::nullopt;
        const Count count = search_.question().take_count();
        memory_.memo.store(key, count, search_.tree().effort() - effort);
        memory_.memo.note_stores(1, true);
        return count;
    }

    Job& job_;
    Search<Counting> search_;
    CountingMemory& memory_;
    Random random_;
    std::vector<Step> steps_;
};

}  // namespace

CountResult sample(const Problem& problem, const Visitor& visit, const Settings& settings, const Tuning& tuning) {
    if (!visit) throw Error("the visitor is empty");
    if (settings.shard.count != 1) throw Error("sampling takes no shard");
    Job job(problem, settings, tuning);
    const Root& root = job.root();
    if (root.hooked()) throw Error("sampling takes no hooks");
    CountingMemory memory(root, settings.limits.memory);
    const bool counted = job.run([&] { return std::make_unique<Search<Counting>>(root, root, &memory); });
    const Count total = job.tally().solutions;
    if (!counted || total == 0) return {counted ? Status::no_solution : Status::stopped, 0, job.statistics()};

    Sampler sampler(job, memory);
    CountResult result{Status::stopped, 0, {}};
    while (result.status == Status::stopped && !sampler.spent()) {
        const std::optional<Solution> solution = sampler.draw(total);
        if (!solution) break;
        result.count += 1;
        if (visit(*solution) == Next::stop) result.status = Status::solved;
    }
    result.statistics = job.statistics();
    result.statistics += {sampler.tally().nodes, sampler.tally().remembered};
    return result;
}

}  // namespace detail

CountResult sample(const Problem& problem, const Visitor& visit, const Settings& settings) {
    return detail::sample(problem, visit, settings, {settings.engine});
}

}  // namespace dlx
