#include "dlx/viable.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>

#include "common/budget.hpp"
#include "dlx/verify.hpp"
#include "search/root.hpp"
#include "techniques/learning/encoding.hpp"
#include "techniques/learning/solver.hpp"

namespace dlx {
namespace detail::learning {
namespace {

constexpr Ticks slice = 1'000'000;
// A rough price for a node of `first`, by which the learner gets about as much time as it does.
constexpr Ticks ticks_per_node = 1000;

// Seeks for each option a witness: a solution that holds it or, for `forced_options`, one that does not.
//
// One learner answers all these questions under assumptions, and keeps what it learns. Where it stalls, `first` has a
// try. Both are bounded, more loosely in each round, so that a hard option does not hold up the easy ones.
class Witnesses {
public:
    /// With no options `asked` about, it is all of them.
    Witnesses(const Problem& problem, const Settings& settings, bool holding,
              std::optional<std::span<const Option>> asked = {})
        : problem_(problem), known_(settings), budget_(settings), holding_(holding), states_(problem.option_count()) {
        if (settings.hooks.prune || settings.hooks.bound || settings.hooks.branch || settings.shard.index != 1 ||
            settings.shard.count != 1 || settings.checkpoints.save || settings.checkpoints.resume) {
            throw Error("this question takes no hooks, shard or checkpoints");
        }
        check_options(problem, settings.forced);
        check_options(problem, settings.forbidden);
        if (asked) ask_only(*asked);
        if (settings.on_progress) {
            known_.on_progress = [this, &settings](const Progress&) { settings.on_progress(progress()); };
        }
        const Ticks set_up = set_up_ticks(problem);
        least_patience_ = patience_ = 5 * slice + 2 * set_up;
        if (settings.engine != Engine::automatic || set_up > longest_set_up || budget_.is_spent()) return;
        if (asked) encoding_.emplace(problem, Encoding::Tables::as_clauses);
        if (!asked || !have_literals(*asked) || !have_literals(settings.forced) || !have_literals(settings.forbidden)) {
            encoding_.emplace(problem, Encoding::Tables::as_options);
        }
        solver_.emplace(encoding_->formula(), settings.seed);
        for (const Option option : settings.forced) solver_->fix(chosen(option));
        for (const Option option : settings.forbidden) solver_->fix(negation(chosen(option)));
    }

    OptionsResult run() {
        const Status start = seek(std::nullopt, unlimited_work);
        if (start == Status::no_solution) return {start, {}, {}, budget_.statistics()};
        for (std::uint64_t work = 100'000; decided_ < states_.size() && !budget_.is_spent(); work *= 4) {
            for (std::uint32_t option = 0; option < states_.size(); ++option) {
                if (states_[option] != State::open) continue;
                if (budget_.is_spent()) break;
                if (seek(Option{option}, work) == Status::no_solution) refute(Option{option});
            }
        }
        const bool complete = start == Status::solved && decided_ == states_.size();
        return {complete ? Status::solved : Status::stopped,
                options_that_are(holding_ ? State::witnessed : State::refuted), options_that_are(State::open),
                budget_.statistics()};
    }

private:
    enum class State : std::uint8_t { open, witnessed, refuted, unasked };

    void ask_only(std::span<const Option> options) {
        check_options(problem_, options);
        std::ranges::fill(states_, State::unasked);
        for (const Option option : options) states_[index(option)] = State::open;
        decided_ = std::ranges::count(states_, State::unasked);
    }

    [[nodiscard]] Literal chosen(Option option) const { return encoding_->chosen(option); }
    [[nodiscard]] bool have_literals(std::span<const Option> options) const {
        return std::ranges::all_of(options, [&](Option option) { return chosen(option) != no_literal; });
    }

    [[nodiscard]] Literal wanted(Option option) const { return holding_ ? chosen(option) : negation(chosen(option)); }

