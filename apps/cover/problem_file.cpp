#include "cover/problem_file.hpp"

#include <algorithm>
#include <filesystem>

#include "common/format_names.hpp"
#include "dlx/formats.hpp"
#include "support/input.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

std::string flag_for(Format format) { return "--format " + std::string(name_of_format(format)); }

/// OR-Library names its covering problems so when they are laid out as partitioning.
bool is_named_rail(const std::string& path) {
    const std::string name = std::filesystem::path(path).filename();
    return name.starts_with("rail") || name.starts_with("Rail") || name.starts_with("RAIL");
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
    const auto named = std::ranges::find(format_names, wanted, &FormatName::first);
    if (named == std::end(format_names)) throw Failure("there is no --format " + wanted);
    const Format format = named->second;
    const std::optional<std::string> cost_column = arguments.text("cost-column");
    if (cost_column && format != Format::automatic && format != Format::matrix) {
        throw Failure("--cost-column is for a matrix, and does not go with " + flag_for(format));
    }
    arguments.exclude("cover", "pack");
    Input input(arguments.files().front());
    ReadResult result = input.parse([&](std::string_view text) {
        return cost_column ? read_costed_matrix(text, *cost_column) : read_or_name_flag(text, format);
    });
    const bool is_partitioning = result.format == Format::or_library;
    if (is_partitioning && format == Format::automatic && !arguments.has("cover") && is_named_rail(input.name())) {
        throw Failure(input.name(), 0,
                      "by its name this is set covering, but it is laid out as set partitioning; say which with "
                      "--cover or --format orlib");
    }
    print_warnings(input.name(), result.warnings);
    const bool lifted = arguments.has("cover") || arguments.has("pack");
    if (lifted && !result.program.variables.empty()) {
        throw Failure(input.name(), 0, "--cover and --pack do not go with a 0-1 program, whose rows have their limits");
    }
    if (lifted) lift_limits(result.problem, arguments.has("cover"));
    return {input.name(), std::move(result.problem), std::move(result.program), is_partitioning && !lifted,
            arguments.has("cover") && !result.gives_costs};
}

}  // namespace dlx::app
