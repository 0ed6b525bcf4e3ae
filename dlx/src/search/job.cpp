#include "search/job.hpp"

#include <algorithm>
#include <cmath>

#include "common/threads.hpp"
#include "search/shards.hpp"
#include "search/simplify.hpp"
#include "search/task_pool.hpp"

namespace dlx::detail {

Job::Job(const Problem& problem, const Settings& settings, const Tuning& tuning, const std::string& question)
    : budget_(settings),
      settings_(settings),
      threads_(thread_count(settings.threads)),
      root_(make_root(problem, settings, tuning)) {
    for (const TechniqueKind& kind : settings.techniques) {
        if (!kind.make || !(kind.quota.share > 0))
            throw Error("a technique needs a way to make it, and a share above 0");
    }
    const Checkpoints& checkpoints = settings.checkpoints;
    if (std::isnan(checkpoints.interval.count())) throw Error("the interval between checkpoints is not a number");
    if (checkpoints.save || checkpoints.resume) {
        if (question.empty()) throw Error("this question takes no checkpoints");
        identity_ = identify(problem, settings, question);
    }
    if (checkpoints.resume) {
        const Saved& saved = open_checkpoint(*checkpoints.resume, identity_, problem);
        tasks_ = saved.tasks;
        has_tasks_ = saved.has_tasks;
        tally_ = saved.tally;
        elapsed_before_ = saved.elapsed;
        resumed_solutions = saved.solutions;
    }
    const std::function<bool()> out_of_time = [this] { return expired(); };
    if (!has_tasks_) {
        auto tasks = tasks_of_shard(root_, settings.shard, out_of_time);
        has_tasks_ = tasks.has_value();
        // The whole tree stands in for them, and is never searched, as the job has expired.
        tasks_ = std::move(tasks).value_or(std::vector<Task>(1));
    }
    if (root_.viable && !tasks_.empty() && root_.may_shortcut()) simplify(root_, out_of_time);
    if (!root_.viable) tasks_.clear();
}

Job::~Job() = default;

void Job::put_off(Task task) { pool_->put_off(std::move(task)); }
std::optional<Task> Job::take_task(const std::function<bool(const Task&)>& is_wanted) { return pool_->take(is_wanted); }

bool Job::run(const WorkerFactory& make_worker) {
    if (!pool_ && !tasks_.empty() && !finished_ && !expired()) pool_ = std::make_unique<TaskPool>(*this, make_worker);
    // Workers refer to the question's own variables, so they go before any exception leaves it.
    try {
        if (pool_ && !pool_->run()) return false;
    } catch (...) {
        pool_.reset();
        throw;
    }
    pool_.reset();
    if (finished_ || tasks_.empty()) return true;
    if (settings_.checkpoints.save) save(tasks_, tally_);
    return false;
}

CountResult Job::count_result(bool complete) const {
    const Status ending = tally_.solutions == 0 ? Status::no_solution : Status::solved;
    return {complete ? ending : Status::stopped, tally_.solutions, statistics()};
}

void Job::save(std::vector<Task> tasks, const Tally& tally) const {
    Saved saved{identity_, tally, elapsed(), {}, std::move(tasks), {}, has_tasks_};
    if (solutions_to_save) saved.solutions = solutions_to_save();
    settings_.checkpoints.save(CheckpointAccess::wrap(std::move(saved)));
}

void Job::report(const std::vector<Task>& tasks, const Tally& tally) const {
    double left = 0;
    for (const Task& task : tasks) left += task.fraction();
    Progress progress{std::max(0.0, 1 - left), tally.solutions, tally.nodes, elapsed()};
    if (complete_progress) complete_progress(tasks, progress);
    settings_.on_progress(progress);
}

}  // namespace dlx::detail
