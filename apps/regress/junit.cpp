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

void Junit::add(const Case& entry, const Verdict& verdict) {
    elements_.add(to_element(entry, verdict));
    ++cases_;
    elapsed_ += verdict.elapsed;
}

void Junit::write_to(app::Output& output, Tally tally) const {
    const auto number_of = [&](Kind kind) { return std::to_string(tally[kind]); };
    const std::string totals =
        attribute("name", "dlx regress") + attribute("tests", std::to_string(cases_)) +
        attribute("failures", number_of(Kind::failed)) + attribute("errors", number_of(Kind::bad_input)) +
        attribute("skipped", number_of(Kind::unfinished)) + attribute("time", app::fixed(elapsed_.count(), 3));
    output.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + totals + ">\n  <testsuite" + totals +
                 ">\n");
    elements_.write_to(output);
    output.write("  </testsuite>\n</testsuites>\n");
}

}  // namespace dlx::regress
