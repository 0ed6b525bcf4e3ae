#include "dlx/viable.hpp"

#include "common/identity.hpp"
#include "cover/flags.hpp"
#include "cover/question.hpp"

namespace dlx::app {
namespace {

Exit run_viable(const Arguments& arguments) {
    const bool forced = arguments.has("forced");
    const auto search = [&](const Problem& problem, const Settings& settings, Answer& answer) {
        const OptionsResult result = forced ? forced_options(problem, settings) : viable(problem, settings);
        Json texts = Json::array();
        for (const Option option : answer.shown(result.options)) {
            const std::string& text = answer.text_of(option);
            answer.add_text(text + "\n");
            if (arguments.has("json")) texts.push(text);
        }
        return Ending{.status = result.status,
                      .statistics = result.statistics,
                      .caveat = "undecided options: " + std::to_string(answer.shown(result.undecided).size()),
                      .members = Json::object({{"numbers", option_numbers(answer.shown(result.options))},
                                               {"options", texts},
                                               {"undecided", option_numbers(answer.shown(result.undecided))}})};
    };
    return ask(arguments, {.name = forced ? "forced" : "viable", .search = search, .threads = 1});
}

}  // namespace

Command viable_command() {
    return {
        .name = "viable",
        .operands = "[FILE]",
        .summary = "Print the options that lie in some solution, or in every one",
        .description =
            "Prints the options that lie in at least one solution, one a line, in input order. It does not visit every "
            "solution. If it is stopped, it prints those that are certain.",
        .flags = flag::with_search_flags(
            {{"forced", "", "print the options that lie in every solution"}, flag::threads_default_one}),
        .examples = {"dlx viable queens.dlx --force @1", "dlx viable rota.dlx --forced"},
        .run = run_viable,
    };
}

}  // namespace dlx::app
