#include "cover/problem_file.hpp"

#include <algorithm>
#include <array>

#include "cover/costs.hpp"
#include "dlx/formats.hpp"
#include "support/input.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

/// In the order of `Format`.
constexpr std::array<std::string_view, 9> format_names{"auto", "dlx",  "matrix", "orlib", "miniexact",
                                                       "scp",  "rail", "mtx",    "numpy"};

std::string flag_for(Format format) {
    return "--format " + std::string(format_names[static_cast<std::size_t>(format)]);
}

ReadResult read_or_name_flag(std::string_view text, Format format) {
    try {
        return read_problem(text, format);
    } catch (const AmbiguousFormat& doubt) {
        throw ParseError(doubt.line(), std::string(doubt.what()) + "; say which with " + flag_for(doubt.one()) +
                                           " or " + flag_for(doubt.other()));
    }
}

void print_warnings(const std::string& file, const std::vector<Warning>& warnings) {
    const std::size_t shown = std::min<std::size_t>(warnings.size(), 10);
    for (const Warning& warning : std::span(warnings).first(shown)) warn(file, warning.line, warning.cause);
    if (shown < warnings.size()) warn(file, 0, std::to_string(warnings.size() - shown) + " more warnings are left out");
}

}  // namespace

void ProblemFile::suggest_covering() const {
    if (!could_be_covering) return;
    note(name + ": this was read as set partitioning, but set-covering files look the same; for those, give --cover, " +
         "or --format scp if the costs come first");
}

ProblemFile load_problem(const Arguments& arguments) {
    const std::string wanted = arguments.text("format").value_or("auto");
    const auto format = static_cast<Format>(std::ranges::find(format_names, wanted) - format_names.begin());
    Input input(arguments.files().front());
    ReadResult result = input.parse([&](std::string_view text) { return read_or_name_flag(text, format); });
    print_warnings(input.name(), result.warnings);
    if (arguments.has("cover")) return {input.name(), as_covering(result.problem)};
    return {input.name(), std::move(result.problem), result.format == Format::or_library};
}

}  // namespace dlx::app
