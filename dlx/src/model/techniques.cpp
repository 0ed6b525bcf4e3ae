#include "model/techniques.hpp"

#include <algorithm>
#include <utility>

#include "model/clauses.hpp"
#include "model/mask_search.hpp"
#include "model/options.hpp"
#include "search/luby.hpp"
#include "techniques/learning/solver.hpp"
#include "techniques/portfolio.hpp"

namespace dlx::modelling {
namespace {

using detail::Oracle;
using detail::Step;
using detail::learning::Solver;

/// A larger lowering takes too much memory, and too long between two looks at the limits.
constexpr std::size_t largest_lowering = 4'000'000;

/// A set-up that waits until it has been paid for, so that an easy model never starts it.
class SetUp {
public:
    explicit SetUp(Ticks ticks) : unpaid_(ticks) {}

    /// How the turn ends, if it all goes toward the set-up.
    std::optional<Outcome> pay(Ticks ticks) {
        if (unpaid_ == 0) return std::nullopt;
        const Ticks paid = std::min(ticks, unpaid_);
        unpaid_ -= paid;
        return Outcome{.spent = paid};
    }

private:
    Ticks unpaid_;
};

class ModelLearner final : public Oracle {
public:
    ModelLearner(const Prepared& model, std::uint64_t seed)
        : model_(model), seed_(seed), size_(model.lowered_size()), set_up_(ticks_per_literal * size_) {}

    void ask(std::span<const Step> cube) override {
        cube_.emplace(cube.begin(), cube.end());
        is_assumed_ = false;
    }

    void prefer(Step step) override {
        if (solver_) solver_->prefer(literal_of(step));
    }

    Outcome advance(Ticks ticks) override {
        // After an exception in a turn, the solver cannot be trusted.
        if (size_ > largest_lowering || is_in_turn_) return {.kind = Outcome::given_up};
        if (const auto unpaid = set_up_.pay(ticks)) return *unpaid;
        is_in_turn_ = true;
        if (!solver_) start();
        if (cube_ && !std::exchange(is_assumed_, true)) {
            std::vector<Literal> assumptions;
            for (const Step step : *cube_) assumptions.push_back(literal_of(step));
            solver_->assume(std::move(assumptions));
        }
        Outcome outcome = solve(ticks);
        is_in_turn_ = false;
        return outcome;
    }

private:
    static constexpr Ticks ticks_per_literal = 30;

    [[nodiscard]] Literal literal_of(Step step) const {
        const Var var = model_.var_of(step.option());
        const Literal literal = clauses_->at_rank(var, index(step.option()) - model_.starts[var]);
        return step.takes() ? literal : negation(literal);
    }

    void start() {
        const Domains& domains = model_.record.domains;
        clauses_.emplace(domains);
        for (std::size_t at = 0; at < model_.lowered_count; ++at) model_.conditions[at]->add_clauses(*clauses_);
        // Among many values it pays always to choose one. Among two, it pays to go back to the last.
        const bool is_boolean = model_.starts.back() <= 3 * domains.size();
        solver_.emplace(clauses_->formula(), seed_, is_boolean ? Solver::Aim::any_model : Solver::Aim::all_models);
        clauses_->hand_over(*solver_);
    }

    Outcome solve(Ticks ticks) {
        for (Ticks spent = 0;;) {
            const Solver::Answer answer = solver_->solve(ticks - spent);
            spent += solver_->take_ticks();
            if (answer == Solver::Answer::unsatisfiable) return {.kind = Outcome::refuted, .spent = spent};
            if (answer == Solver::Answer::unknown) return {.spent = spent};
            const std::vector<Value> values = read_values();
            spent += 10 * model_.starts.back();
            if (check(values)) return {.kind = Outcome::solved, .solution = model_.encode(values), .spent = spent};
            if (spent >= ticks) return {.spent = spent};
        }
    }

    [[nodiscard]] std::vector<Value> read_values() const {
        std::vector<Value> values;
        for (const Domain& domain : model_.record.domains) {
            std::size_t rank = 0;
            while (!solver_->is_true(clauses_->at_rank(values.size(), rank))) ++rank;
            values.push_back(domain.values[rank]);
        }
        return values;
    }

    bool check(Values values) {
        bool all_hold = true;
        for (const SharedCondition& condition : std::span(model_.conditions).first(model_.origins.size())) {
            if (condition->holds(values)) continue;
            condition->explain(values, *clauses_);
            all_hold = false;
        }
        if (!all_hold || cube_) return all_hold;
        Vars all(values.size());
        for (Var var = 0; var < all.size(); ++var) all[var] = var;
        clauses_->forbid(all, values);
        return true;
    }

    const Prepared& model_;
    std::uint64_t seed_;
    std::size_t size_;
    SetUp set_up_;
    std::optional<Clauses> clauses_;
    std::optional<Solver> solver_;
    std::optional<std::vector<Step>> cube_;
    bool is_assumed_ = false;
    bool is_in_turn_ = false;
};

class MaskRestarts final : public Oracle {
public:
    MaskRestarts(const Prepared& model, std::uint64_t seed)
        : search_(
              model, [this, &model](Values values) { return found_ = model.encode(values), has_found_ = true; },
              seed | 1) {}

