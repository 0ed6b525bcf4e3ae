// Making a problem, from arrays or from text, and looking into it.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "binding.hpp"
#include "common/decimal.hpp"
#include "common/format_names.hpp"
#include "dlx/export.hpp"
#include "dlx/verify.hpp"
#include "supervisor.hpp"

namespace dlx::python {
namespace {

using Numbers = std::vector<std::int64_t>;
using Names = std::vector<std::string>;

/// A problem in flat arrays, as `Parts` in python/dlx/_options.py describes them.
struct Parts {
    std::size_t item_count = 0;
    std::vector<Item> secondary = {};
    Numbers starts = {0};
    Numbers uses = {};
    Numbers colours = {};
    Numbers costs = {};
    unsigned decimals = 0;
    Numbers bounds = {};
    Names item_names = {};
    Names colour_names = {};
};

void add_items(Problem& problem, const Parts& parts) {
    if (parts.item_count > max_items) {
        throw Error("there are more than the limit of " + std::to_string(max_items) + " items");
    }
    std::vector<bool> is_secondary(parts.item_count);
    for (const Item item : parts.secondary) is_secondary.at(index(item)) = true;
    for (std::size_t item = 0; item < parts.item_count; ++item) {
        const std::string name = parts.item_names.empty() ? "" : parts.item_names.at(item);
        const auto bound = [&](std::size_t side) {
            return static_cast<std::uint32_t>(parts.bounds.empty() ? 1 : parts.bounds.at(2 * item + side));
        };
        is_secondary[item] ? problem.add_secondary(name) : problem.add_primary(name, {bound(0), bound(1)});
    }
}

Problem assemble(const Parts& parts) {
    Problem problem;
    problem.set_cost_decimals(parts.decimals);
    add_items(problem, parts);
    std::vector<Colour> colours{Colour::none};
    for (const std::string& name : parts.colour_names) colours.push_back(problem.add_colour(name));
    std::vector<Use> uses;
    for (std::size_t row = 0; row + 1 < parts.starts.size(); ++row) {
        uses.clear();
        for (std::int64_t at = parts.starts[row]; at < parts.starts[row + 1]; ++at) {
            const std::uint64_t item = std::min<std::uint64_t>(parts.uses.at(at), max_items);
            uses.emplace_back(static_cast<Item>(item), colours.at(parts.colours.empty() ? 0 : parts.colours.at(at)));
        }
        problem.add_option(uses, parts.costs.empty() ? 0 : parts.costs.at(row));
    }
    return problem;
}

Parts take_apart(const Problem& problem) {
    Parts parts{.item_count = problem.item_count(), .decimals = problem.cost_decimals()};
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        if (!problem.is_primary(Item{item})) parts.secondary.push_back(Item{item});
        const auto [low, high] = problem.multiplicity(Item{item});
        parts.bounds.insert(parts.bounds.end(), {low, high});
        parts.item_names.push_back(problem.name(Item{item}));
    }
    std::uint32_t last_colour = 0;
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        for (const auto [item, colour] : problem.uses(Option{option})) {
            parts.uses.push_back(static_cast<std::uint32_t>(item));
            parts.colours.push_back(static_cast<std::uint32_t>(colour));
            last_colour = std::max(last_colour, static_cast<std::uint32_t>(colour));
        }
        parts.starts.push_back(std::ssize(parts.uses));
        parts.costs.push_back(problem.cost(Option{option}));
    }
    for (std::uint32_t colour = 1; colour <= last_colour; ++colour) {
        parts.colour_names.push_back(problem.name(Colour{colour}));
    }
    return parts;
}

Problem make_problem(const py::object& given) {
    const auto numbers = [&](const char* name) { return numbers_in<std::int64_t>(given.attr(name)); };
    const Parts parts{.item_count = given.attr("item_count").cast<std::size_t>(),
                      .secondary = given.attr("secondary").cast<std::vector<Item>>(),
                      .starts = numbers("starts"),
                      .uses = numbers("uses"),
                      .colours = numbers("colours"),
                      .costs = numbers("costs"),
                      .decimals = given.attr("decimals").cast<unsigned>(),
                      .bounds = numbers("bounds"),
                      .item_names = given.attr("item_names").cast<Names>(),
                      .colour_names = given.attr("colour_names").cast<Names>()};
    Problem problem;
    without_gil([&] { problem = assemble(parts); });
    return problem;
}

py::object parts_of(const Problem& problem) {
    const auto array = [](const Numbers& numbers) {
        return py::module_::import("array").attr("array")("q", to_bytes<std::int64_t>(numbers));
    };
    const auto bytes = [](const Names& names) { return std::vector<py::bytes>(names.begin(), names.end()); };
    const Parts parts = take_apart(problem);
    return py::module_::import("dlx._options")
        .attr("Parts")(parts.item_count, parts.secondary, array(parts.starts), array(parts.uses), array(parts.colours),
                       array(parts.costs), parts.decimals, array(parts.bounds), bytes(parts.item_names),
                       bytes(parts.colour_names));
}

