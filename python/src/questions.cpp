// The questions of problems and models. Each returns a tuple that begins with whether a limit stopped it.

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "binding.hpp"
#include "dlx/relax.hpp"
#include "dlx/viable.hpp"
#include "dlx/why.hpp"
#include "iterator.hpp"
#include "supervisor.hpp"

namespace dlx::python {
namespace {

template <class Subject>
py::tuple ask_first(const Subject& subject, const Request& request) {
    const auto result = Supervisor(request).ask([&](const Settings& settings) { return first(subject, settings); });
    return py::make_tuple(is_stopped(result.status),
                          result.status == Status::solved ? py::cast(result.solution) : py::none());
}

template <class Subject>
std::unique_ptr<Iterator> ask_solutions(const Subject& subject, const Request& request) {
    return std::make_unique<Iterator>(
        request, [&](const Settings& settings) { return solutions(subject, settings); },
        [](const auto& found) { return py::cast(std::vector(found.begin(), found.end())); });
}

template <class Subject>
py::tuple ask_count(const Subject& subject, const Request& request) {
    const auto result = Supervisor(request).ask([&](const Settings& settings) { return count(subject, settings); });
    return py::make_tuple(is_stopped(result.status), to_int(result.count));
}

template <class Subject, class Drawn>
py::tuple ask_sample(const Subject& subject, std::size_t draws, const Request& request) {
    std::vector<Drawn> drawn;
    const auto keep = [&](auto solution) -> Next {
        drawn.emplace_back(solution.begin(), solution.end());
        return drawn.size() < draws ? Next::more : Next::stop;
    };
    const auto result =
        Supervisor(request).ask([&](const Settings& settings) { return sample(subject, keep, settings); });
    return py::make_tuple(is_stopped(result.status), drawn);
}

py::tuple ask_best(const Problem& problem, bool maximize, std::size_t top, std::optional<Cost> better_than, double gap,
                   std::optional<Solution> start, const py::object& on_improvement, const Request& request) {
    Supervisor supervisor(request);
    Goal goal{.maximize = maximize, .top = top, .better_than = better_than, .gap = gap, .start = std::move(start)};
    if (!on_improvement.is_none()) {
        goal.on_improvement = [&](const CostedSolution& better) {
            supervisor.call_back([&] { on_improvement(better.options, better.cost); });
        };
    }
    const auto result = supervisor.ask([&](const Settings& settings) { return best(problem, goal, settings); });
    py::list ranking;
    for (const CostedSolution& each : result.solutions) ranking.append(py::make_tuple(each.options, each.cost));
    return py::make_tuple(is_stopped(result.status), ranking, result.bound);
}

/// The prices have `decimals`, which with costs are at least the problem's.
py::tuple ask_partial(const Problem& problem, const std::vector<Item>& waived, const std::vector<Cost>& prices,
                      unsigned decimals, bool overlap, bool with_costs, const Request& request) {
    PartialGoal goal;
    for (std::size_t at = 0; at < waived.size(); ++at) goal.waivers.push_back({waived[at], prices.at(at), overlap});
    const auto result = Supervisor(request).ask([&](const Settings& settings) {
        Problem priced = with_costs ? problem : free_of_cost(problem);
        priced.set_cost_decimals(decimals);
        return partial(priced, goal, settings);
    });
    py::list uncovered;
    for (const Shortfall each : result.uncovered) uncovered.append(py::make_tuple(each.item, each.times));
    py::object choice = py::none();
    if (result.choice) choice = py::make_tuple(result.choice->options, result.choice->cost);
    return py::make_tuple(is_stopped(result.status), choice, uncovered, result.bound);
}

py::tuple ask_relax(const Problem& problem, bool maximize, std::vector<Option> basic_options,
                    std::vector<Item> basic_items, const Request& request) {
    const RelaxGoal goal{maximize, {std::move(basic_options), std::move(basic_items)}};
    const auto result =
        Supervisor(request).ask([&](const Settings& settings) { return relax(problem, goal, settings); });
    if (result.status != Status::solved) return py::make_tuple(is_stopped(result.status), py::none());
    return py::make_tuple(
        false, py::make_tuple(result.bound, result.prices, result.reduced_costs, result.values, result.statistics.nodes,
                              py::make_tuple(result.basis.options, result.basis.items)));
}

py::tuple ask_viable(const Problem& problem, const Request& request) {
    const auto result = Supervisor(request).ask([&](const Settings& settings) { return viable(problem, settings); });
    return py::make_tuple(is_stopped(result.status), result.options);
}

py::tuple ask_why(const Problem& problem, const Request& request) {
    const auto result = Supervisor(request).ask([&](const Settings& settings) { return why(problem, settings); });
    if (result.status != Status::no_solution) return py::make_tuple(is_stopped(result.status), py::none());
    const Argument argument = result.argument.value_or(Argument());
    py::list numbers;
    for (const Argument::Term term : argument.terms) numbers.append(py::make_tuple(term.item, term.value));
    return py::make_tuple(!result.argument && !result.minimal,
                          py::make_tuple(to_str(result.explanation), numbers, argument.modulus, result.conflict));
}

py::tuple ask_estimate(const Problem& problem, const Request& request) {
    const auto result = Supervisor(request).ask([&](const Settings& settings) { return estimate(problem, settings); });
    const auto figures = [](const Forecast& each) { return py::make_tuple(each.expected, each.low, each.high); };
    return py::make_tuple(figures(result.nodes), figures(result.solutions), figures(result.seconds));
}

py::tuple ask_best_values(const Model& model, bool maximize, std::size_t top, std::optional<Cost> better_than,
                          const py::object& on_improvement, const Request& request) {
    Supervisor supervisor(request);
    ModelGoal goal{.maximize = maximize, .top = top, .better_than = better_than};
    if (!on_improvement.is_none()) {
        goal.on_improvement = [&](const CostedAssignment& better) {
            supervisor.call_back([&] { on_improvement(better.values, better.cost); });
        };
    }
    const auto result = supervisor.ask([&](const Settings& settings) { return best(model, goal, settings); });
    py::list ranking;
    for (const CostedAssignment& each : result.solutions) ranking.append(py::make_tuple(each.values, each.cost));
    return py::make_tuple(is_stopped(result.status), ranking, result.bound);
}

py::tuple ask_viable_values(const Model& model, const Request& request) {
    const auto result = Supervisor(request).ask([&](const Settings& settings) { return viable(model, settings); });
    return py::make_tuple(is_stopped(result.status), result.values);
}

py::tuple ask_conflict(const Model& model, const Request& request) {
    const auto result = Supervisor(request).ask([&](const Settings& settings) { return why(model, settings); });
    if (result.status != Status::no_solution) return py::make_tuple(is_stopped(result.status), py::none());
    return py::make_tuple(!result.minimal, py::make_tuple(to_str(result.explanation), result.conflict));
}

}  // namespace

void bind_questions(py::module_& module) {
    module.def("first", ask_first<Problem>).def("first", ask_first<Model>);
    module.def("solutions", ask_solutions<Problem>, py::keep_alive<0, 1>());
    module.def("assignments", ask_solutions<Model>);
    module.def("count", ask_count<Problem>).def("count", ask_count<Model>);
    module.def("sample", ask_sample<Problem, Solution>).def("sample", ask_sample<Model, Assignment>);
    module.def("best", ask_best);
    module.def("partial", ask_partial);
    module.def("relax", ask_relax);
    module.def("viable", ask_viable);
    module.def("why", ask_why);
    module.def("estimate", ask_estimate);
    module.def("best_values", ask_best_values);
    module.def("viable_values", ask_viable_values);
    module.def("conflict", ask_conflict);
}

}  // namespace dlx::python
