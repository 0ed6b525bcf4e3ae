// Making a problem, from arrays or from text, and looking into it.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "binding.hpp"
#include "common/decimal.hpp"
#include "dlx/verify.hpp"
#include "supervisor.hpp"

namespace dlx::python {
namespace {

/// In the order of `Format`.
constexpr std::array<std::string_view, 9> format_names{"auto", "dlx",  "matrix", "orlib", "miniexact",
                                                       "scp",  "rail", "mtx",    "numpy"};

/// The options in compressed rows, as SciPy has them. `colours` is empty or lies beside `items`, with 0 for none.
struct Rows {
    std::vector<std::int64_t> starts;
    std::vector<std::int64_t> items;
    std::vector<std::int64_t> colours;
};

void add_row(Problem& problem, const Rows& rows, std::size_t row, Cost cost, std::vector<Use>& uses) try {
    uses.clear();
    for (std::int64_t at = rows.starts[row]; at < rows.starts[row + 1]; ++at) {
        const std::uint64_t item = std::min<std::uint64_t>(rows.items.at(at), max_items);
        const std::int64_t colour = rows.colours.empty() ? 0 : rows.colours.at(at);
        uses.emplace_back(static_cast<Item>(item),
                          colour == 0 ? Colour::none : problem.add_colour(std::to_string(colour)));
    }
    problem.add_option(uses, cost);
} catch (const Error& error) {
    throw Error("option number " + std::to_string(row) + ": " + error.what());
}

Problem make_problem(std::size_t item_count, const std::vector<Item>& secondary, const py::buffer& starts,
                     const py::buffer& items, const py::buffer& colours, const py::buffer& units, unsigned decimals) {
    if (item_count > max_items) throw Error("there are more than the limit of " + std::to_string(max_items) + " items");
    const Rows rows{numbers_in<std::int64_t>(starts), numbers_in<std::int64_t>(items),
                    numbers_in<std::int64_t>(colours)};
    const std::vector<Cost> costs = numbers_in<Cost>(units);
    Problem problem;
    without_gil([&] {
        problem.set_cost_decimals(decimals);
        std::vector<bool> is_secondary(item_count);
        for (const Item item : secondary) is_secondary.at(index(item)) = true;
        for (const bool each : is_secondary) each ? problem.add_secondary() : problem.add_primary();
        std::vector<Use> uses;
        for (std::size_t row = 0; row + 1 < rows.starts.size(); ++row) {
            add_row(problem, rows, row, costs.empty() ? 0 : costs.at(row), uses);
        }
    });
    return problem;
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

py::tuple read_text(const std::string& text, std::size_t format, const std::optional<std::string>& cost_column) try {
    ReadResult result;
    without_gil([&] {
        result = cost_column ? read_costed_matrix(text, *cost_column) : read_problem(text, static_cast<Format>(format));
    });
    return py::make_tuple(std::move(result.problem), to_list(result.warnings));
} catch (const AmbiguousFormat& doubt) {
    const auto keyword = [](Format one) {
        return "format='" + std::string(format_names[static_cast<std::size_t>(one)]) + "'";
    };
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

void bind_problem(py::module_& module) {
    py::class_<Problem>(module, "Problem")
        .def(py::init(&make_problem))
        .def("option_count", &Problem::option_count)
        .def("cost_decimals", &Problem::cost_decimals)
        .def("item_names", item_names)
        .def("primary_items", primary_items)
        .def("options_without_primary", options_without_primary)
        .def("uses", uses_of)
        .def("verify", [](const Problem& problem,
                          const Solution& options) { return to_str(verify(problem, options).value_or("")); })
        .def("set_bounds", set_bounds);
    module.attr("format_names") = py::cast(format_names);
    module.def("scale", scale);
    module.def("read", read_text);
}

}  // namespace dlx::python