template <auto write, class... Flags>
py::bytes written(const Problem& problem, Flags... flags) {
    std::string text;
    without_gil([&] { text = write(problem, flags...); });
    return text;
}

/// Scales floats to integers, by the least power of ten that keeps them all, or else the greatest at which a double
/// still holds their total. Returns the integers, the decimals, and whether all were kept.
py::tuple scale(const py::buffer& floats) {
    constexpr double exact_total = 9e15;
    constexpr double noise = 4 * std::numeric_limits<double>::epsilon();  // As in 0.1 + 0.2.
    const std::vector<double> values = numbers_in<double>(floats);
    double total = 0;
    for (const double value : values) total += std::abs(value);
    if (!(total <= static_cast<double>(max_total_cost))) {
        throw Error("they must be finite, with magnitudes that add up to at most " + std::to_string(max_total_cost));
    }
    unsigned decimals = 0;
    double factor = 1;
    const auto is_kept = [&](double value) {
        return std::abs(value * factor - std::round(value * factor)) <= noise * std::abs(value * factor);
    };
    while (!std::ranges::all_of(values, is_kept) && decimals < max_cost_decimals &&
           total * factor * 10 <= exact_total) {
        factor = static_cast<double>(power_of_ten(++decimals));
    }
    std::vector<Cost> units(values.size());
    std::ranges::transform(values, units.begin(), [&](double value) { return std::llround(value * factor); });
    return py::make_tuple(to_bytes<Cost>(units), decimals, std::ranges::all_of(values, is_kept));
}

py::tuple read_text(const std::string& text, const py::object& name,
                    const std::optional<std::string>& cost_column) try {
    const Format format = named("format", name, format_names);
    ReadResult result;
    without_gil([&] { result = cost_column ? read_costed_matrix(text, *cost_column) : read_problem(text, format); });
    py::list variables;
    for (const std::string& variable : result.program.variables) variables.append(to_str(variable));
    return py::make_tuple(std::move(result.problem), to_list(result.warnings), variables, result.program.helper_items,
                          result.program.maximize);
} catch (const AmbiguousFormat& doubt) {
    const auto keyword = [](Format one) { return "format='" + std::string(name_of_format(one)) + "'"; };
    throw ParseError(doubt.line(),
                     doubt.what() + ("; say which with " + keyword(doubt.one()) + " or " + keyword(doubt.other())));
}

py::list item_names(const Problem& problem) {
    py::list names;
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) names.append(to_str(problem.name(Item{item})));
    return names;
}

std::vector<Item> primary_items(const Problem& problem) {
    std::vector<Item> items;
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        if (problem.is_primary(Item{item})) items.push_back(Item{item});
    }
    return items;
}

std::vector<Option> options_without_primary(const Problem& problem) {
    const auto is_primary = [&](Use use) { return problem.is_primary(use.item); };
    std::vector<Option> options;
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        if (std::ranges::none_of(problem.uses(Option{option}), is_primary)) options.push_back(Option{option});
    }
    return options;
}

py::list uses_of(const Problem& problem, Option option) {
    py::list uses;
    for (const Use use : problem.uses(option)) uses.append(py::make_tuple(use.item, to_str(problem.name(use.colour))));
    return uses;
}

/// For one item, or else for every primary one.
void set_bounds(Problem& problem, std::optional<Item> only, std::uint32_t low, std::uint32_t high) {
    for (const Item item : only ? std::vector{*only} : primary_items(problem)) {
        problem.set_multiplicity(item, {low, high});
    }
}

}  // namespace

Problem free_of_cost(const Problem& problem) {
    Parts parts = take_apart(problem);
    parts.costs.clear();
    parts.decimals = 0;
    return assemble(parts);
}

void bind_problem(py::module_& module) {
    py::class_<Problem>(module, "Problem")
        .def(py::init(&make_problem))
        .def("parts", parts_of)
        .def("dlx", written<write_problem>)
        .def("cnf", written<write_cnf>)
        .def("lp", written<write_lp, bool>)
        .def("option_count", &Problem::option_count)
        .def("cost_decimals", &Problem::cost_decimals)
        .def("item_names", item_names)
        .def("primary_items", primary_items)
        .def("options_without_primary", options_without_primary)
        .def("uses", uses_of)
        .def("verify", [](const Problem& problem,
                          const Solution& options) { return to_str(verify(problem, options).value_or("")); })
        .def("set_bounds", set_bounds);
    module.def("scale", scale);
    module.def("read", read_text);
}

}  // namespace dlx::python
