// The questions about symmetry. Each returns a tuple that begins with whether a limit stopped it.

#include "dlx/symmetry.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "binding.hpp"
#include "supervisor.hpp"

namespace dlx::python {
namespace {

/// The images of the items, of the colours by name, and of the options, leaving out what stays.
using Moves = std::tuple<std::map<std::uint32_t, std::uint32_t>, std::map<std::string, std::string>,
                         std::map<std::uint32_t, std::uint32_t>>;

template <class Id>
std::map<std::uint32_t, std::uint32_t> moves_in(const std::vector<Id>& images) {
    std::map<std::uint32_t, std::uint32_t> moves;
    for (std::uint32_t at = 0; at < images.size(); ++at) {
        if (images[at] != Id{at}) moves[at] = static_cast<std::uint32_t>(images[at]);
    }
    return moves;
}

template <class Id>
std::vector<Id> images_by(const std::map<std::uint32_t, std::uint32_t>& moves) {
    std::vector<Id> images;
    for (const auto& [from, to] : moves) {
        while (images.size() < from) images.push_back(static_cast<Id>(images.size()));
        images.push_back(Id{to});
    }
    return images;
}

Generators generators_of(const Problem& problem, const std::optional<std::vector<Moves>>& given) {
    if (!given) return std::nullopt;
    std::map<std::string, std::uint32_t> numbers;
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        for (const Use use : problem.uses(Option{option})) {
            numbers.emplace(problem.name(use.colour), static_cast<std::uint32_t>(use.colour));
        }
    }
    const auto number_of = [&](const std::string& colour) {
        if (!numbers.contains(colour)) throw Error("symmetries: no option has the colour '" + colour + "'");
        return numbers[colour];
    };
    std::vector<Symmetry> generators;
    for (const auto& [items, names, options] : *given) {
        std::map<std::uint32_t, std::uint32_t> colours;
        for (const auto& [from, to] : names) colours[number_of(from)] = number_of(to);
        generators.push_back({images_by<Item>(items), images_by<Colour>(colours), images_by<Option>(options)});
    }
    return generators;
}

py::tuple ask_group(const Problem& problem, const Request& request) {
    const auto result =
        Supervisor(request).ask([&](const Settings& settings) { return symmetry_group(problem, settings); });
    std::vector<Moves> generators;
    for (const Symmetry& symmetry : result.generators) {
        std::map<std::string, std::string> names;
        for (const auto& [from, to] : moves_in(symmetry.colours)) {
            names[problem.name(Colour{from})] = problem.name(Colour{to});
        }
        generators.emplace_back(moves_in(symmetry.items), names, moves_in(symmetry.options));
    }
    return py::make_tuple(is_stopped(result.status), to_int(result.order), generators);
}

py::tuple ask_count_distinct(const Problem& problem, const std::optional<std::vector<Moves>>& given,
                             const Request& request) {
    const auto result = Supervisor(request).ask(
        [&](const Settings& settings) { return count_distinct(problem, generators_of(problem, given), settings); });
    return py::make_tuple(is_stopped(result.status), to_int(result.count));
}

py::tuple ask_distinct(const Problem& problem, const std::optional<std::vector<Moves>>& given,
                       std::optional<std::size_t> most, const Request& request) {
    std::vector<std::pair<Solution, Count>> found;
    const auto keep = [&](std::span<const Option> solution, const Count& symmetries) {
        found.emplace_back(Solution(solution.begin(), solution.end()), symmetries);
        return found.size() == most ? Next::stop : Next::more;
    };
    const auto result = Supervisor(request).ask([&](const Settings& settings) {
        return for_each_distinct(problem, keep, generators_of(problem, given), settings);
    });
    py::list classes;
    for (const auto& [solution, symmetries] : found) classes.append(py::make_tuple(solution, to_int(symmetries)));
    return py::make_tuple(is_stopped(result.status), classes);
}

py::tuple ask_best_distinct(const Problem& problem, const std::optional<std::vector<Moves>>& given, bool maximize,
                            std::size_t top, const Request& request) {
    const auto result = Supervisor(request).ask([&](const Settings& settings) {
        return best_distinct(problem, {.maximize = maximize, .top = top}, generators_of(problem, given), settings);
    });
    py::list ranking;
    for (std::size_t at = 0; at < result.solutions.size(); ++at) {
        const CostedSolution& each = result.solutions[at];
        ranking.append(py::make_tuple(each.options, each.cost, to_int(result.symmetries[at])));
    }
    return py::make_tuple(is_stopped(result.status), ranking);
}

py::tuple ask_invariant(const Problem& problem, const std::vector<Moves>& given, std::optional<std::size_t> most,
                        const Request& request) {
    std::vector<Solution> found;
    const auto result = Supervisor(request).ask([&](Settings settings) {
        const InvariantProblem invariant = invariant_problem(problem, *generators_of(problem, given), settings);
        settings.forced.clear();
        settings.forbidden.clear();
        const auto keep = [&](std::span<const Option> orbits) {
            found.push_back(invariant.expand(orbits));
            return found.size() == most ? Next::stop : Next::more;
        };
        return for_each(invariant.problem, keep, settings);
    });
    return py::make_tuple(is_stopped(result.status), found);
}

}  // namespace

void bind_symmetry(py::module_& module) {
    module.def("symmetry_group", ask_group);
    module.def("count_distinct", ask_count_distinct);
    module.def("distinct", ask_distinct);
    module.def("best_distinct", ask_best_distinct);
    module.def("invariant", ask_invariant);
}

}  // namespace dlx::python
