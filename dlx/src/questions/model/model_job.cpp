// The questions that are one run of a job: `first`, `for_each`, `solutions` and `count`.

#include "questions/model/model_job.hpp"

#include <utility>

#include "model/techniques.hpp"
#include "questions/count/counting.hpp"
#include "questions/pulling.hpp"

namespace dlx {
namespace modelling {
namespace {

Problem checked_skeleton(const Prepared& model, const Settings& settings) {
    check_settings(settings);
    return model.skeleton();
}

/// The skeleton's fingerprint knows nothing of the constraints, so a checkpoint's question carries theirs.
std::string question_about(const Record& record, const std::string& question) {
    return question.empty()
               ? ""
               : question + "-of-model-" + std::to_string(mix(record.hash.value()) ^ record.cover.fingerprint());
}

/// Counts the model's exact-cover problem, where remembered subproblems may spare meeting each solution.
class CountOnOptions final : public Technique {
public:
    CountOnOptions(Problem problem, const Settings& settings, std::optional<Count>& answer)
        : problem_(std::move(problem)),
          settings_{.limits = {.memory = settings.limits.memory}},
          job_(problem_, settings_, {}),
          memory_(detail::CountingMemory::where_allowed(job_.root())),
          answer_(answer) {
        if (!job_.tasks().empty()) search_.emplace(job_.root(), job_.root(), memory_.get()).begin({});
    }

    Outcome advance(Ticks ticks) override {
        constexpr std::uint64_t slice = 64;
        const double end = search_ ? search_->ticks() + static_cast<double>(ticks) : 0;
        if (search_ && !advance_until(*search_, slice, [&] { return search_->ticks() >= end; })) return {};
        answer_ = search_ ? search_->tally().solutions : 0;
        return {Outcome::refuted};
    }

private:
    Problem problem_;
    Settings settings_;
    detail::Job job_;
    std::unique_ptr<detail::CountingMemory> memory_;
    std::optional<detail::Search<detail::Counting>> search_;
    std::optional<Count>& answer_;
};

}  // namespace

void check_settings(const Settings& settings) {
    const auto& [prune, bound, branch] = settings.hooks;
    if (prune || bound || branch || !settings.forced.empty() || !settings.forbidden.empty() ||
        !settings.techniques.empty())
        throw Error("a model takes no hooks, techniques, or forced or forbidden options: add a constraint instead");
}

// The engine is one that leaves the skeleton as it is, since nothing that holds of that need hold of the model.
ModelJob::ModelJob(const Prepared& model, const Settings& settings, const std::string& question, bool is_eager)
    : model_(model),
      skeleton_(checked_skeleton(model, settings)),
      job(skeleton_, settings, {.engine = Engine::links, .eager = is_eager}, question_about(model.record, question)) {}

detail::Plan ModelJob::plan(MaskSearch::Receiver receive) const {
    detail::Plan plan{[this, receive = std::move(receive)] {
        return std::make_unique<MaskSearch>(model_, receive, job.settings().seed);
    }};
    if (job.settings().engine != Engine::automatic) return plan;
    plan.portfolio = [this] { return model_portfolio(model_); };
    plan.oracle = [this](std::uint64_t seed) { return model_learner(model_, seed); };
    // A search that leans on the learner is there to hand over its solutions, and to list them where they abound.
    constexpr double ratio_beside_masks = 0.03, ratio_beside_houses = 0.1, fraction_for_learner = 4;
    plan.fraction = fraction_for_learner;
    if (model_.has_small_houses()) plan.ratio = ratio_beside_houses;
    if (model_.suits_masks()) plan.ratio = ratio_beside_masks;
    return plan;
}

detail::Plan ModelJob::listing(const AssignmentVisitor& visit) {
    if (!visit) throw Error("the visitor is empty");
    return plan([this, &visit](Values values) {
        const std::scoped_lock lock(visitor_mutex_);
        if (job.finished()) return false;
        try {
            if (visit(values) == Next::stop) job.finish();
        } catch (...) {
            job.finish();  // A visitor that has thrown must not be called again.
            throw;
        }
        return true;
    });
}

AssignmentResult first(const Prepared& model, const Settings& settings) {
    ModelJob asking(model, settings);
    Assignment solution;
    const AssignmentVisitor take = [&](Values values) {
        return solution.assign(values.begin(), values.end()), Next::stop;
    };
    const CountResult result = asking.run(asking.listing(take));
    return {result.count == 0 ? result.status : Status::solved, std::move(solution), result.statistics};
}

CountResult for_each(const Prepared& model, const AssignmentVisitor& visit, const Settings& settings) {
    ModelJob asking(model, settings, "all");
    return asking.run(asking.listing(visit));
}

CountResult count(const Prepared& model, const Settings& settings) {
    ModelJob asking(model, settings, "count");
    std::optional<Count> whole;
    const auto on_options = [&](std::uint64_t /*seed*/) -> std::unique_ptr<Technique> {
        std::optional<Problem> problem = affordable_problem(model);
        return problem ? std::make_unique<CountOnOptions>(std::move(*problem), settings, whole) : nullptr;
    };
    constexpr Ticks head_start = 20'000'000;
    // The options of what suits the masks are slow to search, and their subproblems seldom recur.
    const Ticks patience = model.suits_masks() ? 24 : 8;
    const Quota quota{.share = 1 / static_cast<double>(patience),
                      .start = head_start + patience * problem_set_up(model)};
    detail::SideSearches side({{on_options, quota}}, settings.seed, [&](Outcome& outcome) {
        if (outcome.kind == Outcome::refuted) asking.job.finish();
    });
    detail::Plan plan = asking.plan(nullptr);
    if (settings.engine == Engine::automatic && settings.shard.count == 1) plan.sides = {&side};
    const CountResult result = asking.run(std::move(plan));
    return whole ? CountResult{*whole == 0 ? Status::no_solution : Status::solved, *whole, result.statistics} : result;
}

}  // namespace modelling

AssignmentResult first(const Model& model, const Settings& settings) {
    return first(modelling::Prepared(model.record()), settings);
}

CountResult for_each(const Model& model, const AssignmentVisitor& visit, const Settings& settings) {
    return for_each(modelling::Prepared(model.record()), visit, settings);
}

CountResult count(const Model& model, const Settings& settings) {
    return count(modelling::Prepared(model.record()), settings);
}

struct Assignments::Puller {
    Puller(Model given, Settings its_settings)
        : model(std::move(given)),
          prepared(model.record()),
          settings(std::move(its_settings)),
          asking(prepared, settings),
          pulling(asking.job),
          take([this](std::span<const Value> values) {
              return pulling.offer({values.begin(), values.end()}), Next::more;
          }) {
        pulling.set_plan(asking.listing(take));
    }

    Model model;
    modelling::Prepared prepared;
    Settings settings;
    modelling::ModelJob asking;
    detail::Pulling<Assignment> pulling;
    AssignmentVisitor take;
};

Assignments::Assignments(std::unique_ptr<Puller> puller) : puller_(std::move(puller)) {}
Assignments::Assignments(Assignments&& other) noexcept = default;
Assignments& Assignments::operator=(Assignments&& other) noexcept = default;
Assignments::~Assignments() = default;

std::optional<Assignment> Assignments::next() { return puller_->pulling.next(); }
CountResult Assignments::result() const { return puller_->pulling.result(); }

Assignments solutions(Model model, const Settings& settings) {
    return Assignments(std::make_unique<Assignments::Puller>(std::move(model), settings));
}

}  // namespace dlx
