#include <algorithm>
#include <exception>
#include <new>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include "commands.hpp"
#include "support/arguments.hpp"
#include "support/flags.hpp"
#include "support/help.hpp"
#include "support/output.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

Exit show(std::string_view text) {
    Output output;
    output.write(text);
    return output.finish();
}

Exit run(const Command& command, std::span<const std::string> words) {
    const Arguments arguments(command, words);
    if (arguments.has("help")) return show(help(command));
    set_quiet(arguments.has("quiet"));
    watch_limits(arguments.seconds("time-limit"));
    const Abandonable until_the_search([&] { return end_early(arguments, stopped_while("reading or preparing")); });
    try {
        return command.run(arguments);
    } catch (const Failure& failure) {
        if (failure.status() != Exit::stopped) throw;
        interruption();
        return end_early(arguments, failure);
    }
}

Exit dispatch(std::vector<std::string> words) {
    std::vector<Command> table = commands();
    if (words.empty()) throw Failure("a command is needed; see 'dlx --help'");
    if (words[0] == "--version") return show(version() + "\n");
    if (words[0] == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }

    std::string name;
    for (std::size_t taken = 0; taken < words.size(); ++taken) {
        if (words[taken] == "--help" || words[taken] == "-h") return show(overview(table));
        name += words[taken];
        if (const auto command = std::ranges::find(table, name, &Command::name); command != table.end()) {
            return run(*command, std::span(words).subspan(taken + 1));
        }
        const std::string group = name + " ";
        std::erase_if(table, [&](const Command& command) { return !command.name.starts_with(group); });
        if (table.empty()) throw Failure("there is no command '" + name + "'; see 'dlx --help'");
        name = group;
    }
    throw Failure("a subcommand is needed; see 'dlx " + name + "--help'");
}

}  // namespace
}  // namespace dlx::app

int main(int argc, char** argv) {
    using namespace dlx::app;
    prepare_process();
    try {
        return static_cast<int>(dispatch({argv + 1, argv + argc}));
    } catch (const Failure& failure) {
        if (failure.status() != Exit::closed_pipe) report(failure);
        return static_cast<int>(failure.status());
    } catch (const std::bad_alloc&) {
        report(Failure("out of memory"));
        return static_cast<int>(Exit::stopped);
    } catch (const std::system_error& error) {
        report(Failure(error.what()));
        return static_cast<int>(error.code() == std::errc::resource_unavailable_try_again ? Exit::stopped
                                                                                          : Exit::bad_input);
    } catch (const std::exception& error) {
        report(Failure(error.what()));
        return static_cast<int>(Exit::bad_input);
    }
}