    void ask(std::span<const Step> cube) override {
        cube_ = {};
        for (const Step& step : cube) cube_.add_level({&step, 1}, 1);
        luby_ = {};
        run_left_ = 0;
        has_found_ = false;
    }
    void prefer(Step step) override {
        if (step.takes()) search_.prefer(step.option());
    }

    Outcome advance(Ticks ticks) override {
        constexpr std::uint64_t shortest_run = 256, slice = 16;
        if (has_found_) return {.kind = Outcome::given_up, .spent = 0};
        const double start = search_.ticks();
        const auto spent = [&] { return static_cast<Ticks>(search_.ticks() - start); };
        do {
            if (run_left_ == 0) {
                search_.begin(cube_);
                run_left_ = shortest_run * luby_.length();
                luby_.advance();
            }
            const bool is_finished = search_.advance(slice, has_found_);
            run_left_ -= slice;
            if (has_found_) return {.kind = Outcome::solved, .solution = std::move(found_), .spent = spent()};
            if (is_finished) return {.kind = Outcome::refuted, .spent = spent()};
        } while (spent() < ticks);
        return {.spent = spent()};
    }

private:
    MaskSearch search_;
    detail::Task cube_;
    detail::Luby luby_;
    std::uint64_t run_left_ = 0;
    Solution found_;
    std::atomic<bool> has_found_ = false;
};

class BothOracles final : public Oracle {
public:
    BothOracles(const Prepared& model, std::uint64_t seed) : restarts_(model, seed), learner_(model, seed) {}

    void ask(std::span<const Step> cube) override {
        restarts_.ask(cube);
        learner_.ask(cube);
        schedule_.emplace(std::vector{lend(restarts_), lend(learner_)});
    }
    void prefer(Step step) override {
        restarts_.prefer(step);
        learner_.prefer(step);
    }
    Outcome advance(Ticks ticks) override { return detail::next_outcome(*schedule_, ticks); }

private:
    MaskRestarts restarts_;
    ModelLearner learner_;
    std::optional<Schedule> schedule_;
};

class PortfolioOnOptions final : public Technique {
public:
    PortfolioOnOptions(const Prepared& model, std::uint64_t seed)
        : model_(model), seed_(seed), set_up_(problem_set_up(model)) {}

    Outcome advance(Ticks ticks) override {
        if (const auto unpaid = set_up_.pay(ticks)) return *unpaid;
        if (!schedule_) {
            problem_ = affordable_problem(model_);
            if (!problem_) return {.kind = Outcome::given_up};
            schedule_.emplace(detail::portfolio_at(detail::make_root(*problem_, {}, {}), 1), seed_);
        }
        Outcome outcome = detail::next_outcome(*schedule_, ticks);
        if (outcome.kind != Outcome::solved) return outcome;
        detail::verify_found(*problem_, {}, outcome.solution);
        outcome.solution.resize(model_.record.domains.size());
        return outcome;
    }

private:
    const Prepared& model_;
    std::uint64_t seed_;
    SetUp set_up_;
    std::optional<Problem> problem_;
    std::optional<Schedule> schedule_;
};

}  // namespace

std::unique_ptr<Oracle> model_learner(const Prepared& model, std::uint64_t seed) {
    return std::make_unique<ModelLearner>(model, seed);
}

std::unique_ptr<Oracle> mask_restarts(const Prepared& model, std::uint64_t seed) {
    return std::make_unique<MaskRestarts>(model, seed);
}

std::unique_ptr<Oracle> model_oracle(const Prepared& model, std::uint64_t seed) {
    return std::make_unique<BothOracles>(model, seed);
}

std::vector<TechniqueKind> model_portfolio(const Prepared& model) {
    // The learner proves most, and the others are for the luck that it lacks. Options say it best where they were
    // given.
    constexpr Ticks head_start = 1'000'000'000;
    const bool is_cover = 2 * model.record.option_vars.size() > model.record.domains.size();
    // Clauses make little of values by the thousand, such as the words of a crossword.
    const bool is_wide = model.starts.back() > word_size * model.record.domains.size();
    return {{[&model](std::uint64_t seed) { return model_learner(model, seed); },
             is_wide ? Quota{.share = 0.05, .start = head_start / 10} : Quota()},
            {[&model](std::uint64_t seed) { return mask_restarts(model, seed); },
             model.suits_masks() ? Quota() : Quota{.share = 0.2, .start = head_start / 4}},
            {[&model](std::uint64_t seed) { return std::make_unique<PortfolioOnOptions>(model, seed); },
             is_cover ? Quota{.share = 2} : Quota{.share = 0.2, .start = head_start}}};
}

std::optional<Problem> affordable_problem(const Prepared& model) try {
    if (model.lowered_size() > largest_lowering) return std::nullopt;
    return Options::of(model);
} catch (const Error&) {
    return std::nullopt;
}

Ticks problem_set_up(const Prepared& model) {
    constexpr Ticks ticks_per_use = 100;
    return ticks_per_use * model.lowered_size();
}

}  // namespace dlx::modelling
