#include "dlx/dlx.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <mutex>
#include <new>

#include "common/resources.hpp"
#include "dlx/formats.hpp"
#include "dlx/search.hpp"

struct dlx_solver {
    dlx::Problem problem;
    dlx::Settings settings;
    std::string count;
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

/// The settings for one search, with a stop token that no earlier `dlx_stop` has raised.
const dlx::Settings& fresh_settings(dlx_solver& solver) {
    const std::scoped_lock lock(solver.stop_mutex);
    solver.stop = {};
    solver.settings.limits.stop = solver.stop.get_token();
    return solver.settings;
}

dlx::Next hand_over(const dlx::Problem& problem, std::span<const dlx::Option> options, dlx_visitor visit,
                    void* context) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(options.size());
    dlx::Cost cost = 0;
    for (const dlx::Option option : options) {
        numbers.push_back(static_cast<std::uint32_t>(option));
        cost += problem.cost(option);
    }
    return visit(numbers.data(), numbers.size(), cost, context) == 0 ? dlx::Next::more : dlx::Next::stop;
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

void dlx_stop(dlx_solver* solver) {
    if (solver == nullptr) return;
    const std::scoped_lock lock(solver->stop_mutex);
    solver->stop.request_stop();
}

dlx_status dlx_solve(dlx_solver* solver, dlx_visitor visit, void* context) {
    return guard(solver, [&] {
        require(visit != nullptr, "the visitor is null");
        const auto pass_on = [&](std::span<const dlx::Option> options) {
            return hand_over(solver->problem, options, visit, context);
        };
        return status_of(dlx::for_each(solver->problem, pass_on, fresh_settings(*solver)).status);
    });
}

dlx_status dlx_best(dlx_solver* solver, int maximize, size_t top, dlx_visitor visit, void* context) {
    return guard(solver, [&] {
        require(visit != nullptr, "the visitor is null");
        const auto result =
            dlx::best(solver->problem, {.maximize = maximize != 0, .top = top}, fresh_settings(*solver));
        for (const dlx::CostedSolution& solution : result.solutions) {
            if (hand_over(solver->problem, solution.options, visit, context) == dlx::Next::stop) break;
        }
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
