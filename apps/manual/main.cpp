/// Run by the build: writes the manual page and the bash completion to the two paths that it is given.

#include <fstream>
#include <map>
#include <string>

#include "commands.hpp"
#include "support/help.hpp"
#include "support/text.hpp"

namespace dlx::app {
namespace {

/// A line that roff prints as it stands.
std::string roff(std::string_view text) {
    std::string line = "\\&";
    for (const char letter : text) {
        switch (letter) {
            case '\\':
                line += "\\e";
                break;
            case '-':
                line += "\\-";
                break;
            case '\'':
                line += "\\(aq";
                break;
            default:
                line += letter;
        }
    }
    return line + "\n";
}

void write_entry(std::ostream& page, const Command& command) {
    page << ".SS\n" << roff("dlx " + std::string(command.name) + " " + std::string(command.operands));
    page << roff(std::string(command.summary) + ".");
    for (const std::string_view paragraph : split(command.description, "\n")) page << ".PP\n" << roff(paragraph);
    for (const Flag& flag : command.flags) {
        page << ".TP\n\\fB" << roff("--" + std::string(flag.name) + " " + std::string(flag.value));
        page << "\\fR" << roff(flag.help);
    }
    page << ".PP\n.EX\n";
    for (const std::string_view example : command.examples) page << roff(example);
    page << ".EE\n";
}

void write_manual(std::ostream& page) {
    page << R"(.\" -*- coding: UTF-8 -*-
.TH DLX 1 "" ")"
         << version() << R"("
.SH NAME
dlx \- solve exact-cover problems and Sudoku
.SH SYNOPSIS
.B dlx
.I COMMAND
.RI [ FLAGS "] [" FILE ]
.br
.B dlx \-\-version
.SH DESCRIPTION
A missing FILE, or \-, is standard input.
Answers go to standard output, and everything else to standard error.
Progress and colour appear only on a terminal, and NO_COLOR is honoured.
.SH COMMANDS
)";
    for (const Command& command : commands()) write_entry(page, command);
    page << R"(.SH EXIT STATUS
.IP 0
An answer was given.
.IP 1
There is no solution, or a check failed.
.IP 2
Bad usage or input, or the answer could not be written.
.IP 3
A limit or a signal stopped the search.
)";
}

/// The branch of the completion's `case` for the words after a command's name.
void write_branch(std::ostream& script, const Command& command) {
    script << "    '" << command.name << " '*)\n        flags='--help";
    for (const Flag& flag : command.flags) script << " --" << flag.name;
    script << "'\n        case $previous in\n";
    for (const Flag& flag : command.flags) {
        if (flag.value.empty() || flag.value == "FILE") continue;
        script << "        --" << flag.name << ") words='";
        if (const auto choices = split(flag.value, "|"); choices.size() > 1) {
            for (const std::string_view choice : choices) script << choice << ' ';
        }
        script << " ' ;;\n";
    }
    script << "        esac ;;\n";
}

void write_completion(std::ostream& script) {
    script << R"(# bash completion for dlx
_dlx() {
    local current=$2 previous=$3 words='' flags=--help
    case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
)";
    // The words that may follow each beginning of a name.
    std::map<std::string, std::string> following{{"", "--help --version"}};
    for (const Command& command : commands()) {
        write_branch(script, command);
        const std::vector<std::string_view> name = split(command.name);
        if (name.size() == 1 || !following.contains(std::string(name[0]))) following[""] += " " + std::string(name[0]);
        if (name.size() == 2) following[std::string(name[0])] += " " + std::string(name[1]);
    }
    for (const auto& [start, words] : following) script << "    '" << start << " ') words='" << words << "' ;;\n";
    script << R"script(    esac
    [[ -z $words && $current == -* ]] && words=$flags
    if [[ $words ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    else
        compopt -o default 2>/dev/null
    fi
}
complete -F _dlx dlx
)script";
}

}  // namespace
}  // namespace dlx::app

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    std::ofstream manual(argv[1]);
    std::ofstream completion(argv[2]);
    dlx::app::write_manual(manual);
    dlx::app::write_completion(completion);
    return manual.flush() && completion.flush() ? 0 : 1;
}
