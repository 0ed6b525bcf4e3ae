#include "dlx/dlx.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <mutex>
#include <new>
#include <optional>

#include "common/resources.hpp"
#include "dlx/formats.hpp"
#include "dlx/search.hpp"
#include "dlx/symmetry.hpp"
#include "dlx/why.hpp"

namespace dlx::c {

/// A solution as C takes it.
struct Plain {
    Plain() = default;
    Plain(const dlx::Problem& problem, std::span<const dlx::Option> options) {
        numbers.reserve(options.size());
        for (const dlx::Option option : options) {
            numbers.push_back(static_cast<std::uint32_t>(option));
            cost += problem.cost(option);
        }
    }

    std::vector<std::uint32_t> numbers;
    dlx::Cost cost = 0;
};

/// A search that the caller pulls. It has its own problem, since the solver's may change meanwhile.
struct Pull {
    Pull(dlx::Problem given, dlx::Settings settings) : problem(std::move(given)) {
        settings.limits.stop = stop.get_token();
        solutions = dlx::solutions(problem, settings);
    }

    dlx::Problem problem;
    std::stop_source stop;
    std::optional<dlx::Solutions> solutions;
    Plain latest;
};

}  // namespace dlx::c

using dlx::c::Plain;
using dlx::c::Pull;

struct dlx_solver {
    dlx::Problem problem;
    dlx::Settings settings;
    dlx::Goal goal;
    std::optional<dlx::Cost> bound;
    std::unique_ptr<Pull> pull;
    std::string count;
    std::string order, generators;
    std::string reason;
    std::string warnings;
    std::array<char, 512> error{};  // Not a string, since recording an error must not fail.
    std::mutex stop_mutex;
    std::stop_source stop;
};

