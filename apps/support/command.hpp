#pragma once

#include <string_view>
#include <vector>

#include "support/exit.hpp"

namespace dlx::app {

struct Flag {
    /// Without the dashes.
    std::string_view name;
    /// How the help calls its value: empty for a switch, "FILE" for a path, "a|b" for a closed list of choices.
    std::string_view value;
    std::string_view help;
    bool repeatable = false;
};

class Arguments;

/// A subcommand. Its parser, help, manual entry and completion all come from this.
struct Command {
    /// One word or two, as in "sudoku solve".
    std::string_view name;
    /// As in "[FILE]", "FILE ANSWER" or "[FILE...]". It also decides how many operands are accepted.
    std::string_view operands;
    /// One line, without a full stop.
    std::string_view summary;
    /// Paragraphs, separated by line breaks. The help wraps them.
    std::string_view description;
    std::vector<Flag> flags;
    /// Whole command lines.
    std::vector<std::string_view> examples;
    Exit (*run)(const Arguments&) = nullptr;
    /// Whether its answer, if stopped, ends with a line "| incomplete: ...".
    bool marks_stops = false;
};

}  // namespace dlx::app
