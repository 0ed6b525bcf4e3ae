#include "techniques/learning/clause_learning.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "techniques/learning/encoding.hpp"
#include "techniques/learning/solver.hpp"
#include "techniques/learning/symmetry.hpp"

namespace dlx::detail {
namespace learning {
namespace {

// In literals. Beyond it, one step of the search for symmetries would not get far enough.
constexpr std::size_t longest_for_symmetry = 400'000;

/// A solver for a problem, which is set up once that has been paid for, so that an easy problem never starts it.
class Learner {
public:
    Learner(const Problem& problem, std::uint64_t seed)
        : problem_(problem), seed_(seed), unpaid_(set_up_ticks(problem)), is_too_large_(unpaid_ > longest_set_up) {}

    /// How the turn ends, if it all goes toward the set-up.
    std::optional<Outcome> pay(Ticks ticks) {
        if (is_too_large_) return Outcome{.kind = Outcome::given_up, .spent = 0};
        if (unpaid_ == 0) return std::nullopt;
        const Ticks paid = std::min(ticks, unpaid_);
        unpaid_ -= paid;
        return Outcome{.spent = paid};
    }

    void start(Encoding::Tables tables) {
        solver.reset();
        encoding.emplace(problem_, tables);
        solver.emplace(encoding->formula(), seed_);
    }

    Outcome solve(Ticks ticks) {
        const Solver::Answer answer = solver->solve(ticks);
        Outcome outcome{.kind = answer == Solver::Answer::unsatisfiable ? Outcome::refuted : Outcome::not_yet};
        if (answer == Solver::Answer::satisfiable) {
            outcome = {Outcome::solved, encoding->decode([&](Literal literal) { return solver->is_true(literal); })};
        }
        outcome.spent = solver->take_ticks();
        return outcome;
    }

    std::optional<Encoding> encoding;
    std::optional<Solver> solver;

private:
    const Problem& problem_;
    std::uint64_t seed_;
    Ticks unpaid_;
    bool is_too_large_;
};

class ClauseLearning final : public Technique {
public:
    ClauseLearning(const Problem& problem, std::uint64_t seed) : learner_(problem, seed) {}

    Outcome advance(Ticks ticks) override {
        if (const auto unpaid = learner_.pay(ticks)) return *unpaid;
        if (!learner_.solver) learner_.start(Encoding::Tables::as_clauses);
        if (std::exchange(is_at_model_, false)) {
            // The solutions that a broken symmetry ruled out are wanted now.
            std::exchange(has_broken_symmetry_, false) ? learner_.start(Encoding::Tables::as_clauses)
                                                       : learner_.solver->exclude_model();
        }
        if (const Ticks spent = break_symmetry(); spent > 0) return {.spent = spent};
        Outcome outcome = learner_.solve(ticks);
        is_at_model_ = outcome.kind == Outcome::solved;
        symmetry_done_ = symmetry_done_ || is_at_model_;
        return outcome;
    }

private:
    // It takes turns with the search until it has nothing more to find. Returns its work.
    Ticks break_symmetry() {
        const Formula& formula = learner_.encoding->formula();
        if (symmetry_done_) symmetry_.reset();
        if (symmetry_done_ || formula.length() > longest_for_symmetry || learner_.solver->ticks() <= symmetry_ticks_)
            return 0;
        if (!symmetry_) symmetry_.emplace(formula);
        for (const Literal literal : symmetry_->step()) {
            learner_.solver->fix(literal);
            has_broken_symmetry_ = true;
        }
        symmetry_done_ = symmetry_->exhausted();
        return symmetry_->ticks() - std::exchange(symmetry_ticks_, symmetry_->ticks());
    }

    Learner learner_;
    bool is_at_model_ = false;
    std::optional<Symmetry> symmetry_;
    Ticks symmetry_ticks_ = 0;
    bool symmetry_done_ = false;
    bool has_broken_symmetry_ = false;
};

class LearningOracle final : public Oracle {
public:
    LearningOracle(const Problem& problem, std::vector<Step> given, std::uint64_t seed)
        : learner_(problem, seed), given_(std::move(given)) {}

    void ask(std::span<const Step> cube) override {
        cube_.assign(cube.begin(), cube.end());
        is_assumed_ = false;
    }

    void prefer(Step step) override {
        const Literal chosen = learner_.solver ? learner_.encoding->chosen(step.option()) : no_literal;
        if (chosen != no_literal) learner_.solver->prefer(step.takes() ? chosen : negation(chosen));
    }

    Outcome advance(Ticks ticks) override {
        if (const auto unpaid = learner_.pay(ticks)) return *unpaid;
        // After running out of memory in a turn, the solver cannot be trusted.
        if (std::exchange(is_in_turn_, true)) return {.kind = Outcome::given_up, .spent = 0};
        if (!std::exchange(is_assumed_, true)) assume();
        Outcome outcome = learner_.solve(ticks);
        is_in_turn_ = false;
        return outcome;
    }

private:
    // The row of a table that became clauses has no literal to deny.
    void assume() {
        const auto can_say = [&](Step step) { return learner_.encoding->can_say(step); };
        const bool is_new = !learner_.solver;
        if (is_new) learner_.start(Encoding::Tables::as_clauses);
        const bool fits = (!is_new || std::ranges::all_of(given_, can_say)) && std::ranges::all_of(cube_, can_say);
        if (!fits) learner_.start(Encoding::Tables::as_options);
        if (is_new || !fits) {
            for (const Literal literal : learner_.encoding->literals_of(given_)) learner_.solver->fix(literal);
        }
        learner_.solver->assume(learner_.encoding->literals_of(cube_));
    }

    Learner learner_;
    std::vector<Step> given_;
    std::vector<Step> cube_;
    bool is_assumed_ = false;
    bool is_in_turn_ = false;
};

}  // namespace
}  // namespace learning

std::unique_ptr<Technique> clause_learning(const Problem& problem, std::uint64_t seed) {
    return std::make_unique<learning::ClauseLearning>(problem, seed);
}

std::unique_ptr<Oracle> learning_oracle(const Problem& problem, std::vector<Step> given, std::uint64_t seed) {
    return std::make_unique<learning::LearningOracle>(problem, std::move(given), seed);
}

}  // namespace dlx::detail
