#include "regress/junit.hpp"

#include "support/exit.hpp"
#include "support/figures.hpp"
#include "support/xml.hpp"

namespace dlx::regress {
namespace {

using Kind = Verdict::Kind;

std::string attribute(std::string_view name, std::string_view value) {
    return " " + std::string(name) + "=\"" + app::xml_escaped(value) + '"';
}

std::string to_element(const Case& entry, const Verdict& verdict) {
    const std::string where = app::place(entry.file, entry.line);
    const std::string job = entry.job != nullptr ? " " + std::string(entry.job->name) : "";
    const std::string start = "    <testcase" + attribute("classname", entry.file) + attribute("name", where + job) +
                              attribute("file", entry.file) + attribute("line", std::to_string(entry.line)) +
                              attribute("time", app::fixed(verdict.elapsed.count(), 3));
    if (verdict.kind == Kind::passed || verdict.kind == Kind::recorded) return start + "/>\n";
    if (verdict.kind == Kind::unfinished) return start + "><skipped/></testcase>\n";
    const std::string tag = verdict.kind == Kind::failed ? "failure" : "error";
    return start + "><" + tag + attribute("message", verdict.message) + ">" +
           app::xml_escaped(where + ": " + verdict.message) + "</" + tag + "></testcase>\n";
}

}  // namespace

std::string to_junit(std::span<const Case> cases, std::span<const Verdict> verdicts) {
    const auto number_of = [&](Kind kind) { return std::to_string(tally(verdicts, kind)); };
    Seconds elapsed{};
    for (const Verdict& verdict : verdicts) elapsed += verdict.elapsed;
    const std::string totals =
        attribute("name", "dlx regress") + attribute("tests", std::to_string(cases.size())) +
        attribute("failures", number_of(Kind::failed)) + attribute("errors", number_of(Kind::bad_input)) +
        attribute("skipped", number_of(Kind::unfinished)) + attribute("time", app::fixed(elapsed.count(), 3));
    std::string xml =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + totals + ">\n  <testsuite" + totals + ">\n";
    for (std::size_t i = 0; i < cases.size(); ++i) xml += to_element(cases[i], verdicts[i]);
    return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace dlx::regress
