#include "regress/reporter.hpp"

#include <string_view>
#include <utility>

#include "support/terminal.hpp"

namespace dlx::regress {
namespace {

using app::Json;
using Kind = Verdict::Kind;

/// Each kind of verdict, as the summary and JSON call it.
constexpr std::pair<Kind, std::string_view> kind_names[] = {{Kind::passed, "passed"},
                                                            {Kind::failed, "failed"},
                                                            {Kind::bad_input, "unreadable"},
                                                            {Kind::recorded, "recorded"},
                                                            {Kind::unfinished, "unfinished"}};

}  // namespace

void Reporter::add(std::size_t number, Verdict verdict) {
    verdicts_[number] = std::move(verdict);
    while (shown_ < cases_.size() && verdicts_[shown_].kind != Kind::unfinished) show_next();
    if (app::progress_visible() && (++done_ < 1000 || done_ % 100 == 0)) {
        app::show_progress(std::to_string(done_) + " of " + std::to_string(cases_.size()) + " cases");
    }
}

std::vector<Verdict> Reporter::finish() && {
    app::clear_progress();
    while (shown_ < cases_.size()) show_next();
    return std::move(verdicts_);
}

void Reporter::show_next() {
    const Case& entry = cases_[shown_];
    const Verdict& verdict = verdicts_[shown_++];
    if (verdict.message.empty()) return;
    const bool is_placed = verdict.message.starts_with(entry.file + ":");
    const std::string line = (is_placed ? "" : app::place(entry.file, entry.line) + ": ") + verdict.message;
    if (verdict.kind == Kind::bad_input) {
        app::print_error(line);
    } else if (output_ != nullptr) {
        output_->write(line + "\n");
    }
}

std::string summary(std::span<const Verdict> verdicts) {
    std::string text;
    for (const auto& [kind, name] : kind_names) {
        if (const std::size_t count = tally(verdicts, kind); count > 0 || kind == Kind::passed) {
            text += (text.empty() ? "" : ", ") + std::to_string(count) + " " + std::string(name);
        }
    }
    return text + "\n";
}

Json to_json(std::span<const Case> cases, std::span<const Verdict> verdicts) {
    Json report = Json::object();
    Json findings = Json::array();
    for (const auto& [kind, name] : kind_names) {
        report.set(name, tally(verdicts, kind));
        for (std::size_t i = 0; i < cases.size(); ++i) {
            if (verdicts[i].kind != kind || verdicts[i].message.empty()) continue;
            findings.push(Json::object({{"file", cases[i].file},
                                        {"line", cases[i].line},
                                        {"verdict", name},
                                        {"message", verdicts[i].message}}));
        }
    }
    report.set("findings", findings);
    return report;
}

}  // namespace dlx::regress
