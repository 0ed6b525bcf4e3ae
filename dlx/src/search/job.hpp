#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/budget.hpp"
#include "dlx/search.hpp"
#include "search/root.hpp"
#include "search/saved.hpp"
#include "search/task.hpp"
#include "search/worker.hpp"

namespace dlx::detail {

class TaskPool;

/// One asking of a question: its root, its open tasks, its limits, and what it has found.
class Job {
public:
    /// Called once in each thread that gets work.
    using WorkerFactory = std::function<std::unique_ptr<Worker>()>;

    /// Prepares the root, and takes the tasks from the checkpoint or the shard. `question` names it in checkpoints,
    /// and is empty for one that takes none.
    Job(const Problem& problem, const Settings& settings, const Tuning& tuning, const std::string& question = {});
    ~Job();

    [[nodiscard]] const Root& root() const { return root_; }
    /// Before `run`, a question may rule out solutions that it can do without.
    [[nodiscard]] Root& root_to_reduce() { return root_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] unsigned threads() const { return threads_; }
    /// The tasks that `run` will do, or that it left.
    [[nodiscard]] const std::vector<Task>& tasks() const { return tasks_; }

    /// The solutions that the resumed checkpoint kept, and where the next one gets its own.
    std::vector<Solution> resumed_solutions;
    std::function<std::vector<Solution>()> solutions_to_save;
    /// Adds what the question knows to a report, given the open tasks.
    std::function<void(std::span<const Task>, Progress&)> complete_progress;

    /// Works through the tasks on all threads, and saves a checkpoint if a limit stops it. True unless one did.
    bool run(const WorkerFactory& make_worker);
    /// Makes `run` return false soon. The next `run` goes on with the same workers. Any thread may call it.
    void pause() { paused_ = interrupt_ = true; }
    /// For a worker in `advance`: adds a task that is to be done next, or takes out a waiting one that is wanted.
    void put_off(Task task);
    std::optional<Task> take_task(const std::function<bool(const Task&)>& is_wanted);
    /// Ends the job as answered, whatever tasks are left. Any thread may call it.
    void finish() { finished_ = interrupt_ = true; }
    [[nodiscard]] bool finished() const { return finished_; }
    /// Of this run alone. Its work is in nodes.
    [[nodiscard]] const Budget& budget() const { return budget_; }
    [[nodiscard]] bool expired() const { return budget_.expired(); }

    /// These count earlier runs too, and hold only between runs.
    [[nodiscard]] const Tally& tally() const { return tally_; }
    [[nodiscard]] Statistics statistics() const { return {tally_.nodes, tally_.remembered, elapsed()}; }
    /// The result of a question that counts its solutions, given what `run` returned.
    [[nodiscard]] CountResult count_result(bool complete) const;

private:
    friend class TaskPool;

    [[nodiscard]] Seconds elapsed() const { return elapsed_before_ + budget_.elapsed(); }
    void save(std::vector<Task> tasks, const Tally& tally) const;
    void report(const std::vector<Task>& tasks, const Tally& tally) const;

    Budget budget_;
    const Settings& settings_;
    unsigned threads_;
    Root root_;
    Identity identity_;
    std::vector<Task> tasks_;
    bool has_tasks_ = false;
    Tally tally_;
    Seconds elapsed_before_{};
    std::unique_ptr<TaskPool> pool_;  // During a run, and a pause.
    std::atomic<bool> finished_ = false;
    std::atomic<bool> paused_ = false;
    alignas(64) std::atomic<bool> interrupt_ = false;  // Read at every node, so it has a cache line of its own.
};

}  // namespace dlx::detail
