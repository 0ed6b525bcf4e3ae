#include "cover/problem_file.hpp"

#include <algorithm>
#include <array>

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
    for (const Warning& warning : std::span(warnings).first(shown)) {
        const bool may_be_costs = warning.kind == Warning::Kind::cost_column_is_item;
        warn(file, warning.line, warning.cause + (may_be_costs ? "; if it holds costs, give --cost-column cost" : ""));
    }
    if (shown < warnings.size()) warn(file, 0, std::to_string(warnings.size() - shown) + " more warnings are left out");
}

/// To `cover`, no primary item keeps its upper limit. To pack, none keeps its lower one, and "once or more" turns into
/// "at most once".
void lift_limits(Problem& problem, bool cover) {
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        if (!problem.is_primary(Item{item})) continue;
        const auto [low, high] = problem.multiplicity(Item{item});
        problem.set_multiplicity(Item{item},
                                 cover ? Multiplicity{low, Multiplicity::any}
                                       : Multiplicity{0, high == Multiplicity::any ? std::max(low, 1U) : high});
    }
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
    const std::optional<std::string> cost_column = arguments.text("cost-column");
    if (cost_column && format != Format::automatic && format != Format::matrix) {
        throw Failure("--cost-column is for a matrix, and does not go with " + flag_for(format));
    }
    arguments.exclude("cover", "pack");
    Input input(arguments.files().front());
    ReadResult result = input.parse([&](std::string_view text) {
        return cost_column ? read_costed_matrix(text, *cost_column) : read_or_name_flag(text, format);
    });
    print_warnings(input.name(), result.warnings);
    const bool lifted = arguments.has("cover") || arguments.has("pack");
    if (lifted) lift_limits(result.problem, arguments.has("cover"));
    return {input.name(), std::move(result.problem), result.format == Format::or_library && !lifted};
}

}  // namespace dlx::app
