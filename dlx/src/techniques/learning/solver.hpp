#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "common/random.hpp"
#include "search/luby.hpp"
#include "techniques/learning/activity.hpp"
#include "techniques/learning/analysis.hpp"
#include "techniques/learning/propagator.hpp"

namespace dlx::detail::learning {

/// Conflict-driven clause learning. The formula must outlive it.
class Solver {
public:
    enum class Answer { unknown, satisfiable, unsatisfiable };
    /// To exhaust a formula, it pays to remember conflicts for longer and always to choose, rather than to steer back
    /// toward what nearly was a model.
    enum class Aim { any_model, all_models };

    Solver(const Formula& formula, std::uint64_t seed, Aim aim = Aim::any_model);
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    /// Confines the search to the models in which these literals are true. What it learns holds whatever is assumed.
    void assume(std::vector<Literal> assumptions);
    /// Goes on for about so many ticks.
    Answer solve(Ticks ticks);
    /// Reads the model that `solve` has just found.
    [[nodiscard]] bool is_true(Literal literal) const { return propagator_.value(literal) == Value::yes; }

    /// Adds a unit clause.
    void fix(Literal literal);
    /// Adds a clause that has no variable twice. The model, if it had one, is gone.
    void add_clause(Literals clause);
    /// Whether the literal is known to be true in every model.
    [[nodiscard]] bool is_fixed(Literal literal) const {
        return is_true(literal) && propagator_.level_of(variable_of(literal)) == 0;
    }
    /// Rules out the model that `solve` has just found, and no other.
    void exclude_model();
    /// Has the next search try this literal early.
    void prefer(Literal literal);

    [[nodiscard]] Ticks ticks() const { return propagator_.ticks; }
    /// Its work since the last call.
    Ticks take_ticks() { return ticks() - std::exchange(ticks_taken_, ticks()); }

private:
    // Each grows as the search goes on. The first two are in conflicts.
    static constexpr std::uint64_t reduction_interval = 300;
    static constexpr std::uint64_t rephasing_interval = 1000;
    static constexpr Ticks switching_interval = 10'000'000;

    void learn_from_conflict();
    void backtrack(std::uint32_t level);
    [[nodiscard]] Literal next_decision();
    [[nodiscard]] bool should_restart() const;
    void restart();
    void note_progress();
    void rephase();
    void reduce();

    Propagator propagator_;
    Analysis analysis_;
    Activity activity_;
    Random random_;
    Aim aim_;
    Ticks ticks_taken_ = 0;

    // They are decided before anything else. The first `assumed_` are true from the level `assumed_level_` on.
    std::vector<Literal> assumptions_;
    std::size_t assumed_ = 0;
    std::uint32_t assumed_level_ = 0;

    // Of each variable: the literal that was last true, and the one on the longest trail without a conflict.
    std::vector<Literal> saved_;
    std::vector<Literal> target_;
    std::size_t target_length_ = 0;

    // It alternates between restarting whenever the glue rises, and long, stable runs toward `target_`.
    bool stable_ = false;
    double recent_glue_ = 0;
    double usual_glue_ = 0;
    Luby luby_;

    std::uint64_t conflicts_ = 0;
    std::uint64_t last_restart_ = 0;
    std::uint64_t reductions_ = 0;
    std::uint64_t next_reduction_ = reduction_interval;
    std::size_t arena_limit_ = 0;
    std::uint64_t rephasings_ = 0;
    std::uint64_t next_rephasing_ = rephasing_interval;
    std::uint64_t switches_ = 0;
    Ticks next_switch_ = switching_interval;
};

}  // namespace dlx::detail::learning
