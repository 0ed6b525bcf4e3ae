/// The command's own parsers: command lines, answers, prices, certificates and shard results. None of them opens a
/// file.

#include <algorithm>
#include <string>
#include <vector>

#include "commands.hpp"
#include "common/decimal.hpp"
#include "common/text.hpp"
#include "cover/settings.hpp"
#include "dlx/answers.hpp"
#include "dlx/certificate.hpp"
#include "dlx/formats.hpp"
#include "dlx/prices.hpp"
#include "dlx/stored_results.hpp"
#include "fuzz.hpp"
#include "sudoku/flags.hpp"

namespace dlx::fuzz {
namespace {

const Problem& problem() {
    static const Problem tea = read_problem(tea_problem).problem;
    return tea;
}

void parse_command_line(std::string_view text) {
    static const std::vector<app::Command> commands = app::commands();
    const auto command =
        std::ranges::find_if(commands, [&](const app::Command& known) { return text.starts_with(known.name); });
    if (command == commands.end()) return;
    const std::vector<std::string_view> words = split(text.substr(command->name.size()), " \n");
    may_refuse<app::Failure>([&] {
        const app::Arguments arguments(*command, std::vector<std::string>(words.begin(), words.end()));
        (void)arguments.seconds("time-limit");
        (void)to_decimal(arguments.text("better-than").value_or(""));
        app::read_settings(arguments);
        app::cover_settings(arguments, problem(), 1);
    });
}

void read_cover_files(std::string_view text) {
    require(!check_answer(problem(), text).empty(), "every answer gets a verdict");
    may_refuse<ParseError>([&] { (void)read_solutions(problem(), text); });
    may_refuse<ParseError>([&] {
        Problem priced = problem();
        (void)read_prices(text, priced);
    });
    may_refuse<ParseError>([&] {
        const Argument argument = read_certificate(text, problem()).argument;
        require(check_argument(problem(), argument).fault.has_value(),
                "no certificate refutes a problem with a solution");
    });
    may_refuse([&] { (void)write_result(merge_results(read_results(text))); });
}

}  // namespace

void try_input(const std::string& text) {
    parse_command_line(text);
    read_cover_files(text);
}

}  // namespace dlx::fuzz
