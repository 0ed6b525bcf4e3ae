#include "dlx/symmetry.hpp"

#include <cstddef>
#include <string>

#include "common/budget.hpp"
#include "cover/flags.hpp"
#include "cover/question.hpp"

namespace dlx::app {
namespace {

Ending search_group(const Problem& problem, const Settings& settings, Answer& answer) {
    // Each line takes a pass over the options. Past a limit, lines are written for so many options in all.
    constexpr std::size_t most_late_options = 50'000;
    const Budget budget(settings);
    const GroupResult group = symmetry_group(problem, settings);
    Ending ending{.status = group.status, .statistics = group.statistics, .caveat = "there may be more symmetries"};
    if (group.status == Status::solved) {
        answer.add_text("| order " + group.order.to_string() + "\n");
        ending.members.set("order", group.order);
    }
    Json texts = Json::array();
    std::size_t late_options = 0;
    for (const Symmetry& symmetry : group.generators) {
        if (budget.expired() && (late_options += problem.option_count()) > most_late_options) {
            ending.status = Status::stopped;
            break;
        }
        const std::string text = write_symmetry(problem, symmetry);
        answer.add_text(text + "\n");
        texts.push(text);
    }
    ending.members.set("generators", texts);
    return ending;
}

}  // namespace

Command symmetry_command() {
    return {
        .name = "symmetry",
        .operands = "[FILE]",
        .summary = "Print the symmetries of an exact-cover problem",
        .description =
            "Prints '| order N', and then symmetries that generate all N, one a line, as cycles of items and colours. "
            "They keep the costs, and the forced and forbidden options. --symmetries and --invariant read such lines.",
        .flags = {flag::force, flag::forbid, flag::time_limit, flag::problem_format, flag::cover, flag::pack,
                  flag::cost_column, flag::output, flag::json, flag::stats, flag::quiet},
        .examples = {"dlx symmetry queens.dlx", "dlx symmetry queens.dlx --force @1 --json"},
        .run =
            [](const Arguments& arguments) {
                return ask(arguments, {.name = "symmetry", .search = search_group, .threads = 1});
            },
        .marks_stops = true,
    };
}

}  // namespace dlx::app
