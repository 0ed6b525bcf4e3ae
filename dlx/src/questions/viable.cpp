#include "dlx/viable.hpp"

#include <algorithm>
#include <cstdint>
#include <new>
#include <optional>

#include "common/budget.hpp"
#include "questions/exchanges.hpp"
#include "questions/questions.hpp"
#include "techniques/portfolio.hpp"

namespace dlx {
namespace detail {
namespace {

// Seeks for each option a witness: a solution that holds it or, for `forced_options`, one that does not.
//
// One oracle answers all these questions, and keeps what it learns. Its work on each is bounded, more loosely in each
// round, so that a hard option does not hold up the easy ones.
class Witnesses {
public:
    /// With no options `asked` about, it is all of them.
    Witnesses(const Problem& problem, const Settings& settings, bool holding,
              std::optional<std::span<const Option>> asked = {}, std::unique_ptr<Oracle> stricter = nullptr)
        : problem_(problem),
          settings_(settings),
          budget_(settings),
          root_(make_root(problem, settings, {settings.engine})),
          may_exchange_(!stricter),
          oracle_(stricter ? std::move(stricter) : make_oracle(root_, settings, settings.seed)),
          holding_(holding),
          states_(problem.option_count(), asked ? State::unasked : State::open) {
        check_whole_search(settings);
        check_options(problem, asked.value_or(std::span<const Option>()));
        for (const Option option : asked.value_or(std::span<const Option>())) states_[index(option)] = State::open;
        for (std::uint32_t option = 0; option < states_.size(); ++option) {
            if (states_[option] == State::open) open_.push_back(Option{option});
        }
    }

    OptionsResult run() {
        const Status start = root_.viable ? seek({}, endless) : Status::no_solution;
        if (start == Status::no_solution) return {start, {}, {}, budget_.statistics()};
        for (Ticks patience = first_patience; !open_.empty() && !budget_.is_spent(); patience *= 4) {
            for (const Option option : std::vector(open_)) {
                if (states_[index(option)] != State::open || budget_.is_spent()) continue;
                const Step step = wanted(option);
                if (seek({&step, 1}, patience) == Status::no_solution) states_[index(option)] = State::refuted;
            }
            forget_decided();
        }
        return {start == Status::solved && open_.empty() ? Status::solved : Status::stopped,
                options_that_are(holding_ ? State::witnessed : State::refuted), open_, budget_.statistics()};
    }

private:
    enum class State : std::uint8_t { open, witnessed, refuted, unasked };

    static constexpr Ticks turn = 1'000'000;
    static constexpr Ticks first_patience = 200'000'000;
    static constexpr Ticks endless = UINT64_MAX;

    [[nodiscard]] Step wanted(Option option) const { return holding_ ? Step::take(option) : Step::drop(option); }

    [[nodiscard]] std::vector<Option> options_that_are(State state) const {
        std::vector<Option> options;
        for (std::uint32_t option = 0; option < states_.size(); ++option) {
            if (states_[option] == state) options.push_back(Option{option});
        }
        return options;
    }

    void forget_decided() {
        std::erase_if(open_, [&](Option option) { return states_[index(option)] != State::open; });
    }

    Status seek(std::span<const Step> cube, Ticks patience) {
        oracle_->ask(cube);
        for (Ticks spent = 0; spent < patience && !budget_.is_spent();) {
            Outcome outcome = oracle_->advance(std::min(turn, ticks_per_node * std::min(turn, budget_.work_left())));
            if (outcome.kind == Outcome::given_up) throw std::bad_alloc();  // Nothing else ends a plain search.
            spent += outcome.spent.value_or(turn);
            budget_.charge(1 + outcome.spent.value_or(turn) / ticks_per_node);
            report_if_due();
            if (outcome.kind == Outcome::refuted) return Status::no_solution;
            if (outcome.kind != Outcome::solved || !verify_found(problem_, settings_, outcome.solution)) continue;
            witness(outcome.solution);
            return Status::solved;
        }
        return Status::stopped;
    }

    void report_if_due() {
        if (!settings_.on_progress || budget_.elapsed() < last_report_ + Seconds(0.25)) return;
        last_report_ = budget_.elapsed();
        const double open = static_cast<double>(open_.size()) / static_cast<double>(states_.size() + 1);
        settings_.on_progress({1 - open, solutions_, budget_.work_done(), last_report_});
    }

    // Uses a solution for all that it shows, and steers the next one toward what it does not.
    void witness(const Solution& solution) {
        ++solutions_;
        for (const Option option : open_) {
            if (states_[index(option)] == State::open && agrees(solution, wanted(option)))
                states_[index(option)] = State::witnessed;
        }
        forget_decided();
        const auto exchange = [&](Option out, Option in) {
            if (State& state = states_[index(holding_ ? in : out)]; state == State::open) state = State::witnessed;
        };
        if (may_exchange_) for_each_exchange(root_, solution, holding_ ? open_ : root_.residual.options, exchange);
        forget_decided();
        for (const Option option : open_) oracle_->prefer(wanted(option));
    }

    const Problem& problem_;
    const Settings& settings_;
    Budget budget_;
    Root root_;
    bool may_exchange_;
    std::unique_ptr<Oracle> oracle_;
    bool holding_;
    std::vector<State> states_;
    std::vector<Option> open_;  // In ascending order. Some may have been decided since.
    std::uint64_t solutions_ = 0;
    Seconds last_report_{};
};

}  // namespace

OptionsResult viable_by(std::unique_ptr<Oracle> oracle, const Problem& problem, std::span<const Option> options,
                        const Settings& settings) {
    return Witnesses(problem, settings, true, options, std::move(oracle)).run();
}

}  // namespace detail

OptionsResult viable(const Problem& problem, const Settings& settings) {
    return detail::Witnesses(problem, settings, true).run();
}

OptionsResult viable_among(const Problem& problem, std::span<const Option> options, const Settings& settings) {
    return detail::Witnesses(problem, settings, true, options).run();
}

OptionsResult forced_options(const Problem& problem, const Settings& settings) {
    return detail::Witnesses(problem, settings, false).run();
}

}  // namespace dlx
