#include "techniques/portfolio.hpp"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "common/hash.hpp"
#include "techniques/arguments/counting_arguments.hpp"
#include "techniques/learning/clause_learning.hpp"
#include "techniques/local_search/local_search.hpp"
#include "techniques/orbits/orbit_search.hpp"
#include "techniques/restarts/restarts.hpp"

namespace dlx::detail {

std::span<const BuiltInTechnique> built_in_techniques() {
    static constexpr BuiltInTechnique table[] = {
        {.name = "counting arguments",
         .make = [](auto& problem, auto, auto&) { return counting_arguments(problem); },
         .narrow_share = 6,
         .wide_share = 6},
        {.name = "local search",
         .make = [](auto& problem, auto seed, auto&) { return local_search(problem, seed); },
         .narrow_share = 3,
         .wide_share = 1,
         .is_randomised = true},
        {.name = "clause learning",
         .make = [](auto& problem, auto seed, auto&) { return clause_learning(problem, seed); },
         .narrow_share = 5,
         .wide_share = 1},
        {.name = "random restarts",
         .make = random_restarts,
         .narrow_share = 0.5,
         .wide_share = 6,
         .is_randomised = true},
        {.name = "weighted restarts",
         .make = weighted_restarts,
         .narrow_share = 0.5,
         .wide_share = 1,
         .is_randomised = true},
        {.name = "orbits", .make = orbit_search, .narrow_share = 5, .wide_share = 6},
    };
    return table;
}

namespace {

/// What is left at a root, as a problem of its own.
struct Subproblem {
    explicit Subproblem(Root at) : root(std::move(at)) {
        std::vector<std::uint32_t> scratch(root.problem.item_count());
        problem = extract(root.problem, root.residual, scratch);
    }

    [[nodiscard]] bool is_wide() const {
        constexpr std::size_t options_per_item = 200;
        std::size_t uses = 0;
        for (const Option option : root.residual.options) {
            uses += std::ranges::count_if(root.problem.uses(option),
                                          [&](Use use) { return root.problem.is_primary(use.item); });
        }
        return uses >= options_per_item * root.residual.items.size();
    }

    Root root;
    Problem problem;
};

/// A technique at work on a subproblem, whose solutions become those of the whole.
class OnSubproblem final : public Technique {
public:
    OnSubproblem(const BuiltInTechnique& row, std::shared_ptr<const Subproblem> rest, std::uint64_t seed)
        : row_(row), rest_(std::move(rest)), seed_(seed) {}

    Outcome advance(Ticks ticks) override {
        const Root& root = rest_->root;
        if (!technique_) technique_ = row_.make(rest_->problem, seed_, root.tuning);
        Outcome outcome = technique_->advance(ticks);
        if (outcome.kind != Outcome::solved) return outcome;
        for (Option& option : outcome.solution) option = root.residual.options[index(option)];
        outcome.solution.insert(outcome.solution.end(), root.chosen.begin(), root.chosen.end());
        if (row_.is_randomised) {
            technique_.reset();
            seed_ = mix(seed_);
        }
        return outcome;
    }

private:
    const BuiltInTechnique& row_;
    std::shared_ptr<const Subproblem> rest_;
    std::uint64_t seed_;
    std::unique_ptr<Technique> technique_;
};

bool is_allowed(const BuiltInTechnique& row, const Tuning& tuning) {
    // Restarts are the plain search, which is all that the other engines have.
    if (tuning.engine != Engine::automatic) return row.make == random_restarts;
    return !tuning.only_technique || &row == &built_in_techniques()[*tuning.only_technique];
}

/// The portfolio for one cube.
class CubePortfolio final : public Technique {
public:
    CubePortfolio(const Root& root, std::span<const Step> cube, std::uint64_t seed)
        : root_(root), cube_(cube), seed_(seed) {}

    static Ticks set_up(const Root& root) {
        constexpr Ticks ticks_per_option = 1000;
        return ticks_per_option * root.residual.options.size() / (root.tuning.eager ? 10 : 1);
    }

