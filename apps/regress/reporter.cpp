#include "regress/reporter.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "common/json.hpp"
#include "support/terminal.hpp"

namespace dlx::regress {
namespace {

using Kind = Verdict::Kind;

/// Each kind of verdict, as the summary and JSON call it.
constexpr std::pair<Kind, std::string_view> kind_names[] = {{Kind::passed, "passed"},
                                                            {Kind::failed, "failed"},
                                                            {Kind::bad_input, "unreadable"},
                                                            {Kind::recorded, "recorded"},
                                                            {Kind::unfinished, "unfinished"}};

std::string_view name_of(Kind kind) {
    return std::ranges::find(kind_names, kind, &std::pair<Kind, std::string_view>::first)->second;
}

}  // namespace

void Reporter::add(const Case& entry, const Verdict& verdict) {
    ++tally_[verdict.kind];
    scoreboard_.add(entry, verdict);
    if (++cases_ < 1000 || cases_ % 100 == 0) {
        if (app::progress_visible()) app::show_progress(std::to_string(cases_) + " cases");
    }
    if (verdict.message.empty()) return;
    if (json_) {
        Spool& findings = findings_[verdict.kind];
        const Json finding = Json::object({{"file", entry.file},
                                           {"line", entry.line},
                                           {"verdict", name_of(verdict.kind)},
                                           {"message", verdict.message}});
        findings.add((findings.is_empty() ? "" : ",") + finding.dump());
    }
    const std::string line = (entry.is_placed ? "" : app::place(entry.file, entry.line) + ": ") + verdict.message;
    if (verdict.kind == Kind::bad_input) {
        app::print_error(line);
    } else if (!json_) {
        output_.write(line + "\n");
    }
}

void Reporter::finish() {
    app::clear_progress();
    if (!json_ && !scoreboard_.is_empty()) app::note(scoreboard_.table());
    std::string text;
    for (const auto& [kind, name] : kind_names) {
        const std::string count = std::to_string(tally_.contains(kind) ? tally_[kind] : 0);
        if (json_) {
            text += "\"" + std::string(name) + "\":" + count + ",";
        } else if (count != "0" || kind == Kind::passed) {
            text += (text.empty() ? "" : ", ") + count + " " + std::string(name);
        }
    }
    output_.write(json_ ? "{" + text + "\"findings\":[" : text);
    for (const auto& [kind, findings] : findings_) {
        if (kind != findings_.begin()->first) output_.write(",");
        findings.write_to(output_);
    }
    if (json_) output_.write(scoreboard_.is_empty() ? "]}" : "],\"scoreboard\":" + scoreboard_.json().dump() + "}");
    output_.write("\n");
}

}  // namespace dlx::regress
