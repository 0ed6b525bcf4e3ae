#include <algorithm>
#include <map>
#include <memory>

#include "problem/count_access.hpp"
#include "questions/count/counting.hpp"
#include "questions/questions.hpp"
#include "techniques/portfolio.hpp"

namespace dlx {
namespace detail {
namespace {

// Walks down from the root, taking each branch with a chance in proportion to the solutions below it.
class Sampler {
public:
    Sampler(Job& job, CountingMemory* memory)
        : job_(job),
          search_(job.root(), job.root(), memory),
          memory_(memory),
          path_memory_(*job.root().tuning.memory),
          random_(job.settings().seed) {}

    // Finds the solution of a random rank. Nothing if a limit was reached.
    std::optional<Solution> draw(const Count& total) {
        State& state = search_.tree().state();
        state.repack(static_cast<float>(state.moves()));
        const Count rank = CountAccess::random_below(total, random_);
        search_.tree().charge_nodes(1);  // So that a limit on work ends even draws without a branch.
        Count before;
        for (path_.clear(); !state.solved();) {
            if (!descend(rank, before)) return std::nullopt;
        }
        Solution solution(state.chosen().begin(), state.chosen().end());
        std::ranges::sort(solution);
        for (std::size_t depth = path_.size(); depth > 0; --depth) state.undo();
        return solution;
    }

    [[nodiscard]] bool spent() const { return job_.expired() || job_.budget().work_left() <= search_.nodes(); }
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
            path_.emplace_back(step.option(), step.takes());
            if (step == steps_.back()) break;
            const std::optional<Count> below = count_here();
            if (!below) return false;
            if (rank < before + *below) break;
            before += *below;
            path_.pop_back();
            state.undo();
        }
        return true;
    }

    // The count would not always trouble to remember this node, but later draws will come by again.
    std::optional<Count> count_here() {
        if (search_.tree().state().solved()) return 1;
        if (listed_) return count_listed();
        if (memory_ == nullptr) return count_by_path();
        const Key key = search_.question().key_of(search_.tree());
        if (std::optional<Count> count = memory_->memo.find(key)) return count;
        const std::uint64_t effort = search_.tree().effort();
        std::optional<Count> count = count_afresh();
        if (!count) return std::nullopt;
        memory_->memo.store(key, *count, search_.tree().effort() - effort);
        memory_->memo.note_stores(1, true);
        return count;
    }

    // Without a hash, a node is known only by the steps that led to it.
    std::optional<Count> count_by_path() {
        if (const auto known = by_path_.find(path_); known != by_path_.end()) return known->second;
        std::optional<Count> count = count_afresh();
        const std::size_t bytes = 128 + path_.size() * sizeof(path_.front());
        if (count && path_memory_.grow_to(path_memory_.bytes() + bytes)) by_path_.emplace(path_, *count);
        return count;
    }

    // A short count is made on the spot. A long one repays a job of its own, in which the techniques help. If there are
    // few solutions, that job lists them all, and is the last.
    std::optional<Count> count_afresh() {
        constexpr std::uint64_t slice = 1024, short_count = 64 * slice;
        if (spent()) return std::nullopt;
        const std::uint64_t end = search_.nodes() + (job_.root().tuning.eager ? 0 : short_count);
        search_.begin({});
        const bool is_done = advance_until(search_, job_.root().tuning.eager ? 8 : slice,
                                           [&] { return spent() || search_.nodes() >= end; });
        if (!is_done) search_.abandon();
        const Count quick = search_.question().take_count();
        return is_done ? quick : count_in_a_job();
    }

    std::optional<Count> count_in_a_job() {
        if (spent()) return std::nullopt;
        Settings below = job_.budget().limit(job_.settings(), job_.budget().work_left() - search_.nodes());
        below.on_progress = nullptr;
        below.techniques.clear();
        const bool lists = job_.tally().solutions <= (job_.root().tuning.eager ? 20 : most_listed);
        std::vector<Solution> all;
        const auto keep = [&](std::span<const Option> one) {
            return all.emplace_back(one.begin(), one.end()), Next::more;
        };
        for (const auto& [option, is_taken] : lists ? Path() : path_)
            (is_taken ? below.forced : below.forbidden).push_back(option);
        const Root& root = job_.root();
        const CountResult result =
            lists ? for_each(root.problem, keep, below, root.tuning) : count(root.problem, below, root.tuning);
        search_.tree().charge_nodes(result.statistics.nodes);
        if (result.status == Status::stopped) return std::nullopt;
        if (lists) listed_ = std::move(all);
        return lists ? count_listed() : result.count;
    }

    [[nodiscard]] Count count_listed() const {
        return std::ranges::count_if(*listed_, [&](const Solution& solution) {
            return std::ranges::all_of(path_, [&](const auto& step) {
                return std::ranges::binary_search(solution, step.first) == step.second;
            });
        });
    }

    static constexpr std::uint64_t most_listed = 4096;
    using Path = std::vector<std::pair<Option, bool>>;

    Job& job_;
    Search<Counting> search_;
    CountingMemory* memory_;
    Path path_;
    std::optional<std::vector<Solution>> listed_;
    std::map<Path, Count> by_path_;
    MemoryPool::Reservation path_memory_;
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
    const auto memory = CountingMemory::where_allowed(root);
    const auto make_search = [&] { return std::make_unique<Search<Counting>>(root, root, memory.get()); };
    const bool counted = job.run(on_schedule(job, with_portfolio(job, make_search)));
    const Count total = job.tally().solutions;
    if (!counted || total == 0) return {counted ? Status::no_solution : Status::stopped, 0, job.statistics()};

    Sampler sampler(job, memory.get());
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
