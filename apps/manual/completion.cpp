#include <map>
#include <string>

#include "commands.hpp"
#include "common/text.hpp"
#include "manual/manual.hpp"

namespace dlx::app {
namespace {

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

}  // namespace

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

}  // namespace dlx::app