    Outcome advance(Ticks ticks) override {
        if (schedule_) return next_outcome(*schedule_, ticks);
        if ((granted_ += ticks) < set_up(root_)) return {};
        Root below = root_;
        if (!below.descend(cube_)) return {Outcome::refuted};
        schedule_.emplace(portfolio_at(below, 1), seed_);
        return {};
    }

private:
    const Root& root_;
    std::span<const Step> cube_;
    std::uint64_t seed_;
    Ticks granted_ = 0;
    std::optional<Schedule> schedule_;
};

class PortfolioOracle final : public Oracle {
public:
    PortfolioOracle(const Root& root, const Settings& settings, std::uint64_t seed) : root_(root), seed_(seed) {
        const auto learner =
            std::ranges::find(built_in_techniques(), std::string_view("clause learning"), &BuiltInTechnique::name);
        if (!is_allowed(*learner, root.tuning)) return;
        std::vector<Step> given;
        for (const Option option : root.chosen) given.push_back(Step::take(option));
        for (const Option option : settings.forbidden) given.push_back(Step::drop(option));
        learner_ = learning_oracle(root.problem, std::move(given), seed);
    }

    void ask(std::span<const Step> cube) override {
        // Most cubes fall to the learner long before a portfolio could be set up for them.
        constexpr Ticks head_start = 5'000'000;
        cube_.assign(cube.begin(), cube.end());
        std::vector<TechniqueKind> kinds{
            {[this](std::uint64_t seed) { return std::make_unique<CubePortfolio>(root_, cube_, seed); },
             {.start = root_.tuning.eager ? 0 : head_start + 4 * CubePortfolio::set_up(root_)}}};
        if (learner_) {
            learner_->ask(cube);
            kinds.push_back(lend(*learner_));
        }
        schedule_.emplace(std::move(kinds), ++seed_);
    }
    void prefer(Step step) override {
        if (learner_) learner_->prefer(step);
    }
    Outcome advance(Ticks ticks) override { return next_outcome(*schedule_, ticks); }

private:
    const Root& root_;
    std::uint64_t seed_;
    std::unique_ptr<Oracle> learner_;
    std::vector<Step> cube_;
    std::optional<Schedule> schedule_;
};

}  // namespace

Outcome next_outcome(Schedule& schedule, Ticks ticks) {
    Outcome answer;
    const Ticks spent = schedule.give_turn(ticks, [&](Outcome& outcome) { answer = std::move(outcome); });
    if (answer.kind == Outcome::given_up) answer.kind = Outcome::not_yet;
    answer.spent = spent;
    return spent > 0 ? answer : Outcome{Outcome::given_up};
}

std::vector<TechniqueKind> portfolio_at(const Root& root, unsigned threads) {
    constexpr unsigned threads_per_copy = 4;
    const auto rest = std::make_shared<const Subproblem>(root);
    const bool is_wide = rest->is_wide();
    std::vector<TechniqueKind> kinds;
    for (const BuiltInTechnique& row : built_in_techniques()) {
        if (!is_allowed(row, root.tuning)) continue;
        const auto make = [&row, rest](std::uint64_t seed) { return std::make_unique<OnSubproblem>(row, rest, seed); };
        kinds.insert(kinds.end(), row.is_randomised ? 1 + (threads - 1) / threads_per_copy : 1,
                     {make, {.share = is_wide ? row.wide_share : row.narrow_share}});
    }
    return kinds;
}

Plan with_portfolio(const Job& job, Job::WorkerFactory search) {
    const Root& root = job.root();
    Plan plan{std::move(search)};
    if (root.hooked() || (!root.may_shortcut() && job.settings().techniques.empty())) return plan;
    plan.portfolio = [&job, &root] {
        std::vector<TechniqueKind> kinds = job.settings().techniques;
        if (!root.may_shortcut()) return kinds;
        for (TechniqueKind& kind : portfolio_at(root, job.threads())) kinds.push_back(std::move(kind));
        return kinds;
    };
    if (root.may_shortcut()) {
        plan.oracle = [&job](std::uint64_t seed) { return make_oracle(job.root(), job.settings(), seed); };
    }
    return plan;
}

std::unique_ptr<Oracle> make_oracle(const Root& root, const Settings& settings, std::uint64_t seed) {
    return std::make_unique<PortfolioOracle>(root, settings, seed);
}

}  // namespace dlx::detail
