#include <string>
#include <string_view>

#include "commands.hpp"
#include "common/text.hpp"
#include "manual/manual.hpp"
#include "support/help.hpp"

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

}  // namespace

void write_page(std::ostream& page) {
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
A limit, a signal or a lack of memory stopped the search.
)";
}

}  // namespace dlx::app