    [[nodiscard]] std::vector<Option> options_that_are(State state) const {
        std::vector<Option> options;
        for (std::uint32_t option = 0; option < states_.size(); ++option) {
            if (states_[option] == state) options.push_back(Option{option});
        }
        return options;
    }

    [[nodiscard]] Progress progress() const {
        const double fraction =
            static_cast<double>(decided_) / static_cast<double>(std::max<std::size_t>(1, states_.size()));
        return {fraction, solutions_, budget_.work_done(), budget_.elapsed()};
    }

    // Looks for a witness for the option, or else for any solution.
    Status seek(std::optional<Option> option, std::uint64_t work) {
        const Status learned = solver_ ? ask_learner(option ? wanted(*option) : no_literal) : Status::stopped;
        if (learned != Status::stopped || budget_.is_spent()) return learned;
        Settings settings = budget_.limit(known_, work);
        if (option) (holding_ ? settings.forced : settings.forbidden).push_back(*option);
        const FirstResult result = first(problem_, settings);
        budget_.charge(result.statistics);
        patience_ = least_patience_ + ticks_per_node * result.statistics.nodes;
        if (result.status == Status::solved) witness(result.solution);
        return result.status;
    }

    Status ask_learner(Literal assumption) {
        for (const Ticks start = solver_->ticks(); solver_->ticks() - start < patience_ && !budget_.is_spent();) {
            const std::uint64_t before = solver_->decisions();
            const Solver::Answer answer = solver_->solve(slice, assumption);
            budget_.charge(solver_->decisions() - before);
            report_if_due();
            if (answer == Solver::Answer::unsatisfiable) return Status::no_solution;
            if (answer == Solver::Answer::unknown) continue;
            witness(encoding_->decode([&](Literal literal) { return solver_->is_true(literal); }));
            return Status::solved;
        }
        return Status::stopped;
    }

    void report_if_due() {
        if (!known_.on_progress || budget_.elapsed() < last_report_ + Seconds(0.25)) return;
        last_report_ = budget_.elapsed();
        known_.on_progress({});
    }

    // Uses a solution for all that it shows, and steers the next one toward what it does not.
    void witness(const Solution& solution) {
        if (const auto fault = verify(problem_, solution)) throw std::logic_error("a false solution: " + *fault);
        ++solutions_;
        std::vector<bool> held(states_.size());
        for (const Option option : solution) held[index(option)] = true;
        for (std::uint32_t option = 0; option < states_.size(); ++option) {
            if (states_[option] != State::open) continue;
            if (held[option] == holding_) {
                states_[option] = State::witnessed;
                ++decided_;
            } else if (solver_) {
                solver_->prefer(wanted(Option{option}));
            }
        }
    }

    void refute(Option option) {
        states_[index(option)] = State::refuted;
        ++decided_;
        (holding_ ? known_.forbidden : known_.forced).push_back(option);
        if (solver_) solver_->fix(negation(wanted(option)));
    }

    const Problem& problem_;
    Settings known_;  // The caller's, with what has been proved since.
    Budget budget_;
    bool holding_;
    std::vector<State> states_;
    std::size_t decided_ = 0;
    std::uint64_t solutions_ = 0;
    Seconds last_report_{};
    std::optional<Encoding> encoding_;
    std::optional<Solver> solver_;
    Ticks least_patience_;
    Ticks patience_;  // What the learner may spend on one question.
};

}  // namespace
}  // namespace detail::learning

OptionsResult viable(const Problem& problem, const Settings& settings) {
    return detail::learning::Witnesses(problem, settings, true).run();
}

OptionsResult viable_among(const Problem& problem, std::span<const Option> options, const Settings& settings) {
    return detail::learning::Witnesses(problem, settings, true, options).run();
}

OptionsResult forced_options(const Problem& problem, const Settings& settings) {
    return detail::learning::Witnesses(problem, settings, false).run();
}

}  // namespace dlx
