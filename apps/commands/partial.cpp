#include <fnmatch.h>

#include <algorithm>
#include <functional>

#include "common/text.hpp"
#include "cover/costs.hpp"
#include "cover/flags.hpp"
#include "cover/question.hpp"
#include "dlx/prices.hpp"
#include "support/input.hpp"

namespace dlx::app {
namespace {

/// For each item, whether `--must` names it.
std::vector<bool> required_items(const Arguments& arguments, const Problem& problem) {
    std::vector<bool> required(problem.item_count());
    for (const std::string& glob : arguments.texts("must")) {
        bool matched = false;
        for (std::size_t number = 0; number < required.size(); ++number) {
            const std::string& name = problem.name(static_cast<Item>(number));
            if (problem.is_primary(static_cast<Item>(number)) &&
                (name == glob || fnmatch(glob.c_str(), name.c_str(), 0) == 0)) {
                required[number] = matched = true;
            }
        }
        if (!matched) throw Failure("--must: no primary item matches " + quote(glob));
    }
    return required;
}

/// Gives the problem's costs as many decimals as the prices need.
PartialGoal wanted_goal(const Arguments& arguments, Problem& problem, const ZeroOneProgram& program) {
    std::vector<Waiver> priced;
    if (const auto path = arguments.text("prices")) {
        priced = Input(*path).parse([&](std::string_view text) { return read_prices(text, problem); });
    }
    std::vector<Cost> prices(problem.item_count(), power_of_ten(problem.cost_decimals()));
    for (const Waiver& waiver : priced) prices[index(waiver.item)] = waiver.price;
    std::vector<bool> required = required_items(arguments, problem);
    for (const Item item : program.helper_items) required[index(item)] = true;
    const bool overlap = arguments.has("overlap");
    PartialGoal goal;
    for (std::size_t number = 0; number < required.size(); ++number) {
        const auto item = static_cast<Item>(number);
        if (problem.is_primary(item) && !required[number]) goal.waivers.push_back({item, prices[number], overlap});
    }
    return goal;
}

Ending search_partial(const Arguments& arguments, const Problem& given, const Settings& settings, Answer& answer) {
    const bool with_costs = arguments.has("with-costs");
    Problem problem = has_costs(given) && !with_costs ? without_costs(given) : given;
    const PartialGoal goal = wanted_goal(arguments, problem, answer.program());
    const PartialResult result = partial(problem, goal, settings);
    const unsigned decimals = problem.cost_decimals();
    Ending ending{result.status, result.statistics};
    const Cost bound = with_costs ? result.bound : std::max<Cost>(result.bound, 0);
    ending.caveat = "no choice does better than " + cost_text(problem, bound);
    if (result.status != Status::no_solution) set_cost(ending.members, "bound", {bound, decimals});
    if (!result.choice) return ending;

    Cost paid = result.choice->cost;
    for (const Option option : result.choice->options) paid -= with_costs ? problem.cost(option) : 0;
    const std::string total = with_costs ? "\n| total " + cost_text(problem, result.choice->cost) : "";
    answer.add(result.choice->options, "| uncovered " + cost_text(problem, paid) + total);

    Json items = Json::array();
    for (const auto [item, times] : result.uncovered)
        items.push(Json::object({{"item", problem.name(item)}, {"times", times}}));
    set_cost(ending.members, "uncovered", {paid, decimals});
    ending.members.set("uncovered_items", std::move(items));
    set_cost(ending.members, "total", {result.choice->cost, decimals});
    return ending;
}

Exit run_partial(const Arguments& arguments) {
    return ask(arguments, {"partial", std::bind_front(search_partial, std::cref(arguments))});
}

}  // namespace

Command partial_command() {
    return {
        .name = "partial",
        .operands = "[FILE]",
        .summary = "Cover as much of an exact-cover problem as possible",
        .description =
            "Prints '| uncovered U', then disjoint options that leave the fewest primary items uncovered. With "
            "--prices, U is the total price of those items. The options' own costs count only under --with-costs.",
        .flags =
            flag::with_search_flags({{"must", "GLOB", "items that must still be covered exactly; repeatable", true},
                                     {"overlap", "", "the other primary items may be covered many times"},
                                     {"prices", "FILE", "lines of 'item price', for prices other than 1"},
                                     {"with-costs", "", "minimise the options' costs plus the prices"},
                                     flag::threads}),
        .examples = {"dlx partial board.dlx", "dlx partial rota.dlx --must 'night*' --overlap --prices prices.txt"},
        .run = run_partial,
        .marks_stops = true,
    };
}

}  // namespace dlx::app
