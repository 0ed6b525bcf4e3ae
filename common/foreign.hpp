#pragma once

/// Files of other programs that people mistake for ours, so that a refusal can say what they are.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "common/ignorable.hpp"
#include "common/lines.hpp"

namespace dlx {

/// Why a file that holds a NUL byte is refused.
inline std::string binary_cause(std::string_view start) {
    if (start.starts_with("\x1F\x8B")) {
        return "this is compressed with gzip, so unpack it; if it is a BurrTools puzzle (.xmpuzzle), dlx cannot read "
               "it";
    }
    if (start.starts_with("PK\x03\x04"))
        return "this is a ZIP archive or a spreadsheet's own file; unpack it, or save it as CSV";
    if (start.starts_with("\x93NUMPY")) return "this is NumPy's binary .npy; write the matrix with numpy.savetxt";
    return "this is not UTF-8 text: it holds a NUL byte, as UTF-16 and binary files do";
}

/// Why a text is refused, if its start shows another program's form. Ask only about a text that cannot be read, since
/// any of these words may be a name.
inline std::optional<std::string> foreign_cause(std::string_view text) {
    constexpr std::size_t telling_size = 4096;
    const std::string start = lower_case(text.substr(0, telling_size));
    const auto has_line = [&](auto... marks) {
        return TextLines(start).next_but(
            [&](std::string_view line) { return !(trim(line).starts_with(marks) || ...); });
    };
    const auto cause = [](const std::string& form) { return "this is " + form + ", which dlx does not read"; };
    TextLines top(start);
    top.next_but(ignorable::is_blank);
    const std::string_view first = trim(top.text());

    if (first.starts_with("```")) return "the problem stands in a Markdown fence; remove the lines of ```";
    if (first.starts_with('<') && start.find("<puzzle") != std::string::npos) return cause("a BurrTools puzzle");
    if (first.starts_with("<?xml") || first.starts_with("<!doctype")) return cause("XML or HTML");
    if (first.starts_with("{\"") || first == "{" || first.starts_with("[{")) return cause("JSON with objects in it");
    if (first.starts_with("{\\rtf")) return cause("rich text (RTF)");
    if (has_line("min:", "max:") && start.find(';') != std::string::npos) return cause("lp_solve's LP format");
    if (has_line("p cnf ", "p wcnf ")) return cause("a DIMACS CNF formula");
    if (has_line("* #variable")) return cause("a pseudo-Boolean (OPB) file");
    if (has_line("|---", "| ---", "|:-", "| :-") && has_line("| 0", "| 1", "|0", "|1"))
        return cause("a Markdown table");
    if (first.size() > 1 && top.next() && trim(top.text()).size() == first.size() &&
        start.find_first_not_of("01\r\n") == std::string::npos) {
        return "if these are rows of zeros and ones, put blanks or commas between their cells";
    }
    return std::nullopt;
}

}  // namespace dlx