namespace {

/// Runs `action`, and turns what it throws into a status and a message.
template <class Action>
dlx_status guard(dlx_solver* solver, Action action) noexcept {
    if (solver == nullptr) return DLX_INVALID;
    const auto fail = [&](dlx_status status, const char* cause) {
        std::snprintf(solver->error.data(), solver->error.size(), "%s", cause);
        return status;
    };
    solver->error[0] = '\0';
    try {
        return action();
    } catch (const dlx::ParseError& error) {
        std::snprintf(solver->error.data(), solver->error.size(), "line %zu: %s", error.line(), error.what());
        return DLX_INVALID;
    } catch (const dlx::Error& error) {
        return fail(DLX_INVALID, error.what());
    } catch (const std::bad_alloc&) {
        return fail(DLX_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return fail(DLX_FAILED, error.what());
    } catch (...) {
        return fail(DLX_FAILED, "the visitor threw an exception");
    }
}

void require(bool satisfied, const char* cause) {
    if (!satisfied) throw dlx::Error(cause);
}

dlx_status status_of(dlx::Status status) {
    if (status == dlx::Status::stopped) return DLX_STOPPED;
    return status == dlx::Status::solved ? DLX_OK : DLX_NO_SOLUTION;
}

/// Makes `dlx_stop` go to this source.
void heed(dlx_solver& solver, const std::stop_source& stop) {
    const std::scoped_lock lock(solver.stop_mutex);
    solver.stop = stop;
}

/// The settings for one search, with a stop token that no earlier `dlx_stop` has raised.
const dlx::Settings& fresh_settings(dlx_solver& solver) {
    const std::stop_source stop;
    heed(solver, stop);
    solver.settings.limits.stop = stop.get_token();
    return solver.settings;
}

dlx::Visitor passing_on(const dlx_solver& solver, dlx_visitor visit, void* context) {
    require(visit != nullptr, "the visitor is null");
    return [&solver, visit, context](std::span<const dlx::Option> options) {
        const auto [numbers, cost] = Plain(solver.problem, options);
        return visit(numbers.data(), numbers.size(), cost, context) == 0 ? dlx::Next::more : dlx::Next::stop;
    };
}

dlx::ClassVisitor passing_on(const dlx_solver& solver, dlx_class_visitor visit, void* context) {
    require(visit != nullptr, "the visitor is null");
    return [&solver, visit, context](std::span<const dlx::Option> options, const dlx::Count& symmetries) {
        const auto [numbers, cost] = Plain(solver.problem, options);
        const bool is_enough =
            visit(numbers.data(), numbers.size(), cost, symmetries.to_string().c_str(), context) != 0;
        return is_enough ? dlx::Next::stop : dlx::Next::more;
    };
}

dlx::Generators generators_in(const dlx_solver& solver, const char* text) {
    return text == nullptr ? dlx::Generators() : dlx::read_symmetries(solver.problem, text);
}

std::vector<dlx::Option> known_options(const dlx_solver& solver, const std::uint32_t* numbers, std::size_t size) {
    require(numbers != nullptr || size == 0, "the options are null");
    std::vector<dlx::Option> options;
    for (const std::uint32_t number : std::span(numbers, size)) {
        if (number >= solver.problem.option_count())
            throw dlx::Error("there is no option number " + std::to_string(number));
        options.push_back(dlx::Option{number});
    }
    return options;
}

}  // namespace

dlx_solver* dlx_new() {
    try {
        return new dlx_solver;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void dlx_free(dlx_solver* solver) { delete solver; }

const char* dlx_error(const dlx_solver* solver) {
    return solver == nullptr ? "the solver is null" : solver->error.data();
}

dlx_status dlx_read(dlx_solver* solver, const char* text) {
    return guard(solver, [&] {
        require(text != nullptr, "the text is null");
        solver->problem = dlx::read_problem(text).problem;
        solver->settings.forced.clear();
        solver->settings.forbidden.clear();
        solver->goal.start.reset();
        return DLX_OK;
    });
}

dlx_status dlx_cost_decimals(dlx_solver* solver, unsigned* decimals) {
    return guard(solver, [&] {
        require(decimals != nullptr, "the place for the decimals is null");
        *decimals = solver->problem.cost_decimals();
        return DLX_OK;
    });
}

dlx_status dlx_add_primary(dlx_solver* solver, const char* name, uint32_t low, uint32_t high) {
    return guard(solver, [&] {
        solver->problem.add_primary(name == nullptr ? "" : name, {low, high});
        return DLX_OK;
    });
}

dlx_status dlx_add_secondary(dlx_solver* solver, const char* name) {
    return guard(solver, [&] {
        solver->problem.add_secondary(name == nullptr ? "" : name);
        return DLX_OK;
    });
}

dlx_status dlx_add_option(dlx_solver* solver, const uint32_t* items, const char* const* colours, size_t size,
                          int64_t cost) {
    return guard(solver, [&] {
        require(items != nullptr || size == 0, "the items are null");
        std::vector<dlx::Use> uses;
        for (std::size_t place = 0; place < size; ++place) {
            const bool coloured = colours != nullptr && colours[place] != nullptr;
            uses.emplace_back(dlx::Item{items[place]},
                              coloured ? solver->problem.add_colour(colours[place]) : dlx::Colour::none);
        }
        solver->problem.add_option(uses, cost);
        return DLX_OK;
    });
}

dlx_status dlx_warnings(dlx_solver* solver, const char** text) {
    return guard(solver, [&] {
        require(text != nullptr, "the place for the text is null");
        std::string lines;
        for (const std::string& warning : dlx::find_warnings(solver->problem)) lines += warning + "\n";
        solver->warnings = std::move(lines);
        *text = solver->warnings.c_str();
        return DLX_OK;
    });
}

dlx_status dlx_set_time_limit(dlx_solver* solver, double seconds) {
    return guard(solver, [&] {
        require(seconds >= 0, "a time limit is a number of seconds from 0 up");
        solver->settings.limits.time =
            seconds == 0 ? std::nullopt : std::optional(dlx::Seconds(std::min(seconds, 1e9)));
        return DLX_OK;
    });
}

dlx_status dlx_set_threads(dlx_solver* solver, unsigned threads) {
    return guard(solver, [&] {
        dlx::check_resources(threads, {});
        solver->settings.threads = threads;
        return DLX_OK;
    });
}

dlx_status dlx_set_seed(dlx_solver* solver, uint64_t seed) {
    return guard(solver, [&] { return solver->settings.seed = seed, DLX_OK; });
}

dlx_status dlx_set_forced(dlx_solver* solver, const uint32_t* options, size_t size) {
    return guard(solver, [&] { return solver->settings.forced = known_options(*solver, options, size), DLX_OK; });
}

dlx_status dlx_set_forbidden(dlx_solver* solver, const uint32_t* options, size_t size) {
    return guard(solver, [&] { return solver->settings.forbidden = known_options(*solver, options, size), DLX_OK; });
}

dlx_status dlx_set_gap(dlx_solver* solver, double gap) {
    return guard(solver, [&] {
        require(gap >= 0 && gap <= 1, "a gap is a fraction from 0 to 1");
        solver->goal.gap = gap;
        return DLX_OK;
    });
}

dlx_status dlx_set_start(dlx_solver* solver, const uint32_t* options, size_t size) {
    return guard(solver, [&] {
        solver->goal.start = known_options(*solver, options, size);
        if (options == nullptr) solver->goal.start.reset();
        return DLX_OK;
    });
}

dlx_status dlx_set_on_progress(dlx_solver* solver, void (*report)(double, uint64_t, void*), void* context) {
    return guard(solver, [&] {
        if (report == nullptr) return solver->settings.on_progress = nullptr, DLX_OK;
        solver->settings.on_progress = [=](const dlx::Progress& now) { report(now.fraction, now.nodes, context); };
        return DLX_OK;
    });
}

dlx_status dlx_set_on_improvement(dlx_solver* solver, dlx_visitor visit, void* context) {
    return guard(solver, [&] {
        if (visit == nullptr) return solver->goal.on_improvement = nullptr, DLX_OK;
        solver->goal.on_improvement = [=](const dlx::CostedSolution& found) {
            if (passing_on(*solver, visit, context)(found.options) == dlx::Next::stop) dlx_stop(solver);
        };
        return DLX_OK;
    });
}

void dlx_stop(dlx_solver* solver) {
    if (solver == nullptr) return;
    const std::scoped_lock lock(solver->stop_mutex);
    solver->stop.request_stop();
}

dlx_status dlx_solve(dlx_solver* solver, dlx_visitor visit, void* context) {
    return guard(solver, [&] {
        return status_of(
            dlx::for_each(solver->problem, passing_on(*solver, visit, context), fresh_settings(*solver)).status);
    });
}

dlx_status dlx_best(dlx_solver* solver, int maximize, size_t top, dlx_visitor visit, void* context) {
    return guard(solver, [&] {
        solver->bound.reset();
        const dlx::Visitor pass_on = passing_on(*solver, visit, context);
        solver->goal.maximize = maximize != 0;
        solver->goal.top = top;
        const dlx::BestResult result = dlx::best(solver->problem, solver->goal, fresh_settings(*solver));
        for (const dlx::CostedSolution& solution : result.solutions) {
            if (pass_on(solution.options) == dlx::Next::stop) break;
        }
        if (result.status != dlx::Status::no_solution) solver->bound = result.bound;
        return status_of(result.status);
    });
}

dlx_status dlx_count(dlx_solver* solver, const char** digits) {
    return guard(solver, [&] {
        require(digits != nullptr, "the place for the digits is null");
        const dlx::CountResult result = dlx::count(solver->problem, fresh_settings(*solver));
        solver->count = result.count.to_string();
        *digits = solver->count.c_str();
        return status_of(result.status);
    });
}

dlx_status dlx_sample(dlx_solver* solver, dlx_visitor visit, void* context) {
    return guard(solver, [&] {
        return status_of(
            dlx::sample(solver->problem, passing_on(*solver, visit, context), fresh_settings(*solver)).status);
    });
}

dlx_status dlx_partial(dlx_solver* solver, const dlx_waiver* waivers, size_t size, dlx_visitor visit, void* context) {
    return guard(solver, [&] {
        solver->bound.reset();
        require(waivers != nullptr || size == 0, "the waivers are null");
        require(visit != nullptr, "the visitor is null");
        dlx::PartialGoal goal;
        for (const auto [item, price, overlap] : std::span(waivers, size)) {
            goal.waivers.push_back({dlx::Item{item}, price, overlap != 0});
        }
        const dlx::PartialResult result = dlx::partial(solver->problem, goal, fresh_settings(*solver));
        if (result.choice) {
            const Plain choice(solver->problem, result.choice->options);
            visit(choice.numbers.data(), choice.numbers.size(), result.choice->cost, context);
        }
        if (result.status != dlx::Status::no_solution) solver->bound = result.bound;
        return status_of(result.status);
    });
}

dlx_status dlx_bound(dlx_solver* solver, int64_t* bound) {
    return guard(solver, [&] {
        require(bound != nullptr, "the place for the bound is null");
        require(solver->bound.has_value(), "no search has left a bound");
        *bound = *solver->bound;
        return DLX_OK;
    });
}

dlx_status dlx_why(dlx_solver* solver, const char** text) {
    return guard(solver, [&] {
        require(text != nullptr, "the place for the text is null");
        dlx::WhyResult result = dlx::why(solver->problem, fresh_settings(*solver));
        solver->reason = std::move(result.explanation);
        *text = solver->reason.c_str();
        return status_of(result.status);
    });
}

dlx_status dlx_symmetry(dlx_solver* solver, const char** order, const char** generators) {
    return guard(solver, [&] {
        require(order != nullptr && generators != nullptr, "the place for the order or the generators is null");
        const dlx::GroupResult group = dlx::symmetry_group(solver->problem, fresh_settings(*solver));
        std::string lines;
        for (const dlx::Symmetry& each : group.generators) lines += dlx::write_symmetry(solver->problem, each) + "\n";
        solver->order = group.order.to_string();
        solver->generators = std::move(lines);
        *order = solver->order.c_str();
        *generators = solver->generators.c_str();
        return status_of(group.status);
    });
}

dlx_status dlx_count_distinct(dlx_solver* solver, const char* generators, const char** digits) {
    return guard(solver, [&] {
        require(digits != nullptr, "the place for the digits is null");
        const auto result =
            dlx::count_distinct(solver->problem, generators_in(*solver, generators), fresh_settings(*solver));
        solver->count = result.count.to_string();
        *digits = solver->count.c_str();
        return status_of(result.status);
    });
}

dlx_status dlx_solve_distinct(dlx_solver* solver, const char* generators, dlx_class_visitor visit, void* context) {
    return guard(solver, [&] {
        return status_of(dlx::for_each_distinct(solver->problem, passing_on(*solver, visit, context),
                                                generators_in(*solver, generators), fresh_settings(*solver))
                             .status);
    });
}

dlx_status dlx_best_distinct(dlx_solver* solver, const char* generators, int maximize, size_t top,
                             dlx_class_visitor visit, void* context) {
    return guard(solver, [&] {
        solver->bound.reset();
        const dlx::ClassVisitor pass_on = passing_on(*solver, visit, context);
        solver->goal.maximize = maximize != 0;
        solver->goal.top = top;
        const auto result = dlx::best_distinct(solver->problem, solver->goal, generators_in(*solver, generators),
                                               fresh_settings(*solver));
        for (std::size_t at = 0; at < result.solutions.size(); ++at) {
            if (pass_on(result.solutions[at].options, result.symmetries[at]) == dlx::Next::stop) break;
        }
        if (result.status != dlx::Status::no_solution) solver->bound = result.bound;
        return status_of(result.status);
    });
}

dlx_status dlx_solve_invariant(dlx_solver* solver, const char* generators, dlx_visitor visit, void* context) {
    return guard(solver, [&] {
        require(generators != nullptr, "the generators are null");
        const dlx::Visitor pass_on = passing_on(*solver, visit, context);
        dlx::Settings settings = fresh_settings(*solver);
        const auto invariant =
            dlx::invariant_problem(solver->problem, dlx::read_symmetries(solver->problem, generators), settings);
        settings.forced.clear();
        settings.forbidden.clear();
        const auto expand = [&](std::span<const dlx::Option> orbits) { return pass_on(invariant.expand(orbits)); };
        return status_of(dlx::for_each(invariant.problem, expand, settings).status);
    });
}

dlx_status dlx_begin(dlx_solver* solver) {
    return guard(solver, [&] {
        solver->pull = std::make_unique<Pull>(solver->problem, solver->settings);
        heed(*solver, solver->pull->stop);
        return DLX_OK;
    });
}

dlx_status dlx_next(dlx_solver* solver, const uint32_t** options, size_t* size, int64_t* cost) {
    return guard(solver, [&] {
        require(options != nullptr && size != nullptr, "the place for the options or their number is null");
        require(solver->pull != nullptr, "no search has been begun");
        // One that fails would skip a solution if it went on, so it is put back only afterwards.
        std::unique_ptr<Pull> pull = std::move(solver->pull);
        heed(*solver, pull->stop);
        const auto found = pull->solutions->next();
        pull->latest = found ? Plain(pull->problem, *found) : Plain();
        const bool stopped = !found && pull->solutions->result().status == dlx::Status::stopped;
        *options = pull->latest.numbers.data();
        *size = pull->latest.numbers.size();
        if (cost != nullptr) *cost = pull->latest.cost;
        solver->pull = std::move(pull);
        return found ? DLX_OK : stopped ? DLX_STOPPED : DLX_NO_SOLUTION;
    });
}
