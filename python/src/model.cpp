// Stating a model. Its values are numbers here; python/dlx/_values.py has the codes for all others.

#include "dlx/model.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "binding.hpp"
#include "supervisor.hpp"

namespace dlx::python {
namespace {

/// A low and a high, or else a variable; and the prices of being under and over.
using Target = std::tuple<Value, Value, std::optional<Variable>, std::optional<Cost>, std::optional<Cost>>;
using Joins = std::vector<std::tuple<std::size_t, std::size_t, std::optional<Variable>>>;

Total total_of(const Target& target) {
    const auto& [low, high, variable, under, over] = target;
    return variable ? Total(*variable) : Total(low, high);
}

Prices prices_of(const Target& target) { return {std::get<3>(target), std::get<4>(target)}; }

std::vector<Edge> edges_of(const Joins& joins) {
    std::vector<Edge> edges;
    edges.reserve(joins.size());
    for (const auto& [one, other, variable] : joins) edges.push_back({one, other, variable});
    return edges;
}

/// The rows may be endless, so they are taken one at a time.
Constraint add_table(Model& model, const Variables& variables, const py::iterable& rows, const py::object& codes) {
    std::vector<Value> entries;
    for (const py::handle row : rows) {
        const py::tuple values(py::reinterpret_borrow<py::object>(row));
        if (values.size() != variables.size()) {
            throw Error("the row " + std::string(py::repr(row)) + " needs a value for each of the " +
                        std::to_string(variables.size()) + " variables");
        }
        if (variables.empty()) break;
        if (entries.size() + values.size() > max_model_size) {
            throw Error("it has over " + std::to_string(max_model_size) + " entries");
        }
        for (const py::handle value : values) entries.push_back(codes[value].cast<Value>());
        check_signals();
    }
    return model.table(variables, std::move(entries));
}

Constraint add_automaton(Model& model, const Variables& variables, Value start,
                         const std::vector<std::tuple<Value, Value, Value>>& steps, std::vector<Value> accepting) {
    std::vector<Transition> transitions;
    transitions.reserve(steps.size());
    for (const auto& [from, value, to] : steps) transitions.push_back({from, value, to});
    return model.automaton(variables, start, std::move(transitions), std::move(accepting));
}

/// The caller keeps the functions alive, since Python's collector could not see a cycle that ran through here.
Constraint add_own(Model& model, const Variables& variables, py::handle reject, py::handle narrow) {
    UserConstraint constraint{variables};
    if (!reject.is_none()) {
        constraint.reject = [reject](std::span<const Value> values) {
            const py::gil_scoped_acquire gil;
            return reject(Assignment(values.begin(), values.end())).cast<std::optional<Variables>>();
        };
    }
    if (!narrow.is_none()) {
        constraint.narrow = [narrow, variables](Candidates& candidates) {
            const py::gil_scoped_acquire gil;
            py::list left;
            for (const Variable variable : variables) left.append(candidates.values(variable));
            for (const auto& [variable, value] : narrow(left).cast<std::vector<std::pair<Variable, Value>>>()) {
                candidates.drop(variable, value);
            }
        };
    }
    return model.add(std::move(constraint));
}

/// Colours are numbered from 1, and are made when they are first used.
Variable add_option_to(Model& model, const std::vector<std::pair<Item, std::uint32_t>>& given, Cost cost) {
    std::vector<Use> uses;
    uses.reserve(given.size());
    for (const auto& [item, colour] : given) {
        uses.emplace_back(item, colour == 0 ? Colour::none : model.add_colour(std::to_string(colour)));
    }
    return model.add_option(uses, cost);
}

Problem lower(const Model& model) {
    Problem problem;
    without_gil([&] { problem = model.problem(); });
    return problem;
}

}  // namespace

void bind_model(py::module_& module) {
    module.attr("max_model_size") = max_model_size;
    module.attr("max_combinations") = max_combinations;
    py::class_<Model>(module, "Model")
        .def(py::init())
        .def("copy", [](const Model& model) { return model; })
        .def("variable", py::overload_cast<std::vector<Value>>(&Model::variable))
        .def("interval", py::overload_cast<Value, Value>(&Model::variable))
        .def("all_different", &Model::all_different)
        .def("table", add_table)
        .def("sum",
             [](Model& model, const Variables& variables, const std::vector<Value>& weights, const Target& target) {
                 return model.sum(variables, total_of(target), weights, prices_of(target));
             })
        .def("occurs",
             [](Model& model, const Variables& variables, const std::vector<Value>& values, const Target& target) {
                 return model.occurs(variables, values, total_of(target), prices_of(target));
             })
        .def("automaton", add_automaton)
        .def("loop", [](Model& model, const Joins& edges) { return model.loop(edges_of(edges)); })
        .def("connected", [](Model& model, const Variables& points,
                             const Joins& edges) { return model.connected(points, edges_of(edges)); })
        .def("any_of", &Model::any_of)
        .def("own", add_own)
        .def("primary",
             [](Model& model, std::uint32_t low, std::uint32_t high) {
                 return model.add_primary({}, {low, high});
             })
        .def("secondary", [](Model& model) { return model.add_secondary(); })
        .def("option", add_option_to)
        .def("add_weight", py::overload_cast<Variable, Cost>(&Model::add_cost))
        .def("add_cost", py::overload_cast<Variable, Value, Cost>(&Model::add_cost))
        .def("name_variable", py::overload_cast<Variable, std::string>(&Model::set_name))
        .def("name_constraint", py::overload_cast<Constraint, std::string>(&Model::set_name))
        .def("values",
             [](const Model& model, Variable variable) {
                 return std::vector(model.values(variable).begin(), model.values(variable).end());
             })
        .def("problem", lower)
        .def("decode", [](const Model& model, const Solution& options) { return model.decode(options); });
}

}  // namespace dlx::python
