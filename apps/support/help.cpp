#include "support/help.hpp"

#include "common/text.hpp"

namespace dlx::app {
namespace {

constexpr std::size_t page_width = 100;

/// `label`, then `text` wrapped to the columns from `indent` on.
std::string entry(std::string label, std::size_t indent, std::string_view text) {
    std::string page;
    std::string line = std::move(label);
    const auto end_line = [&] {
        page += line + "\n";
        line.clear();
    };
    if (!line.empty() && line.size() + 2 > indent) end_line();
    for (const std::string_view word : split(text)) {
        if (line.size() + 1 + word.size() > page_width) end_line();
        line.resize(line.size() <= indent ? indent : line.size() + 1, ' ');
        line += word;
    }
    end_line();
    return page;
}

}  // namespace

std::string version() { return "dlx " DLX_VERSION; }

std::string overview(std::span<const Command> commands) {
    std::string page = "Usage: dlx COMMAND [FLAGS] [FILE]\n\nSolves exact-cover problems and Sudoku.\n\nCommands:\n";
    for (const Command& command : commands) page += entry("  " + std::string(command.name), 21, command.summary);
    return page +
           "\nA missing FILE, or -, is standard input. 'dlx COMMAND --help' gives a command's flags and examples,\n"
           "and 'dlx --version' the release.\n\n"
           "Exit status: 0 answered; 1 no solution, or a check failed; 2 bad usage or input; 3 stopped early.\n";
}

std::string help(const Command& command) {
    std::string page = "Usage: dlx " + std::string(command.name) + " [FLAGS]";
    if (!command.operands.empty()) page += " " + std::string(command.operands);
    page += "\n\n" + std::string(command.summary) + ".\n";
    for (const std::string_view paragraph : split(command.description, "\n")) page += "\n" + entry("", 0, paragraph);

    page += "\nFlags:\n";
    constexpr std::size_t indent = 28;
    for (const Flag& flag : command.flags) {
        const std::string value = flag.value.empty() ? "" : " " + std::string(flag.value);
        page += entry("  --" + std::string(flag.name) + value, indent, flag.help);
    }
    page += entry("  -h, --help", indent, "print this help");

    page += "\nExamples:\n";
    for (const std::string_view example : command.examples) page += "  " + std::string(example) + "\n";
    return page;
}

}  // namespace dlx::app
